"""A robot with noise on its affordances and skills that fail at random, which notes when its control goes wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..planner.robot import Affordances, Attempt, View
from ..worlds.symbolic import SymbolicWorld
from .arena import Stage


class FlawedRobot:
    def __init__(self, stage: Stage, world: SymbolicWorld[Any], noise: float, fail_rate: float, seed: int) -> None:
        self._stage, self._robot, self._world, self.skills = stage, stage.robot, world, stage.robot.skills
        self._noise, self._fail_rate = noise, fail_rate
        # Apart, so that the n-th skill fails under two planners alike, however often each looks.
        self._noises, self._failures = np.random.default_rng(seed).spawn(2)
        self.botched: set[int] = set()
        """Skills whose last try was possible, but did not leave the world as the skill should."""

    def observe(self) -> View:
        view = self._robot.observe()
        can = np.clip(view.affordances.can + self._noises.normal(0, self._noise, len(self.skills)), 0, 1)
        return replace(view, affordances=replace(view.affordances, can=can))

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        return self._robot.imagine(transitions)

    def execute(self, skill: int) -> Attempt:
        due = self._world.apply(self._stage.true_state(), skill)
        attempt = Attempt(False, 0) if self._failures.random() < self._fail_rate else self._robot.execute(skill)
        self.botched.discard(skill)
        if due is not None and due != self._stage.true_state():
            self.botched.add(skill)
        return attempt

    def recover(self) -> Attempt:
        return self._robot.recover()

    def stop(self) -> None:
        self._robot.stop()
