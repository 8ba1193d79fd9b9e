"""Linear layers whose weights are laid out once for oneDNN, instead of at every call."""

import platform

import torch
from torch import Tensor, nn

_TYPICAL_ROWS = 32


class PackedLinear(nn.Module):
    """In float32, the same product as `nn.Linear`, about twice as fast on the few dozen rows of a decision."""

    def __init__(self, linear: nn.Linear, dtype: torch.dtype) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach().to(dtype), _TYPICAL_ROWS)
        self._bias = None if linear.bias is None else linear.bias.detach().to(dtype)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(
            inputs.to(self._weight.dtype), self._weight, self._bias, "none", [], ""
        ).float()


def packing_helps(device: torch.device) -> bool:
    return device.type == "cpu" and torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64")


def pack_linear_layers(model: nn.Module, dtype: torch.dtype) -> None:
    """One layer at a time, so that the model is never in memory twice."""
    for name in [name for name, module in model.named_modules() if type(module) is nn.Linear]:
        linear = model.get_submodule(name)
        assert isinstance(linear, nn.Linear)
        model.set_submodule(name, PackedLinear(linear, dtype))
