"""Scaling between a robot's units and a network's."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from ..core.features import LATER

_CONSTANT_BELOW = 1e-4


class Normalizer(nn.Module):
    """(x - centre) / spread for one feature. It is part of the network, so it is saved and loaded with it."""

    centre: Tensor
    spread: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(size))
        self.register_buffer("spread", torch.ones(size))

    def fit(self, samples: Tensor, to_unit_range: bool = False) -> None:
        """To zero mean and unit variance, or to [-1, 1]. A constant dimension is only shifted, so it cannot explode."""
        low, high = samples.aminmax(dim=0)
        centre, spread = ((high + low) / 2, (high - low) / 2) if to_unit_range else (samples.mean(0), samples.std(0))
        self.centre.copy_(centre)
        self.spread.copy_(torch.where(spread > _CONSTANT_BELOW, spread, 1.0))

    def forward(self, raw: Tensor) -> Tensor:
        return (raw - self.centre) / self.spread

    def undo(self, normalized: Tensor) -> Tensor:
        return normalized * self.spread + self.centre


class Normalizers(nn.ModuleList):
    """One for each named feature. A ModuleDict would not do, as feature names hold dots."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        super().__init__(Normalizer(size) for size in sizes.values())
        self.names = list(sizes)

    def of(self, name: str) -> Normalizer:
        normalizer = self[self.names.index(name)]
        assert isinstance(normalizer, Normalizer)
        return normalizer

    def forward(self, features: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return {name: self.of(name.removeprefix(LATER))(value) for name, value in features.items()}
