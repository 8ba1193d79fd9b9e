"""The least time that some work could take here: its operations or its bytes, over this machine's measured rates."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from affordant.core.fast_layers import packed, packing_helps, product
from torch.utils.flop_counter import FlopCounterMode


@dataclass(frozen=True)
class Work:
    operations: float
    weights: float
    """How many must be read from memory, counting each time."""

    def floor(self, precision: str = "float32", device: str = "cpu") -> float:
        """The rates are measured anew, beside the row that they are for."""
        dtype = getattr(torch, precision)
        operations, bytes_read = rates(dtype, torch.device(device))
        return max(self.operations / operations, self.weights * dtype.itemsize / bytes_read)

    def __mul__(self, times: float) -> Work:
        return Work(self.operations * times, self.weights * times)


def rates(dtype: torch.dtype, device: torch.device) -> tuple[float, float]:
    """Operations a second in a large product, and bytes a second in reading far more than any cache holds."""
    rows = 512 if device.type == "cpu" else 8192
    inputs, weight = (torch.randn(count, 2048, dtype=dtype, device=device) for count in (rows, 4096))
    weight, multiply = (packed(weight, rows), product) if packing_helps(device) else (weight.T, torch.mm)
    memory = torch.ones(2**27, device=device)
    seconds = [_quickest(work, device) for work in (lambda: multiply(inputs, weight), memory.sum)]
    return 2 * rows * 2048 * 4096 / seconds[0], memory.nbytes / seconds[1]


def _quickest(work: Callable[[], object], device: torch.device) -> float:
    times = []
    for _ in range(8):
        began = time.perf_counter()
        work()
        if device.type == "cuda":
            torch.cuda.synchronize()
        times.append(time.perf_counter() - began)
    return min(times)


def operations_in(work: Callable[[], object]) -> int:
    def linear(inputs: Any, weight: Any, *_: Any, **__: Any) -> int:
        return 2 * math.prod(inputs) * weight[0]

    def attention(queries: Any, keys: Any, *_: Any, **__: Any) -> int:
        return 4 * math.prod(queries) * keys[-2]

    more = {torch.ops.mkldnn._linear_pointwise: linear} if torch.backends.mkldnn.is_available() else {}
    more[torch.ops.aten._scaled_dot_product_flash_attention_for_cpu] = attention
    with FlopCounterMode(display=False, custom_mapping=more) as counter:
        work()
    return counter.get_total_flops()


def language_work(config: Any, tokens: int, scored: int, context: int) -> Work:
    """One pass of a Llama over `tokens`, of which `scored` need a distribution, on top of a cached `context`."""
    size, layers = config.hidden_size, config.num_hidden_layers
    shared = size * config.num_key_value_heads // config.num_attention_heads
    body, head = layers * size * (2 * size + 2 * shared + 3 * config.intermediate_size), size * config.vocab_size
    operations = 2 * (body * tokens + head * scored) + 4 * layers * size * tokens * context
    return Work(operations, body + head + 2 * layers * shared * context)


def prediction_work(policy: Any, observation: dict[str, Any]) -> Work:
    """Of a policy that is not accelerated. A denoiser is read once for each step."""

    def count(*parts: Any) -> int:
        return sum(weight.numel() for part in parts if part for weight in part.parameters())

    weights = count(policy) - count(getattr(policy, "style", None))
    if policy.config.family == "diffusion":
        weights += (len(policy.schedule.steps) - 1) * count(policy.denoiser)
    return Work(operations_in(lambda: policy.requires_grad_(False).predict(observation)), weights)
