"""Learning success detectors, value functions and effects from labelled rollouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, binary_cross_entropy_with_logits

from ..core.fitting import Schedule, fit
from ..skills.effects import EffectModel
from ..skills.values import RECOVERED, ValueFunctions

_HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Rollout:
    skill: int
    features: np.ndarray
    """The value functions' input at each step, from before the first action to after the last."""
    succeeded: bool


def train_detectors(
    values: ValueFunctions, features: np.ndarray, labels: np.ndarray, schedule: Schedule, on_step: Callable[[], None]
) -> None:
    inputs, targets = torch.from_numpy(features), torch.from_numpy(labels).float()
    values.normalizer.fit(inputs)

    def loss(rows: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(values.detector_logits(inputs[rows]), targets[rows])

    fit(values.detector, loss, len(inputs), schedule, on_step)


def train_critic(
    values: ValueFunctions, rollouts: Sequence[Rollout], schedule: Schedule, on_step: Callable[[], None]
) -> None:
    """Monte Carlo targets from the first part of the rollouts; Platt scaling on the starts of the rest."""
    split = int(len(rollouts) * (1 - _HELD_OUT_SHARE))
    # The planner asks where skills start, and the first few steps of a rollout are more samples of such states.
    logits, outcomes = _critic_samples(values, rollouts[:split], steps=8)
    fit(
        values.critic,
        lambda rows: binary_cross_entropy_with_logits(logits(rows), outcomes[rows]),
        len(outcomes),
        schedule,
        on_step,
    )

    logits, outcomes = _critic_samples(values, rollouts[split:], steps=1)
    values.calibration.copy_(platt_scaling(logits(torch.arange(len(outcomes))).detach(), outcomes))


def _critic_samples(
    values: ValueFunctions, rollouts: Sequence[Rollout], steps: int
) -> tuple[Callable[[Tensor], Tensor], Tensor]:
    """A function from sample numbers to the critic's logit for the skill tried, and how each try ended."""
    samples = [(state, each.skill, each.succeeded) for each in rollouts for state in each.features[:steps]]
    features, skills, outcomes = (torch.from_numpy(np.array(column)) for column in zip(*samples, strict=True))
    detected = values.detector_logits(features).sigmoid().detach()

    def logits(rows: Tensor) -> Tensor:
        return values.critic_logits(features[rows], detected[rows]).gather(1, skills[rows, None])[:, 0]

    return logits, outcomes.float()


def platt_scaling(logits: Tensor, outcomes: Tensor) -> Tensor:
    """The slope and intercept that calibrate `logits`. Platt's softened targets keep both finite on separable data."""
    wins, losses = outcomes.sum(), (1 - outcomes).sum()
    targets = torch.where(outcomes > 0, (wins + 1) / (wins + 2), 1 / (losses + 2))
    line = torch.tensor([0.0, 0.0], requires_grad=True)
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        value = binary_cross_entropy_with_logits(line[0] * logits + line[1], targets)
        value.backward()
        return value

    optimizer.step(loss)
    return line.detach()


def train_effects(
    values: ValueFunctions, rollouts: Sequence[Rollout], schedule: Schedule, on_step: Callable[[], None]
) -> tuple[EffectModel, list[list[int]]]:
    """The effect model, and for each skill the skills that it nearly always undid."""
    successes = [rollout for rollout in rollouts if rollout.succeeded]
    skills = torch.tensor([rollout.skill for rollout in successes])

    @torch.no_grad()
    def states(step: int) -> Tensor:
        can, detected = values(torch.from_numpy(np.stack([rollout.features[step] for rollout in successes])))
        return torch.cat([can, detected[:, :RECOVERED]], dim=1).clamp(0, 1)

    before, after = states(0), states(-1)
    count = before.shape[1] // 2
    effects = EffectModel(count)

    def loss(rows: Tensor) -> Tensor:
        return binary_cross_entropy(effects(before[rows], skills[rows]).clamp(1e-5, 1 - 1e-5), after[rows])

    fit(effects, loss, len(skills), schedule, on_step)

    held, holds = before[:, count:] > 0.5, after[:, count:] > 0.5
    undone = []
    for skill in range(count):
        chances, losses = held[skills == skill].sum(0), (held & ~holds)[skills == skill].sum(0)
        undone.append(torch.nonzero(losses > 0.9 * chances)[:, 0].tolist())
    return effects, undone
