"""Scoring options as continuations of a prompt with a local model."""

import copy
import math
import os
import threading
from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from transformers.cache_utils import DynamicCache, DynamicLayer, DynamicSlidingWindowLayer

from ...core.errors import AffordantError
from ...core.tensor_cache import check_once
from .completion import GUESSED_TOKENS, greedy_tokens
from .guesses import echoes
from .language_model import LanguageModel
from .prompt_cache import PromptCache
from .protocol import leaders, log_weights
from .reference import reference_scores
from .search import search
from .tokens import shared_length

_PROBE = ("The robot looked around, and then it", (" opened the red door", " opened a box", " put it down"))
_PROBE_TOLERANCES = {"float32": 1e-3, "bfloat16": 0.5, "int8": 0.5}
_WINDOW_SETTINGS = ("sliding_window", "window_size", "attention_chunk_size")
_MOST_PREFIXES = 4
_DOUBT = 0.1  # Spread over all options, beside any hunches.


class LocalScorer:
    """Scores are exact. A model on which the tree search would not be gets the plain, slow scorer instead."""

    scored_by = "exact scores"

    def __init__(
        self, model: str | os.PathLike[str], device: str = "auto", precision: str = "float32", brief: bool = False
    ) -> None:
        """`bfloat16` and `int8` round the linear layers, which is faster where the processor has them. A `brief`
        scorer starts sooner and needs half the memory, and each of its passes takes longer."""
        self.model = LanguageModel(os.fspath(model), device, precision, brief)
        self._lock = threading.Lock()
        self._caches = [PromptCache(self.model)]
        # Within its window, sliding attention is full attention.
        self._window = min(getattr(self.model.config, name, None) or math.inf for name in _WINDOW_SETTINGS)
        self.searches_tree = self._has_plain_cache()
        if self.searches_tree and self.model.replays:
            self.model.replays = self._agrees_with_reference()
        self.searches_tree = self.searches_tree and (self.model.replays or self._agrees_with_reference())

    @property
    def on_gpu(self) -> bool:
        return self.model.device.type != "cpu"

    def twin(self) -> LocalScorer:
        """The same weights with prompts of its own, to score beside this one in another thread."""
        twin = copy.copy(self)
        twin._lock, twin._caches = threading.Lock(), [PromptCache(self.model)]
        return twin

    def score(self, prompt: str, options: Sequence[str]) -> list[float]:
        """Each option's summed log-probability, as the literal continuation of `prompt`."""
        scores = self.shortlist(prompt, options, math.inf)
        return [scores[index] for index in range(len(options))]

    def best(self, prompt: str, options: Sequence[str], weights: Sequence[float] | None = None) -> int:
        """The index that maximises score + log(weight); of equals, the first. Weights may exceed 1."""
        if not (equals := self.shortlist(prompt, options, 0.0, weights)):
            raise AffordantError("there is no option with a weight above zero")
        return min(equals)

    def shortlist(
        self,
        prompt: str,
        options: Sequence[str],
        margin: float,
        weights: Sequence[float] | None = None,
        hunches: Sequence[float] | None = None,
    ) -> dict[int, float]:
        """The score, by index, of each option whose score + log(weight) is within `margin` of the best.

        `hunches` guess at the options' probabilities. Good ones save passes, and none changes the result.
        """
        if isinstance(options, str):
            raise AffordantError("options must be a list of texts, not one text")
        weighing = log_weights(weights, len(options))
        if not np.isfinite(weighing).any():
            return {}
        with self._lock:
            context, tree = self.model.tokens.tree(prompt, options, self.model.check_fits)
            self.model.check_fits(len(context) + tree.depth)
            if self.searches_tree and context and len(context) + len(tree.tokens) <= self._window:
                guesses = _DOUBT / len(options) + (np.zeros(len(options)) if hunches is None else np.asarray(hunches))
                passes = self._closest_cache(context).start_search(context, tree)
                return search(tree, weighing, margin, passes, guesses, echoes(context) if hunches is None else {})
            return leaders(reference_scores(self.model, prompt, options), weighing, margin)

    def complete(self, prompt: str, stop: str, most_tokens: int) -> str:
        """The likeliest continuation, token by token, up to `stop`, the end of the line or a control token."""
        with self._lock:
            context, written, text = self.model.tokens.encode(prompt), [], ""
            self.model.check_fits(len(context) + most_tokens + GUESSED_TOKENS)
            cached = self.searches_tree and len(context) + most_tokens + GUESSED_TOKENS <= self._window
            following = self._closest_cache(context).following if cached else self._uncached_following
            for token in islice(greedy_tokens(following, context), most_tokens):
                written.append(token)
                text = self.model.tokenizer.decode(written, clean_up_tokenization_spaces=False)
                if ends := [text.index(end) for end in (stop, "\n", *self.model.tokens.control) if end in text]:
                    return text[: min(ends)]
            return text

    def keep(self, prefix: str) -> None:
        """Gives prompts that start with `prefix` a cache of their own, which is also kept on disk."""
        with self._lock:
            tokens = self.model.tokens.encode(prefix)[:-1]  # The last may merge with what follows.
            self.model.check_fits(len(tokens))
            held = any(cache.tokens[: len(tokens)] == tokens for cache in self._caches)
            if self.searches_tree and not held and len(tokens) <= self._window:
                cache = PromptCache(self.model)
                cache.fill_through_disk(tokens)
                self._caches = [*self._caches, cache][-_MOST_PREFIXES:]

    def as_plain_text(self, text: str) -> str:
        return self.model.tokens.as_plain_text(text)

    def _closest_cache(self, context: list[int]) -> PromptCache:
        return max(self._caches, key=lambda cache: shared_length(cache.tokens, context))

    def _uncached_following(self, context: list[int], guess: list[int]) -> Tensor:
        return self.model.log_probabilities(torch.tensor(context + guess), len(guess) + 1)

    def _has_plain_cache(self) -> bool:
        """Recurrent state cannot branch or rewind, and a tree needs to set each token's position."""
        if "position_ids" not in self.model.arguments:
            return False
        layers = DynamicCache(config=self.model.config).layers
        return all(type(layer) in (DynamicLayer, DynamicSlidingWindowLayer) for layer in layers)

    def _agrees_with_reference(self) -> bool:
        try:
            if self.model.replays:  # Whether graphs work also depends on the GPU and its driver.
                self.twin()._probe()
            else:
                check_once("checks", ("tree", self.model.fingerprint), self.twin()._probe)
        except Exception:  # An architecture that cannot take a tree mask may fail in any way.
            return False
        return True

    def _probe(self) -> None:
        prompt, options = _PROBE
        self._caches[0].fill(self.model.tokens.encode(prompt)[:3])
        found, expected = self.score(prompt, options), reference_scores(self.model, prompt, options)
        if not np.allclose(found, expected, rtol=0, atol=_PROBE_TOLERANCES[self.model.precision]):
            raise AffordantError("the tree search disagrees with the plain scorer")
