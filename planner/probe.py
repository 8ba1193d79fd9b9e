"""Noticing from a request's wording what a small language model often overlooks, such as "never" or a bare "it"."""

from collections.abc import Sequence

import torch
from torch import Tensor

_RIDGE = 300.0


class Probes:
    """Ridge regression from wordings (examples, size) to the yes or no of several questions (examples, questions)."""

    def __init__(self, wordings: Tensor, labels: Sequence[Sequence[bool]]) -> None:
        targets = torch.tensor(labels, dtype=torch.float32)
        self._centre, self._base_rates = wordings.mean(0), targets.mean(0)
        spread = wordings.std(0, correction=0).clamp(min=1e-3)
        inputs = (wordings - self._centre) / spread
        gram = inputs.T @ inputs + _RIDGE * torch.eye(len(spread))
        self._weights = torch.linalg.solve(gram, inputs.T @ (targets - self._base_rates)) / spread[:, None]

    def scores(self, wording: Tensor) -> list[float]:
        """Near 1 for yes and near 0 for no. A score is always 0 if no example said yes."""
        return (self._base_rates + (wording - self._centre) @ self._weights).tolist()
