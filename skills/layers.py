"""Network parts that several models share."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..core.fast_layers import packing_helps, product

_LEAST_WORK = 2**22  # Multiplications. Below this, a call to oneDNN costs more than it saves.
_LEAST_WINDOWED = 2**18  # Weights of a convolution over time.
# With AVX2 alone, oneDNN takes up to twice as long as torch's own product over a transposed matrix.
_TRANSPOSES_QUICKLY = torch.backends.cpu.get_cpu_capability() == "AVX512"


class _Product(torch.autograd.Function):
    """A linear layer over rows, with oneDNN's products where they are the faster."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(rows, weight)
        return product(rows, weight, bias)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (rows, weight), (gradient,), wanted = ctx.saved_tensors, gradients, ctx.needs_input_grad
        multiply = product if _TRANSPOSES_QUICKLY else nn.functional.linear
        return (
            multiply(gradient, weight.T) if wanted[0] else None,
            multiply(gradient.T, rows.T) if wanted[1] else None,
            gradient.sum(0) if wanted[2] else None,
        )


def mixed(device: torch.device) -> bool:
    """Whether autocast is on."""
    return torch.amp.is_autocast_available(device.type) and torch.is_autocast_enabled(device.type)


def linear(inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    large = inputs.numel() * len(weight) >= _LEAST_WORK and inputs.dtype == torch.float32
    if large and packing_helps(inputs.device) and not mixed(inputs.device):
        return _Product.apply(inputs.flatten(0, -2).contiguous(), weight, bias).unflatten(0, inputs.shape[:-1])
    return nn.functional.linear(inputs, weight, bias)


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)


def windows(signal: Tensor, size: int, stride: int, padding: int) -> Tensor:
    """(batch, channels, time) to (batch, windows, channels × size), so that a convolution is one product."""
    return torch.constant_pad_nd(signal, (padding, padding)).unfold(2, size, stride).transpose(1, 2).flatten(2)


class Conv1d(nn.Conv1d):
    """On a CPU, torch's own rearranges all its weights at each call, which for a wide layer is most of the work."""

    @property
    def window(self) -> tuple[int, int, int]:
        return self.kernel_size[0], self.stride[0], int(self.padding[0])

    def forward(self, input: Tensor) -> Tensor:
        if not input.is_cpu or self.weight.numel() < _LEAST_WINDOWED:
            return super().forward(input)
        return linear(windows(input, *self.window), self.weight.flatten(1), self.bias).mT


class Dropout(nn.Dropout):
    """On a CPU, torch draws a mask so slowly that it takes a fifth of ACT's training. NumPy's bits, seeded by torch,
    come ten times as fast."""

    def forward(self, input: Tensor) -> Tensor:
        if not (self.training and input.is_cpu and 0 < self.p < 1):
            return super().forward(input)
        bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(-(-input.numel() // 4)).view(np.uint16)
        kept = torch.from_numpy((bits[: input.numel()] >= int(self.p * 2**16)).view(np.uint8)).view(input.shape)
        return (input * kept.to(input.dtype)).mul_(1 / (1 - self.p))


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    """Linear layers from `sizes[0]` to `sizes[-1]` with SiLU between them. One size alone gives the identity."""
    layers = [layer for before, after in pairwise(sizes) for layer in (Linear(before, after), nn.SiLU())]
    return nn.Sequential(*layers[:-1])


def in_float32(layer: Callable[[Tensor], Tensor], inputs: Tensor) -> Tensor:
    """For a network's ends under mixed precision: bfloat16 would round a position to a part in 256."""
    with torch.autocast(inputs.device.type, enabled=False) if mixed(inputs.device) else nullcontext():
        return layer(inputs.float())
