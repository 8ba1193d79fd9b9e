"""Layers for inference, whose weights are laid out once for oneDNN instead of at every call.

torch's own float32 product goes to MKL, which on the few dozen rows of a decision, or on a processor that is not
Intel's, is two to four times slower.
"""

import platform
from collections.abc import Callable

import torch
from torch import Tensor, nn

_TYPICAL_ROWS = 32
_WIDENED_AT_ONCE = 2**20  # Weights, so that they are still in the processor's cache when they are used.
_DIGIT = 127


def packing_helps(device: torch.device) -> bool:
    return device.type == "cpu" and torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")


def has_int8_products(device: torch.device) -> bool:
    """Without VNNI, oneDNN's sums of 8-bit products overflow."""
    return packing_helps(device) and any(map(torch.cpu.get_capabilities().get, ("avx512_vnni", "avx_vnni")))


def packed(weight: Tensor, rows: int = _TYPICAL_ROWS) -> Tensor:
    return torch.ops.mkldnn._reorder_linear_weight(weight, rows)


def product(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """As `nn.functional.linear`, with no gradient. `weight` may be `packed`."""
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def replace_layers(network: nn.Module, replacement: Callable[[nn.Module], nn.Module | None]) -> None:
    """One layer at a time, so that the network is never in memory twice. A replaced layer's parts are left alone."""
    for name in list(dict(network.named_children())):
        if (better := replacement(network.get_submodule(name))) is None:
            replace_layers(network.get_submodule(name), replacement)
        else:
            network.set_submodule(name, better)


def _bias(linear: nn.Linear, dtype: torch.dtype) -> Tensor | None:
    return None if linear.bias is None else linear.bias.detach().to(dtype)


class PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear, dtype: torch.dtype = torch.float32) -> None:
        super().__init__()
        self._weight, self._bias = packed(linear.weight.detach().to(dtype)), _bias(linear, dtype)

    def forward(self, inputs: Tensor) -> Tensor:
        return product(inputs.to(self._weight.dtype), self._weight, self._bias).float()


class StoredLinear(nn.Module):
    """Leaves its weights as their file has them, and widens them at each call. That makes a call slower than
    `PackedLinear`'s, and saves the time and memory of packing."""

    def __init__(self, linear: nn.Linear, dtype: torch.dtype = torch.float32) -> None:
        super().__init__()
        self._weight, self._bias, self._dtype = linear.weight.detach(), _bias(linear, torch.float32), dtype

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs.to(self._dtype)
        if self._weight.dtype == self._dtype:
            outputs = product(inputs, self._weight).float()
        else:
            blocks = self._weight.split(max(_WIDENED_AT_ONCE // self._weight.shape[1], 512))
            widened = inputs.new_empty(blocks[0].shape)
            outputs = torch.cat([product(inputs, widened[: len(each)].copy_(each)) for each in blocks], -1).float()
        return outputs if self._bias is None else outputs + self._bias


class StoredEmbedding(nn.Module):
    """Widens only the rows that are asked for."""

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self._weight = embedding.weight.detach()

    def forward(self, tokens: Tensor) -> Tensor:
        return self._weight[tokens].float()


class Int8Linear(nn.Module):
    """Weights have 8 bits, and a scale for each output. Each input is two 8-bit digits: a language model has a few
    inputs so large that one digit would round all others to zero."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().to(torch.float32, copy=True)
        self._scales = _scales(weight)[:, 0]
        digits = weight.div_(self._scales[:, None]).round_().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(digits, [2 * _TYPICAL_ROWS, weight.shape[1]])
        self._zeros, self._bias = torch.zeros(len(weight), dtype=torch.long), _bias(linear, torch.float32)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        scaled = rows / (scales := _scales(rows))
        high = scaled.round()
        digits = torch.cat([high, scaled.sub_(high).mul_(2 * _DIGIT).round_()]).add_(128).to(torch.uint8)
        coarse, fine = torch.ops.onednn.qlinear_pointwise(
            digits, 1.0, 128, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        ).chunk(2)
        outputs = coarse.add_(fine, alpha=1 / (2 * _DIGIT)).mul_(scales).view(*inputs.shape[:-1], -1)
        return outputs if self._bias is None else outputs + self._bias


def _scales(rows: Tensor) -> Tensor:
    return rows.amax(1, keepdim=True).maximum(-rows.amin(1, keepdim=True)).clamp(min=1e-30) / _DIGIT
