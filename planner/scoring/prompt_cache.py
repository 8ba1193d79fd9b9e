"""The keys and values of a prompt, kept between decisions, and passes over a token tree on top of them."""

from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.cache_utils import Cache, DynamicLayer

from ...core.tensor_cache import cached_tensors
from .language_model import LanguageModel
from .token_tree import ROOT, TokenTree
from .tokens import shared_length

_SPARE_TOKENS = 256
_PREFILL_TOKENS = 512  # Bounds the memory of one pass over a long prompt.


class _BufferedLayer(DynamicLayer):
    """Appends in place. The stock layer copies the whole prompt's keys and values at every pass."""

    _buffers: list[Tensor] | None = None
    length = 0

    def update(self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any) -> tuple[Tensor, Tensor]:
        start, end = self.length, self.length + key_states.shape[2]
        if self._buffers is None or end > self._buffers[0].shape[2] or self._buffers[0].device != key_states.device:
            grown = [
                new.new_empty(*new.shape[:2], end + _SPARE_TOKENS, new.shape[3]) for new in (key_states, value_states)
            ]
            for buffer, old in zip(grown, self._buffers or (), strict=False):
                buffer[:, :, :start] = old[:, :, :start]
            self._buffers = grown
        for buffer, new in zip(self._buffers, (key_states, value_states), strict=True):
            buffer[:, :, start:end] = new
        self.length, self.is_initialized = end, True
        self.keys, self.values = keys, values = self._buffers[0][:, :, :end], self._buffers[1][:, :, :end]
        return keys, values

    def get_seq_length(self) -> int:
        return self.length


class PromptCache:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._cache = Cache(layer_class_to_replicate=_BufferedLayer)
        self._layers: list[Any] = self._cache.layers
        self.tokens: list[int] = []
        """The prompt that is held. Anything after it in the buffers belongs to a search, and is scratch."""

    def fill(self, tokens: list[int]) -> None:
        self._rewind(shared_length(self.tokens, tokens))
        while pending := tokens[len(self.tokens) : len(self.tokens) + _PREFILL_TOKENS]:
            self._model.log_probabilities(pending, 1, self._cache)
            self.tokens += pending

    def following(self, context: list[int], guess: list[int]) -> Tensor:
        """The distribution over what follows `context`, and over what follows each token of `guess` after it."""
        self._catch_up(context)
        pending = context[len(self.tokens) :] + guess
        distributions = self._model.log_probabilities(pending, len(guess) + 1, self._cache)
        self.tokens += pending
        return distributions

    def fill_through_disk(self, tokens: list[int]) -> None:
        """For a prompt's fixed part, so that a second launch need not read it through the model again."""

        def read() -> dict[str, Tensor]:
            self.fill(tokens)
            return self._export()

        tensors = cached_tensors("prompts", (self._model.fingerprint, transformers.__version__, tokens), read)
        if self.tokens != tokens:
            self._restore(tokens, tensors)

    def _export(self) -> dict[str, Tensor]:
        return {
            f"{index}.{part}": getattr(layer, part)[:, :, : len(self.tokens)].contiguous()
            for index, layer in enumerate(self._layers)
            for part in ("keys", "values")
        }

    @torch.inference_mode()
    def _restore(self, tokens: list[int], tensors: dict[str, Tensor]) -> None:
        self._rewind(0)
        for index in range(len(tensors) // 2):
            keys, values = (tensors[f"{index}.{part}"].to(self._model.device) for part in ("keys", "values"))
            self._cache.update(keys, values, index)
        self.tokens = list(tokens)

    def start_search(self, context: list[int], tree: TokenTree) -> "TreePasses":
        self._catch_up(context)
        return TreePasses(self, context, tree)

    def run(self, tokens: list[int], positions: list[int], visible: Tensor, last: int) -> Tensor:
        """Appends `tokens`, each attending only where its row of `visible` is set."""
        dtype = self._model.network.dtype
        mask = torch.zeros(visible.shape, dtype=dtype).masked_fill_(~visible, torch.finfo(dtype).min)
        inputs = {"attention_mask": mask[None, None], "position_ids": torch.tensor([positions])}
        return self._model.log_probabilities(tokens, last, self._cache, **inputs)

    def _catch_up(self, context: list[int]) -> None:
        """Leaves at most one pass of `context` to run. That includes its last token, whose output is wanted."""
        known = shared_length(self.tokens, context[:-1])
        self.fill(context[: max(known, len(context) - _PREFILL_TOKENS)])

    def _rewind(self, length: int) -> None:
        del self.tokens[length:]
        for layer in self._layers:
            layer.length = length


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
        following = self._cache.run(tokens, positions, visible, len(nodes))
        self._cache.tokens += fresh

        edges = [(row, token, child) for row, node in enumerate(nodes) for token, child in tree.children[node].items()]
        rows, next_tokens, children = map(list, zip(*edges, strict=True))
        return dict(zip(children, following[rows, next_tokens].tolist(), strict=True))
