"""Network parts that several models share."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    """Linear layers from `sizes[0]` to `sizes[-1]` with SiLU between them. One size alone gives the identity."""
    layers = [layer for before, after in pairwise(sizes) for layer in (nn.Linear(before, after), nn.SiLU())]
    return nn.Sequential(*layers[:-1])


def in_float32(layer: Callable[[Tensor], Tensor], inputs: Tensor) -> Tensor:
    """For a network's ends under mixed precision: bfloat16 would round a position to a part in 256."""
    with torch.autocast(inputs.device.type, enabled=False):
        return layer(inputs.float())
