"""Scoring options as continuations of a prompt with a local model."""

import math
import os
import threading
from collections.abc import Sequence

import numpy as np
from transformers.cache_utils import DynamicCache, DynamicLayer, DynamicSlidingWindowLayer

from ...core.errors import AffordantError
from .disk_cache import fill_through_disk
from .language_model import LanguageModel
from .prompt_cache import PromptCache
from .reference import reference_scores
from .search import search
from .tokens import shared_length

_PROBE = ("The robot looked around, and then it", (" opened the red door", " opened a box", " put it down"))
_PROBE_TOLERANCE = 1e-3
_WINDOW_SETTINGS = ("sliding_window", "window_size", "attention_chunk_size")
_MOST_PREFIXES = 4


class LocalScorer:
    """Scores are exact. A model on which the tree search would not be gets the plain, slow scorer instead."""

    def __init__(self, model: str | os.PathLike[str], device: str = "auto") -> None:
        self.model = LanguageModel(os.fspath(model), device)
        self._lock = threading.Lock()
        self._caches = [PromptCache(self.model)]
        added = self.model.tokenizer.added_tokens_decoder.values()
        self._control_tokens: list[str] = [token.content for token in added if token.special]
        # Within its window, sliding attention is full attention.
        self._window = min(getattr(self.model.config, name, None) or math.inf for name in _WINDOW_SETTINGS)
        self.searches_tree = self._has_plain_cache()
        self.searches_tree = self.searches_tree and self._agrees_with_reference()

    def score(self, prompt: str, options: Sequence[str]) -> list[float]:
        """Each option's summed log-probability, as the literal continuation of `prompt`."""
        scores = self.shortlist(prompt, options, math.inf)
        return [scores[index] for index in range(len(options))]

    def best(self, prompt: str, options: Sequence[str], weights: Sequence[float] | None = None) -> int:
        """The index that maximises score + log(weight); of equals, the first. Weights may exceed 1."""
        leaders = self.shortlist(prompt, options, 0.0, weights)
        if not leaders:
            raise AffordantError("there is no option with a weight above zero")
        return min(leaders)

    def shortlist(
        self, prompt: str, options: Sequence[str], margin: float, weights: Sequence[float] | None = None
    ) -> dict[int, float]:
        """The score, by index, of each option whose score + log(weight) is within `margin` of the best."""
        if isinstance(options, str):
            raise AffordantError("options must be a list of texts, not one text")
        log_weights = _log_weights(weights, len(options))
        if not np.isfinite(log_weights).any():
            return {}
        with self._lock:
            context, tree = self.model.tokens.tree(prompt, options)
            self.model.check_fits(len(context) + tree.depth)
            if self.searches_tree and context and len(context) + len(tree.tokens) <= self._window:
                cache = max(self._caches, key=lambda cache: shared_length(cache.tokens, context))
                return search(tree, log_weights, margin, cache.start_search(context, tree))
            scores = reference_scores(self.model, prompt, options)
        totals = log_weights + scores
        return {index: score for index, score in enumerate(scores) if totals[index] >= totals.max() - margin}

    def keep(self, prefix: str) -> None:
        """Gives prompts that start with `prefix` a cache of their own, which is also kept on disk."""
        with self._lock:
            tokens = self.model.tokens.encode(prefix)[:-1]  # The last may merge with what follows.
            self.model.check_fits(len(tokens))
            held = any(cache.tokens[: len(tokens)] == tokens for cache in self._caches)
            if self.searches_tree and not held and len(tokens) <= self._window:
                cache = PromptCache(self.model)
                fill_through_disk(cache, self.model, tokens)
                self._caches = [*self._caches, cache][-_MOST_PREFIXES:]

    def as_plain_text(self, text: str) -> str:
        """`text` with a space put into each control token, such as the one that ends a turn."""
        for token in self._control_tokens:
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return text

    def _has_plain_cache(self) -> bool:
        """Recurrent state cannot branch or rewind, and a tree needs to set each token's position."""
        if "position_ids" not in self.model.arguments:
            return False
        layers = DynamicCache(config=self.model.config).layers
        return all(type(layer) in (DynamicLayer, DynamicSlidingWindowLayer) for layer in layers)

    def _agrees_with_reference(self) -> bool:
        prompt, options = _PROBE
        try:
            self._caches[0].fill(self.model.tokens.encode(prompt)[:3])
            found = self.score(prompt, options)
        except Exception:  # An architecture that cannot take a tree mask may fail in any way.
            return False
        return np.allclose(found, reference_scores(self.model, prompt, options), rtol=0, atol=_PROBE_TOLERANCE)


def _log_weights(weights: Sequence[float] | None, count: int) -> np.ndarray:
    values = np.ones(count) if weights is None else np.asarray(weights, dtype=float)
    if values.shape != (count,):
        raise AffordantError(f"there are {count} options but {values.size} weights")
    if not (np.isfinite(values) & (values >= 0)).all():
        raise AffordantError("weights must be finite and not negative")
    return np.log(values, out=np.full(count, -np.inf), where=values > 0)
