"""Noticing that a request forbids something, which a small language model often overlooks."""

from collections.abc import Sequence

import torch

from .prompt_file import Example
from .text_encoder import TextEncoder

_RIDGE = 300.0


class ProhibitionProbe:
    """Ridge regression from a request's wording to whether it has `forbids`, fitted to the prompt's own examples."""

    def __init__(self, encoder: TextEncoder, examples: Sequence[Example]) -> None:
        self._encoder = encoder
        wordings = encoder.embed_wording([example.request for example in examples])
        labels = torch.tensor([float(bool(example.forbids)) for example in examples])
        self._centre, self._base_rate = wordings.mean(0), labels.mean()
        spread = wordings.std(0, correction=0).clamp(min=1e-3)
        inputs = (wordings - self._centre) / spread
        gram = inputs.T @ inputs + _RIDGE * torch.eye(len(spread))
        self._weights = torch.linalg.solve(gram, inputs.T @ (labels - self._base_rate)) / spread

    def score(self, request: str) -> float:
        """Near 1 if it forbids something, and near 0 if not."""
        return float(self._base_rate + (self._encoder.embed_wording([request])[0] - self._centre) @ self._weights)
