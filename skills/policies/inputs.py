"""A caller's arrays, checked and laid out as a policy reads them: (batch, steps, ...), oldest step first."""

import numpy as np
import torch
from torch import Tensor

from ...core.errors import AffordantError


def vectors(name: str, given: np.ndarray, steps: int, size: int) -> Tensor:
    value = _with_steps(name, np.ascontiguousarray(given, dtype=np.float32), steps, [(size,)])
    if not np.isfinite(value).all():
        raise AffordantError(f"{name} holds a value that is not finite")
    return torch.tensor(value)


def hint(name: str, given: np.ndarray | None, rows: int, size: int) -> Tensor:
    """Of one step. A row that is all NaN has none, and so has every row if nothing is given."""
    value = np.full((rows, size), np.nan) if given is None else np.asarray(given)
    value = _with_steps(name, value.astype(np.float32), 1, [(size,)])
    if not (np.isfinite(value).all(-1) | np.isnan(value).all(-1)).all():
        raise AffordantError(f"{name} holds a value that is not finite")
    return torch.tensor(value)


def pictures(name: str, given: np.ndarray, steps: int, height: int, width: int) -> Tensor:
    """From a camera's uint8 or LeRobot's floats, with the colours last or first, to colours last."""
    value = _with_steps(name, np.ascontiguousarray(given), steps, [(height, width, 3), (3, height, width)])
    if value.dtype == np.uint8:
        frames = torch.tensor(value)
    elif value.dtype.kind == "f" and value.min(initial=0) >= 0 and value.max(initial=0) <= 1:
        frames = torch.tensor(value, dtype=torch.float32)
    else:
        raise AffordantError(f"{name} must be uint8, or floats from 0 to 1")
    return frames if value.shape[2:] == (height, width, 3) else frames.movedim(2, -1)


def as_floats(frames: Tensor) -> Tensor:
    """From 0 to 1. Left until pictures are on their device, since bytes travel faster."""
    return frames if frames.is_floating_point() else frames / 255


def resized(frames: Tensor, size: tuple[int, int]) -> Tensor:
    """Pictures (..., height, width, 3), as floats."""
    if frames.shape[-3:-1] == size:
        return frames
    flat = frames.reshape(-1, *frames.shape[-3:]).permute(0, 3, 1, 2)
    smaller = torch.nn.functional.interpolate(flat, size, mode="bilinear", antialias=True)
    return smaller.permute(0, 2, 3, 1).reshape(*frames.shape[:-3], *size, 3)


def fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    """`size`, shrunk if a side is longer than `longest`."""
    scale = min(longest / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _with_steps(name: str, given: np.ndarray, steps: int, layouts: list[tuple[int, ...]]) -> np.ndarray:
    value = given[:, None] if given.ndim == len(layouts[0]) + 1 else given
    if value.shape[1:] not in [(steps, *layout) for layout in layouts]:
        wanted = ", ".join(map(str, layouts[0] if steps == 1 else (steps, *layouts[0])))
        raise AffordantError(f"{name} has shape {given.shape}; the policy needs (batch, {wanted})")
    return value
