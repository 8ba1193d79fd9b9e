"""Chains of skills in a simulated world, each starting where the last one left the arm."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np
import torch

from ..core.features import Observation, stack
from ..skills.skill import Actuator, Ending
from ..worlds.simulated import Aim
from .curricula.curriculum import Curriculum

_CHAIN_LENGTH = 6
_SETTLING_STEPS = 2  # Without them, nothing would show a policy how to come to rest.

Performer = Callable[[Aim, Observation, Actuator, torch.Generator, int], Ending]
"""Tries for a goal from an observation, within a number of steps."""


@dataclass(frozen=True)
class Episode:
    goal: Aim
    observations: list[Observation]
    """From before the first action to after the last."""
    possible: bool
    succeeded: bool
    """The simulator's verdict."""
    believed: bool
    """The performer's own."""
    interrupted: bool

    @property
    def stacked(self) -> dict[str, np.ndarray]:
        return stack(self.observations)


def explore(
    curriculum: Curriculum,
    perform: Performer,
    seed: int,
    impossible_weight: float,
    interruption_rate: float,
    only: Collection[Aim] = (),
    length: int = _CHAIN_LENGTH,
) -> list[Episode]:
    """One chain from a random start. Interruptions and failures are followed by recovery, as they are in a task."""
    world, random, noise = curriculum.world, np.random.default_rng(seed), torch.Generator().manual_seed(seed)
    world.scatter(seed)

    def attempt(goal: Aim, cut_at: int | None = None) -> Episode:
        seen, possible = [world.observe()], goal.possible(world.scene)

        def act(actions: np.ndarray) -> list[Observation]:
            for action in actions:
                world.apply(action)
                seen.append(world.observe())
            return seen[-len(actions) :]

        believed = perform(goal, seen[0], act, noise, cut_at or curriculum.motions[goal].step_limit).finished
        return Episode(goal, seen, possible, goal.succeeded(seen[0], seen[-1]), believed, cut_at is not None)

    episodes = []
    for _ in range(length):
        scene = world.scene
        weights = np.array([curriculum.weight(goal, scene, impossible_weight) for goal in curriculum.goals])
        weights *= [not only or goal in only for goal in curriculum.goals]
        if not weights.any():
            break
        goal = curriculum.goals[random.choice(len(weights), p=weights / weights.sum())]
        limit = curriculum.motions[goal].step_limit
        episodes.append(
            attempt(goal, int(random.integers(4, limit // 2)) if random.uniform() < interruption_rate else None)
        )
        if not episodes[-1].believed:
            episodes.append(attempt(curriculum.recover))
            if not episodes[-1].succeeded:
                break
    return episodes


def noisy_teacher(
    curriculum: Curriculum, goal: Aim, observation: Observation, act: Actuator, random: torch.Generator, limit: int
) -> Ending:
    """Noise pushes the arm off the teacher's path, so that demonstrations also show the way back."""
    scale = 0.3 * torch.rand(1, generator=random)
    finished_for = 0
    for step in range(limit):
        finished_for = finished_for + 1 if goal.finished(observation) else 0
        if finished_for > _SETTLING_STEPS:
            return Ending(True, step)
        action = curriculum.teach(goal, observation)
        (observation,) = act(action + (scale * torch.randn(1, len(action), generator=random)).numpy())
    return Ending(False, limit)


def random_starts(curriculum: Curriculum, seed: int, count: int) -> list[Observation]:
    """Scenes that no skill has tidied. Many lie near the edge of a goal, where a detector needs examples most."""
    starts = []
    for each in np.random.default_rng([seed, 2]).integers(2**40, 2**41, size=count):
        curriculum.world.scatter(int(each))
        starts.append(curriculum.world.observe())
    return starts
