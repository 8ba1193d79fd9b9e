"""Learning success detectors and value functions, and calibrating them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ..core.fitting import Schedule, fit
from ..skills.values.functions import ValueFunctions

Targets = Literal["mc", "td"]

START_FRAMES = 8  # The planner asks where skills start, and a rollout's first few frames are more such states.
_TD_LAMBDA, _TD_ROUNDS = 0.8, 3
_FAMILIAR_SHARE, _FAMILIAR_SCORE = 0.95, 0.8


@dataclass(frozen=True)
class Rollout:
    output: int
    features: np.ndarray
    """The value functions' input at each frame, from before the first action to after the last."""
    succeeded: bool


def train_detectors(
    values: ValueFunctions,
    features: Tensor,
    labels: Tensor,
    weights: Tensor,
    schedule: Schedule,
    on_step: Callable[[], None],
) -> None:
    """A label that is not known has no weight."""

    def loss(rows: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(values.detector_logits(features[rows]), labels[rows], weights[rows])

    fit(values.detector, loss, len(features), schedule, on_step)


def train_critic(
    values: ValueFunctions,
    rollouts: Sequence[Rollout],
    targets: Targets,
    schedule: Schedule,
    on_step: Callable[[], None],
) -> None:
    """Monte Carlo: each start learns how its rollout ended. Temporal difference: every frame first learns that, and
    then, in rounds, its λ-return from the critic so far, which lets rollouts that cross share their luck."""
    if targets == "mc":
        rollouts = [replace(each, features=each.features[:START_FRAMES]) for each in rollouts]
    logits, lengths = critic_logits(values, rollouts), [len(each.features) for each in rollouts]
    outcomes = torch.tensor([float(each.succeeded) for each in rollouts]).repeat_interleave(torch.tensor(lengths))
    # Starts are what is asked about, so they get half of the draws however long the rollouts are.
    starts = torch.cat([torch.arange(length) < START_FRAMES for length in lengths]).nonzero()[:, 0]
    draws = torch.cat([torch.arange(len(outcomes)), starts.repeat(len(outcomes) // len(starts) - 1)])

    def loss(rows: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(logits(draws[rows]), outcomes[draws[rows]])

    rounds = 1 + _TD_ROUNDS * (targets == "td")
    for number in range(rounds):
        if number:
            with torch.no_grad():
                estimates = logits(torch.arange(len(outcomes))).sigmoid().split(lengths)
            returns = [
                lambda_returns(own.tolist(), each.succeeded) for own, each in zip(estimates, rollouts, strict=True)
            ]
            outcomes.copy_(torch.tensor([value for each in returns for value in each]))
        fit(values.critic, loss, len(draws), replace(schedule, steps=max(schedule.steps // rounds, 1)), on_step)


def lambda_returns(estimates: Sequence[float], succeeded: bool) -> list[float]:
    """Undiscounted, with the outcome as the only reward, so that a value is a probability of success."""
    returns = [float(succeeded)] * min(len(estimates), 2)
    for following in estimates[-2:0:-1]:
        returns.append((1 - _TD_LAMBDA) * following + _TD_LAMBDA * returns[-1])
    return returns[::-1]


def critic_logits(values: ValueFunctions, rollouts: Sequence[Rollout]) -> Callable[[Tensor], Tensor]:
    """A function from the numbers of the rollouts' frames to the critic's logit for the skill tried."""
    features = torch.from_numpy(np.concatenate([each.features for each in rollouts]))
    outputs = torch.tensor([each.output for each in rollouts for _ in each.features])
    with torch.no_grad():
        detected = values.detector_logits(features).sigmoid()
    return lambda rows: values.critic_logits(features[rows], detected[rows]).gather(1, outputs[rows, None])[:, 0]


def start_logits(values: ValueFunctions, rollouts: Sequence[Rollout]) -> Tensor:
    starts = [replace(each, features=each.features[:1]) for each in rollouts]
    return critic_logits(values, starts)(torch.arange(len(starts))).detach()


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
    if line[0] < 0:  # By chance, on few rollouts. The critic then knows nothing, not the opposite of the truth.
        return torch.stack([torch.tensor(0.0), targets.mean().logit()])
    return line.detach()


def familiarity_scaling(own_logits: Tensor) -> Tensor:
    """Where skills start alike, no classifier can tell them apart, and each is still familiar there. So the scale is
    lifted until nearly all of a skill's own starts score well."""
    lift = torch.tensor(_FAMILIAR_SCORE).logit() - own_logits.quantile(1 - _FAMILIAR_SHARE)
    return torch.stack([torch.tensor(1.0), lift.clamp(min=0)])
