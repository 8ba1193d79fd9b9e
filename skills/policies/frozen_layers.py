"""Layers for inference alone. At its first call, each puts its weights in the form that runs fastest on their device,
and in the precision that autocast asks for there, so mixed precision means the same as it does in training."""

from typing import Any

import torch
from torch import Tensor, nn

from ...core.fast_layers import packed, packing_helps, product
from ..layers import Conv1d, mixed, windows
from .resnet import NormedConvolution
from .transformer import Attention

_FEWEST_PACKED = 2**16  # Weights. A smaller product is over before a call to oneDNN has begun.


class _Frozen(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._weight, self._bias = weight.detach(), None if bias is None else bias.detach()
        self._dtype: torch.dtype | None = None

    def _cast(self, inputs: Tensor) -> Tensor:
        if self._dtype is None:
            self._dtype = torch.bfloat16 if mixed(inputs.device) else torch.float32
            self._bias = None if self._bias is None else self._bias.to(self._dtype)
            self._weight = self._laid_out(self._weight.to(self._dtype), inputs)
        return inputs if inputs.dtype == self._dtype else inputs.to(self._dtype)

    def _laid_out(self, weight: Tensor, inputs: Tensor) -> Tensor:
        raise NotImplementedError


class FrozenLinear(_Frozen):
    def forward(self, inputs: Tensor) -> Tensor:
        inputs = self._cast(inputs)
        return (product if self._weight.is_mkldnn else nn.functional.linear)(inputs, self._weight, self._bias)

    def _laid_out(self, weight: Tensor, inputs: Tensor) -> Tensor:
        pays = packing_helps(weight.device) and weight.numel() >= _FEWEST_PACKED
        return packed(weight, inputs.shape[:-1].numel()) if pays else weight


class FrozenConvolution(_Frozen):
    """Over pictures. It adds a shortcut and rectifies in the same pass."""

    def __init__(self, like: Any, weight: Tensor, bias: Tensor | None, rectifies: bool = False) -> None:
        super().__init__(weight, bias)
        self._padding, self._stride, self._rectifies = like.padding, like.stride, rectifies

    def forward(self, maps: Tensor, shortcut: Tensor | None = None) -> Tensor:
        maps = self._cast(maps).contiguous(memory_format=torch.channels_last)
        layer, after = (self._weight, self._bias, self._padding, self._stride, [1, 1], 1), self._rectifies and "relu"
        if not self._weight.is_mkldnn:
            maps = nn.functional.conv2d(maps, self._weight, self._bias, self._stride, self._padding)
            maps = maps if shortcut is None else maps.add_(shortcut)
            maps = maps.relu_() if after else maps
        elif shortcut is None:
            maps = torch.ops.mkldnn._convolution_pointwise(maps, *layer, after or "none", [], "")
        else:
            maps = torch.ops.mkldnn._convolution_pointwise.binary(
                maps, shortcut, *layer, "add", None, after or None, [], None
            )
        return maps

    def _laid_out(self, weight: Tensor, inputs: Tensor) -> Tensor:
        weight = weight.contiguous(memory_format=torch.channels_last)
        if not packing_helps(weight.device):
            return weight
        return torch.ops.mkldnn._reorder_convolution_weight(
            weight, self._padding, self._stride, [1, 1], 1, inputs.shape
        )


class FrozenWindows(FrozenLinear):
    """A convolution over time, as one product over all its windows."""

    def __init__(self, layer: Conv1d) -> None:
        super().__init__(layer.weight.flatten(1), layer.bias)
        self._window = layer.window

    def forward(self, inputs: Tensor) -> Tensor:
        return super().forward(windows(inputs, *self._window)).mT


class FrozenDoubling(nn.Module):
    """The U-Net's transposed convolution (4 taps, stride 2), as a product whose overlapping parts are then added."""

    def __init__(self, layer: nn.ConvTranspose1d) -> None:
        super().__init__()
        assert (layer.kernel_size, layer.stride, layer.padding) == ((4,), (2,), (1,)) and layer.bias is not None
        # Each output gets the bias once, through one of the two middle taps.
        bias = torch.cat([0 * layer.bias, layer.bias, layer.bias, 0 * layer.bias])
        self.taps = FrozenLinear(layer.weight.permute(2, 1, 0).flatten(0, 1), bias)

    def forward(self, signal: Tensor) -> Tensor:
        taps = self.taps(signal.mT).unflatten(2, (4, -1))
        taps[:, :-1, 2] += taps[:, 1:, 0]
        taps[:, 1:, 1] += taps[:, :-1, 3]
        return taps[:, :, 1:3].flatten(1, 2).mT


def frozen(layer: nn.Module) -> nn.Module | None:
    """What takes a layer's place for inference, if anything does."""
    match layer:
        case nn.Linear():
            return FrozenLinear(layer.weight, layer.bias)
        case Conv1d():
            return FrozenWindows(layer)
        case nn.Conv2d():
            return FrozenConvolution(layer, layer.weight, layer.bias)
        case nn.ConvTranspose1d():
            return FrozenDoubling(layer)
        case NormedConvolution() if folded := layer.folded():
            return FrozenConvolution(layer[0], *folded, layer.rectifies)
        case Attention():
            layer.projections = nn.ModuleList(FrozenLinear(*third) for third in layer.thirds())
    return None
