"""The convolutional part of a ResNet (He et al. 2016), which turns a picture into a map of features."""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

BACKBONES = {"resnet18": (2, 2, 2, 2), "resnet34": (3, 4, 6, 3)}

_WIDTHS = (64, 64, 128, 256, 512)
_CHANNELS_PER_GROUP = 16


class FrozenBatchNorm(nn.Module):
    """Its statistics never change, so a row's result does not depend on the rest of its batch."""

    weight: Tensor
    bias: Tensor
    running_mean: Tensor
    running_var: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        for name, value in {"weight": 1.0, "bias": 0.0, "running_mean": 0.0, "running_var": 1.0}.items():
            self.register_buffer(name, torch.full((width,), value))

    def forward(self, maps: Tensor) -> Tensor:
        return nn.functional.batch_norm(maps, self.running_mean, self.running_var, self.weight, self.bias)


class _Block(nn.Module):
    def __init__(self, before: int, after: int, normed: Callable[[int, int, int, int], nn.Module]) -> None:
        super().__init__()
        widens = before != after
        self.first, self.second = normed(before, after, 3, 1 + widens), normed(after, after, 3, 1)
        self.shortcut = normed(before, after, 1, 2) if widens else nn.Identity()

    def forward(self, maps: Tensor) -> Tensor:
        return (self.second(self.first(maps).relu()) + self.shortcut(maps)).relu()


class ResNet(nn.Module):
    def __init__(self, name: str, group_norm: bool = False, stages: int = 4) -> None:
        """Fewer `stages` give a finer map for less work."""
        super().__init__()
        self.features, self.stride = _WIDTHS[stages], 2 ** (stages + 1)

        def normed(before: int, after: int, kernel: int, stride: int) -> nn.Module:
            norm = nn.GroupNorm(after // _CHANNELS_PER_GROUP, after) if group_norm else FrozenBatchNorm(after)
            return nn.Sequential(nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False), norm)

        self.stem = normed(3, _WIDTHS[0], 7, 2)
        self.stages = nn.Sequential(
            *(
                nn.Sequential(*(_Block(after if index else before, after, normed) for index in range(depth)))
                for (before, after), depth in zip(pairwise(_WIDTHS), BACKBONES[name][:stages], strict=False)
            )
        )

    def forward(self, pictures: Tensor) -> Tensor:
        """(batch, 3, height, width) to (batch, features, height / stride, width / stride), rounded up."""
        return self.stages(nn.functional.max_pool2d(self.stem(pictures).relu(), 3, 2, 1))
