"""A policy's network, readied for inference: frozen layers, and on a GPU one graph for the whole prediction."""

import copy
import threading
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any

import torch
from torch import Tensor

from ...core import cuda_graphs
from ...core.fast_layers import replace_layers
from .frozen_layers import frozen


class Engine:
    """Built at the first call, from the weights as they are then."""

    def __init__(self, policy: Any, precision: str) -> None:
        self._policy, self._precision = weakref.ref(policy), precision
        self._device: torch.device | None = None
        self._network: Any = None
        self._replayed: cuda_graphs.Replayed | None = None
        self._lock = threading.Lock()

    def afresh(self) -> Engine:
        return Engine(self._policy(), self._precision)

    def __deepcopy__(self, memo: dict[int, object]) -> None:
        """A copy of a policy is a plain one."""

    def __call__(self, given: Sequence[Tensor]) -> Tensor:
        """As `Policy.infer`, from tensors on the host."""
        with self._lock:
            if self._network is None:
                self._build()
            if self._replayed is None:
                return self._infer(*(each.to(self._device) for each in given))
            rows = len(given[0])
            spare = cuda_graphs.bucket(rows) - rows
            padded = [torch.cat([each, each.new_zeros(spare, *each.shape[1:])]) if spare else each for each in given]
            return self._replayed(*padded)[:rows]

    def _build(self) -> None:
        policy: Any = self._policy()
        shared = {id(tensor): tensor for tensor in chain(policy.parameters(), policy.buffers())}
        replace_layers(network := copy.deepcopy(policy, shared).eval(), frozen)
        self._network, self._device = network, policy.device
        if cuda_graphs.replays_on(policy.device):
            self._replayed = cuda_graphs.Replayed(self._infer, policy.device)

    def _infer(self, *given: Tensor) -> Tensor:
        device, mixed = self._network.device, self._precision == "bfloat16"
        with ExitStack() as stack:
            stack.enter_context(torch.autocast(device.type, torch.bfloat16, mixed, cache_enabled=False))
            if device.type == "cuda":  # Else float32 convolutions would keep only 10 bits of each input.
                stack.enter_context(torch.backends.cudnn.flags(enabled=True, benchmark=True, allow_tf32=False))
            return self._network.infer(*given)
