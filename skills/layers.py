"""Network parts that several models share."""

from collections.abc import Sequence
from itertools import pairwise

from torch import nn


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    """Linear layers from `sizes[0]` to `sizes[-1]` with SiLU between them. One size alone gives the identity."""
    layers = [layer for before, after in pairwise(sizes) for layer in (nn.Linear(before, after), nn.SiLU())]
    return nn.Sequential(*layers[:-1])
