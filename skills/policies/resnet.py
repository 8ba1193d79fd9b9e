"""The convolutional part of a ResNet (He et al. 2016), which turns a picture into a map of features."""

from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn

BACKBONES = {"resnet18": (2, 2, 2, 2), "resnet34": (3, 4, 6, 3)}

_WIDTHS = (64, 64, 128, 256, 512)
_CHANNELS_PER_GROUP = 16
_EPSILON = 1e-5


class FrozenBatchNorm(nn.Module):
    """Statistics that never change, so a row's result does not depend on the rest of its batch."""

    weight: Tensor
    bias: Tensor
    running_mean: Tensor
    running_var: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        for name, value in {"weight": 1.0, "bias": 0.0, "running_mean": 0.0, "running_var": 1.0}.items():
            self.register_buffer(name, torch.full((width,), value))


class NormedConvolution(nn.ModuleList):
    """Then a shortcut is added, if there is one, and a ReLU applied, if it `rectifies`."""

    def __init__(
        self, before: int, after: int, kernel: int, stride: int, group_norm: bool, rectifies: bool = True
    ) -> None:
        norm = nn.GroupNorm(after // _CHANNELS_PER_GROUP, after) if group_norm else FrozenBatchNorm(after)
        super().__init__([nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False), norm])
        self.rectifies = rectifies

    def folded(self) -> tuple[Tensor, Tensor] | None:
        """The weight and bias of one convolution that does both, unless the norm depends on its input."""
        convolution, norm = self
        if not (isinstance(norm, FrozenBatchNorm) and isinstance(convolution, nn.Conv2d)):
            return None
        scale = norm.weight * (norm.running_var + _EPSILON).rsqrt()
        return convolution.weight * scale[:, None, None, None], norm.bias - norm.running_mean * scale

    def forward(self, maps: Tensor, shortcut: Tensor | None = None) -> Tensor:
        convolve: Any = self[0]
        folded = self.folded()  # That spares a pass over the maps, and another for their gradient.
        maps = (
            nn.functional.conv2d(maps, *folded, convolve.stride, convolve.padding)
            if folded
            else self[1](convolve(maps))
        )
        maps = maps if shortcut is None else maps.add_(shortcut)
        return maps.relu_() if self.rectifies else maps


class _Block(nn.Module):
    def __init__(self, before: int, after: int, group_norm: bool) -> None:
        super().__init__()
        widens = before != after
        self.first = NormedConvolution(before, after, 3, 1 + widens, group_norm)
        self.second = NormedConvolution(after, after, 3, 1, group_norm)
        self.shortcut = NormedConvolution(before, after, 1, 2, group_norm, rectifies=False) if widens else nn.Identity()

    def forward(self, maps: Tensor) -> Tensor:
        return self.second(self.first(maps), self.shortcut(maps))


class ResNet(nn.Module):
    def __init__(self, name: str, group_norm: bool = False, stages: int = 4) -> None:
        """Fewer `stages` give a finer map for less work."""
        super().__init__()
        self.features, self.stride = _WIDTHS[stages], 2 ** (stages + 1)
        self.stem = NormedConvolution(3, _WIDTHS[0], 7, 2, group_norm)
        self.stages = nn.Sequential(
            *(
                nn.Sequential(*(_Block(after if index else before, after, group_norm) for index in range(depth)))
                for (before, after), depth in zip(pairwise(_WIDTHS), BACKBONES[name][:stages], strict=False)
            )
        )

    def forward(self, pictures: Tensor) -> Tensor:
        """(batch, 3, height, width) to (batch, features, height / stride, width / stride), rounded up."""
        maps = self.stem(pictures.contiguous(memory_format=torch.channels_last))
        return self.stages(nn.functional.max_pool2d(maps, 3, 2, 1))
