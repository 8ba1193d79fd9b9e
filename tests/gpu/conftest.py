"""Each test runs on CUDA where there is one. It also runs on the CPU, with a stand-in that replays as a graph does: the
same operations on the same addresses, and no Python."""

import pytest
import torch
from affordant.core import cuda_graphs
from affordant.planner.scoring import language_model
from affordant.skills.policies import frozen_layers
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves


class Tape(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **kwargs or {})
        self.calls.append((func, args, kwargs or {}, result))
        return result

    def replay(self):
        for func, args, kwargs, result in self.calls:
            for old, new in zip(tree_leaves(result), tree_leaves(func(*args, **kwargs)), strict=True):
                if isinstance(old, torch.Tensor) and old.data_ptr() != new.data_ptr():
                    old.copy_(new)


def record_on_tape(_, work, inputs):
    with Tape() as tape:
        output = work(*inputs)
    return lambda: tape.replay() or output


@pytest.fixture(params=["cuda", "cpu"])
def device(request, monkeypatch):
    if request.param == "cpu":
        monkeypatch.setattr(cuda_graphs, "replays_on", lambda _: True)
        monkeypatch.setattr(cuda_graphs.Replayed, "_record", record_on_tape)
        for module in (frozen_layers, language_model):
            monkeypatch.setattr(module, "packing_helps", lambda _: False)
    elif not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    return request.param
