"""Work on a GPU, recorded once and then replayed. A small pass otherwise spends its time launching kernels."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

_recording = threading.Lock()  # CUDA records one graph at a time in a process.
_READS = {"item", "_local_scalar_dense", "is_nonzero", "equal", "nonzero", "masked_select", "_unique2", "bincount"}


def replays_on(device: torch.device) -> bool:
    return device.type == "cuda"


def bucket(count: int, least: int = 1) -> int:
    """A size to pad to, so that few graphs are needed."""
    return max(1 << (count - 1).bit_length(), least)


class StaysOnDevice(TorchDispatchMode):
    """Raises where work needs the host. A graph cannot hold that, and a recording that fails is hard to undo."""

    def __init__(self, device: torch.device) -> None:
        super().__init__()
        self._kind = device.type

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.overloadpacket.__name__ in _READS:
            raise RuntimeError(f"{func} waits for the device")
        result = func(*args, **kwargs or {})
        tensors = [leaf for leaf in tree_leaves((args, kwargs, result)) if isinstance(leaf, Tensor) and leaf.dim()]
        if len({tensor.device.type for tensor in tensors} | {self._kind}) > 1:
            raise RuntimeError(f"{func} leaves the device")
        return result


class Replayed:
    """`work` takes tensors on `device` and gives one. It is recorded for each set of shapes and `settings`, so it may
    depend on nothing else that changes, but for the contents of tensors. It must do no harm when it is repeated."""

    def __init__(self, work: Callable[..., Tensor], device: torch.device) -> None:
        self._work, self._device, self._lock = work, device, threading.Lock()
        self._graphs: dict[object, tuple[list[Tensor], Callable[[], Tensor]]] = {}
        self._pool: Any = None  # Graphs never run at once, so they share their scratch memory.

    @torch.inference_mode()
    def __call__(self, *given: Tensor, **settings: int) -> Tensor:
        """From tensors on the host to a result on the device."""
        key = (*((each.shape, each.dtype) for each in given), *settings.items())
        with self._lock:
            if key not in self._graphs:
                inputs = [each.to(self._device, copy=True) for each in given]
                self._work(*inputs, **settings)  # What a first call prepares is no part of the work.
                with StaysOnDevice(self._device):
                    self._work(*inputs, **settings)
                self._graphs[key] = inputs, self._record(lambda *inputs: self._work(*inputs, **settings), inputs)
            inputs, replay = self._graphs[key]
            for place, each in zip(inputs, given, strict=True):
                place.copy_(each.pin_memory() if place.is_cuda else each, non_blocking=True)
            return replay().clone()

    def _record(self, work: Callable[..., Tensor], inputs: Sequence[Tensor]) -> Callable[[], Tensor]:
        with _recording, torch.cuda.device(self._device):
            graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
            self._pool = self._pool or torch.cuda.graph_pool_handle()
            stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(stream):
                work(*inputs)  # cuBLAS sets up a workspace for each stream.
            torch.cuda.current_stream().wait_stream(stream)
            # Other threads go on using the GPU meanwhile: a server runs its planner beside its policies.
            with torch.cuda.graph(graph, self._pool, stream, capture_error_mode="thread_local"):
                output = work(*inputs)

        def replay() -> Tensor:
            graph.replay()
            return output

        return replay
