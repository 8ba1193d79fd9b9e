"""Weights on disk: safetensors, loaded strictly."""

import hashlib
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from ..core.errors import AffordantError, one_line
from ..core.files import replacing


def save_weights(network: nn.Module, path: Path) -> None:
    write_tensors(network.state_dict(), path)


def write_tensors(tensors: dict[str, Tensor], path: Path) -> None:
    with replacing(path) as draft:
        save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, draft)
        draft.chmod(0o644)


def weights_hash(network: nn.Module, settings: object = None) -> str:
    """Of the weights in memory, which a change on disk cannot put out of step, and of the `repr` of `settings`."""
    total = hashlib.sha256(repr(settings).encode())
    for name, tensor in network.state_dict().items():
        total.update(name.encode())
        total.update(tensor.cpu().contiguous().numpy().data)
    return total.hexdigest()[:16]


def read_tensors(path: Path, prefixes: tuple[str, ...] = ("",)) -> dict[str, Tensor]:
    try:
        with safe_open(path, "pt") as file:
            return {name: file.get_tensor(name) for name in file.keys() if name.startswith(prefixes)}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise AffordantError(f"cannot read {path}: {one_line(error)}") from error


def assign_weights(network: nn.Module, tensors: dict[str, Tensor], source: Path) -> None:
    """A missing, spare, misshapen or non-finite weight is fatal: such a network would move a robot wrongly."""
    needed = network.state_dict()
    for name in sorted(needed.keys() | tensors.keys()):
        if name not in tensors:
            raise AffordantError(f"{source} lacks the weight {name}")
        if name not in needed or needed[name].shape != tensors[name].shape:
            raise AffordantError(f"{source}: the weight {name} does not fit the configured network")
        if not torch.isfinite(tensors[name]).all():
            raise AffordantError(f"{source}: the weight {name} is not finite")
    network.load_state_dict(tensors)
    network.eval()
