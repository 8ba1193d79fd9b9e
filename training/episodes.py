"""Chains of tabletop skills, each starting where the last one left the arm."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch

from ..core.features import Observation, stack
from ..skills.skill import Actuator, Ending
from ..worlds.tabletop.goals import GOALS, RECOVER, Goal
from ..worlds.tabletop.scene import HANDLES, IN_THE_DRAWER, Scene
from ..worlds.tabletop.simulator import Tabletop
from ..worlds.tabletop.teacher import teach
from .tabletop_spec import motion

_CHAIN_LENGTH = 6
_SETTLING_STEPS = 2  # Without them, nothing would show a policy how to come to rest.

Performer = Callable[[Goal, Observation, Actuator, torch.Generator, int], Ending]
"""Tries for a goal from an observation, within a number of steps."""


@dataclass(frozen=True)
class Episode:
    goal: Goal
    observations: list[Observation]
    """From before the first action to after the last."""
    succeeded: bool
    """The simulator's verdict."""
    believed: bool
    """The performer's own."""
    interrupted: bool

    @property
    def stacked(self) -> dict[str, np.ndarray]:
        return stack(self.observations)


@cache
def _world() -> Tabletop:
    return Tabletop()


def explore(perform: Performer, seed: int, impossible_weight: float, interruption_rate: float) -> list[Episode]:
    """One chain from a random start. Interruptions and failures are followed by recovery, as they are in a task."""
    world, random, noise = _world(), np.random.default_rng(seed), torch.Generator().manual_seed(seed)
    world.scatter(seed)

    def attempt(goal: Goal, cut_at: int | None = None) -> Episode:
        seen = [world.observe()]

        def act(actions: np.ndarray) -> list[Observation]:
            for action in actions:
                world.apply(action)
                seen.append(world.observe())
            return seen[-len(actions) :]

        believed = perform(goal, seen[0], act, noise, cut_at or motion(goal).step_limit).finished
        return Episode(goal, seen, goal.succeeded(seen[0], seen[-1]), believed, cut_at is not None)

    episodes = []
    for _ in range(_CHAIN_LENGTH):
        goal = _choose_goal(world.scene, random, impossible_weight)
        cut_at = int(random.integers(4, motion(goal).step_limit // 2)) if random.uniform() < interruption_rate else None
        episodes.append(attempt(goal, cut_at))
        if not episodes[-1].believed:
            episodes.append(attempt(RECOVER))
            if not episodes[-1].succeeded:
                break
    return episodes


def _choose_goal(scene: Scene, random: np.random.Generator, impossible_weight: float) -> Goal:
    """Goals with preconditions are seldom possible, so they are favoured when they are."""

    def weight(goal: Goal) -> float:
        if scene.meets({goal.fact: goal.value}):
            return 0.0
        if not goal.possible(scene):
            return impossible_weight
        return 3.0 if goal.fact in HANDLES or goal.value == IN_THE_DRAWER else 1.0

    weights = np.array([weight(goal) for goal in GOALS])
    return GOALS[random.choice(len(GOALS), p=weights / weights.sum())]


def noisy_teacher(goal: Goal, observation: Observation, act: Actuator, random: torch.Generator, limit: int) -> Ending:
    """Noise pushes the arm off the teacher's path, so that demonstrations also show the way back."""
    scale = 0.3 * torch.rand(1, generator=random)
    finished_for = 0
    for step in range(limit):
        finished_for = finished_for + 1 if goal.finished(observation) else 0
        if finished_for > _SETTLING_STEPS:
            return Ending(True, step)
        action = teach(goal, observation)
        (observation,) = act(action + (scale * torch.randn(1, len(action), generator=random)).numpy())
    return Ending(False, limit)


def random_starts(seed: int, count: int) -> list[Observation]:
    """Scenes that no skill has tidied. Many lie near the edge of a goal, where a detector needs examples most."""
    world, starts = _world(), []
    for each in np.random.default_rng([seed, 2]).integers(2**40, 2**41, size=count):
        world.scatter(int(each))
        starts.append(world.observe())
    return starts
