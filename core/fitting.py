"""The one training loop."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch_size: int = 256
    learning_rate: float = 2e-3
    weight_decay: float = 1e-4
    ema_decay: float = 0.998


def fit(
    network: nn.Module,
    loss: Callable[[Tensor], Tensor],
    sample_count: int,
    schedule: Schedule,
    on_step: Callable[[], None] = lambda: None,
) -> None:
    """Minimises `loss` over random batches of sample indices, then leaves the weights' moving average in place."""
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimizer, schedule.learning_rate, schedule.steps + 1, pct_start=0.05)
    averages = [weight.detach().clone() for weight in weights]
    network.train()
    for step in range(schedule.steps):
        optimizer.zero_grad()
        loss(torch.randint(sample_count, (schedule.batch_size,))).backward()
        nn.utils.clip_grad_norm_(weights, 1.0, error_if_nonfinite=True, foreach=True)
        optimizer.step()
        rate.step()
        decay = min(schedule.ema_decay, step / (step + 10))  # Early on, the average must forget the random start.
        for average, weight in zip(averages, weights, strict=True):
            average.lerp_(weight.detach(), 1 - decay)
        on_step()
    for average, weight in zip(averages, weights, strict=True):
        weight.detach().copy_(average)
    network.eval()
