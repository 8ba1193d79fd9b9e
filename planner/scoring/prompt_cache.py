"""A prompt that is kept between decisions, and passes over a token tree on top of it."""

import torch
from torch import Tensor

from ...core.tensor_cache import cached_tensors
from .key_values import KeyValues
from .language_model import LanguageModel
from .token_tree import ROOT, TokenTree
from .tokens import shared_length

_PREFILL_TOKENS = 512  # Bounds the memory of one pass over a long prompt.


class PromptCache:
    def __init__(self, model: LanguageModel) -> None:
        self._model, self.store = model, KeyValues(model)
        self.tokens: list[int] = []
        """The prompt that is held. Anything after it in the store belongs to a search, and is scratch."""

    def fill(self, tokens: list[int]) -> None:
        self.store.length = shared_length(self.tokens, tokens)
        del self.tokens[self.store.length :]
        while pending := tokens[len(self.tokens) : len(self.tokens) + _PREFILL_TOKENS]:
            self._extend(pending, 1)

    def following(self, context: list[int], guess: list[int]) -> Tensor:
        """The distribution over what follows `context`, and over what follows each token of `guess` after it."""
        self._catch_up(context)
        return self._extend(context[len(self.tokens) :] + guess, len(guess) + 1)

    def fill_through_disk(self, tokens: list[int]) -> None:
        """For a prompt's fixed part, so that a second launch need not read it through the model again."""

        def read() -> dict[str, Tensor]:
            self.fill(tokens)
            return self.store.export(len(tokens))

        tensors = cached_tensors("prompts", (self._model.fingerprint, tokens), read)
        if self.tokens != tokens:
            self.store.restore(tensors)
            self.tokens = list(tokens)

    def start_search(self, context: list[int], tree: TokenTree) -> TreePasses:
        self._catch_up(context)
        return TreePasses(self, context, tree)

    def _extend(self, pending: list[int], last: int) -> Tensor:
        positions = range(len(self.tokens), len(self.tokens) + len(pending))
        visible = torch.ones(len(pending), positions.stop, dtype=torch.bool).tril(positions.start)
        following = self.store.append(pending, list(positions), visible, last)
        self.tokens += pending
        return following

    def _catch_up(self, context: list[int]) -> None:
        """Leaves at most one pass of `context` to run. That includes its last token, whose output is wanted."""
        known = shared_length(self.tokens, context[:-1])
        self.fill(context[: max(known, len(context) - _PREFILL_TOKENS)])


class TreePasses:
    """The passes of one search. The first also carries the part of the context that is not cached yet."""

    def __init__(self, cache: PromptCache, context: list[int], tree: TokenTree) -> None:
        self._cache, self._context, self._tree = cache, context, tree
        self._slots: dict[int, int] = {}  # Where each expanded node's keys and values lie.

    def __call__(self, nodes: list[int]) -> dict[int, float]:
        tree, length = self._tree, len(self._context)
        fresh = self._context[len(self._cache.tokens) :]
        branches = [node for node in nodes if node != ROOT]
        for node in branches:
            self._slots[node] = length + len(self._slots)

        visible = torch.zeros(len(fresh) + len(branches), length + len(self._slots), dtype=torch.bool)
        visible[:, :length] = torch.ones(len(visible), length, dtype=torch.bool).tril(length - len(fresh))
        for row, node in enumerate(branches, start=len(fresh)):
            visible[row, [self._slots[ancestor] for ancestor in tree.lineage(node)]] = True
        tokens = fresh + [tree.tokens[node] for node in branches]
        positions = [*range(length - len(fresh), length), *(length - 1 + tree.depths[node] for node in branches)]
        following = self._cache.store.append(tokens, positions, visible, len(nodes))
        self._cache.tokens += fresh

        edges = [(row, token, child) for row, node in enumerate(nodes) for token, child in tree.children[node].items()]
        rows, next_tokens, children = map(list, zip(*edges, strict=True))
        return dict(zip(children, following[rows, next_tokens].tolist(), strict=True))
