"""Where networks run."""

import torch

from .errors import AffordantError


def choose_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, else the CPU."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:  # Each is how some torch build says "not here".
        raise AffordantError(f"device {name!r} is not available; use auto, cpu, cuda or cuda:N") from error
