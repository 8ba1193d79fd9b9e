"""Where networks run."""

import threading
from concurrent.futures import ThreadPoolExecutor

import torch

from .errors import AffordantError

_setting_threads = threading.Lock()


def choose_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, else the CPU."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:  # Each is how some torch build says "not here".
        raise AffordantError(f"device {name!r} is not available; use auto, cpu, cuda or cuda:N") from error


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def check_bfloat16(device: torch.device) -> None:
    if not has_fast_bfloat16(device):
        raise AffordantError(f"{device} has no instructions for bfloat16 here; use float32")


def use_threads(count: int) -> None:
    """For the calling thread's work alone. torch's own call also sets what every later thread starts with."""
    if torch.get_num_threads() != count:
        with _setting_threads, ThreadPoolExecutor(1) as other:
            usual = other.submit(torch.get_num_threads).result()
            torch.set_num_threads(count)
            other.submit(torch.set_num_threads, usual).result()
