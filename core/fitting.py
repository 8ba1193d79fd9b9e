"""The one training loop."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor, nn

_GENTLE_SHARE = 0.1


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch_size: int = 256
    learning_rate: float = 2e-3
    weight_decay: float = 1e-4
    ema_decay: float = 0.998


class Descent:
    """AdamW over one cycle of the learning rate, with a moving average of the weights."""

    def __init__(self, network: nn.Module, schedule: Schedule, pretrained: Collection[Tensor] = ()) -> None:
        """`pretrained` weights learn more gently."""
        self._schedule, self.steps, gentle = schedule, 0, set(map(id, pretrained))
        self._weights = [weight for weight in network.parameters() if weight.requires_grad]
        groups = [
            {"params": [each for each in self._weights if (id(each) in gentle) == slow]} for slow in (False, True)
        ]
        self._optimizer = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)
        self._rate = self._cycle()
        self._averages = [weight.detach().clone() for weight in self._weights]

    def step(self, loss: Tensor) -> None:
        self._optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._weights, 1.0, error_if_nonfinite=True, foreach=True)
        self._optimizer.step()
        self._rate.step()
        # Early on, the average must forget the random start.
        decay = min(self._schedule.ema_decay, self.steps / (self.steps + 10))
        for average, weight in zip(self._averages, self._weights, strict=True):
            average.lerp_(weight.detach(), 1 - decay)
        self.steps += 1

    def swap_in_averages(self) -> None:
        """A second call swaps them out again."""
        for average, weight in zip(self._averages, self._weights, strict=True):
            latest = weight.detach().clone()
            weight.detach().copy_(average)
            average.copy_(latest)

    @contextmanager
    def averaged(self) -> Iterator[None]:
        self.swap_in_averages()
        try:
            yield
        finally:
            self.swap_in_averages()

    def state(self) -> dict[str, Tensor]:
        """All that `resume` needs, the weights included."""
        state = {"steps": torch.tensor(self.steps)}
        for index, (average, weight) in enumerate(zip(self._averages, self._weights, strict=True)):
            parts = {"weight": weight.detach(), "average": average, **self._optimizer.state[weight]}
            state |= {f"{index}.{name}": part for name, part in parts.items()}
        return state

    def resume(self, state: Mapping[str, Tensor]) -> None:
        for index, (average, weight) in enumerate(zip(self._averages, self._weights, strict=True)):
            own = {name.partition(".")[2]: state[name] for name in state if name.startswith(f"{index}.")}
            weight.detach().copy_(own.pop("weight"))
            average.copy_(own.pop("average"))
            self._optimizer.state[weight] = {name: part.to(weight.device) for name, part in own.items()}
        self.steps = int(state["steps"])
        self._rate = self._cycle()

    def _cycle(self) -> torch.optim.lr_scheduler.OneCycleLR:
        peaks = [self._schedule.learning_rate * share for share in (1, _GENTLE_SHARE)]
        # The scheduler divides by the warm-up's length in steps, less one.
        total = self._schedule.steps + 1 + (self._schedule.steps == 19)
        return torch.optim.lr_scheduler.OneCycleLR(
            self._optimizer, peaks, total, pct_start=0.05, last_epoch=self.steps - 1
        )


def fit(
    network: nn.Module,
    loss: Callable[[Tensor], Tensor],
    sample_count: int,
    schedule: Schedule,
    on_step: Callable[[], None] = lambda: None,
) -> None:
    """Minimises `loss` over random batches of sample indices, then leaves the weights' moving average in place."""
    descent = Descent(network, schedule)
    network.train()
    for _ in range(schedule.steps):
        descent.step(loss(torch.randint(sample_count, (schedule.batch_size,))))
        on_step()
    descent.swap_in_averages()
    network.eval()
