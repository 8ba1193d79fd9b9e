"""Tensors that took long to compute, kept on disk for the next launch."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from .files import cache_folder, replacing

_KEPT_BYTES = 3 * 2**30


def cached_tensors(kind: str, inputs: object, compute: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    """`inputs` is all that the result depends on. A file that cannot be read or written is done without."""
    folder = cache_folder() / kind
    path = folder / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()}.safetensors"
    with suppress(OSError, SafetensorError):
        tensors = load_file(path)
        path.touch()
        return tensors
    tensors = compute()
    with suppress(OSError, SafetensorError):
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            save_file(tensors, draft)
        total = 0
        for file in sorted(folder.glob("*.safetensors"), key=lambda file: -file.stat().st_mtime):
            if (total := total + file.stat().st_size) > _KEPT_BYTES:
                file.unlink()
    return tensors


def check_once(kind: str, inputs: object, check: Callable[[], object]) -> None:
    """Runs `check`, which raises if it fails, unless it has passed for these `inputs` at an earlier launch."""

    def passed() -> dict[str, Tensor]:
        check()
        return {}

    cached_tensors(kind, inputs, passed)
