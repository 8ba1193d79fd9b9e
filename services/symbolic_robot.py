"""A symbolic world, as the planner sees it."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..planner.robot import Affordances, Attempt, View
from ..worlds.symbolic import SymbolicWorld


class SymbolicRobot:
    """It observes the true preconditions, and imagines from what it believes."""

    def __init__(self, world: SymbolicWorld[Any], start: Hashable) -> None:
        self._world, self.state, self.skills = world, start, world.skills
        self._imagined = lru_cache(maxsize=2**13)(lambda belief: self._affordances(belief, belief))

    def observe(self) -> View:
        affordances = self._affordances(self.state, self._world.belief(self.state))
        return View(affordances, self._world.describe(self.state), ready=True)

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        afters = [self._world.apply(before.belief, skill) for before, skill in transitions]
        return [
            before if after is None else self._imagined(after)
            for (before, _), after in zip(transitions, afters, strict=True)
        ]

    def execute(self, skill: int) -> Attempt:
        if (after := self._world.apply(self.state, skill)) is not None:
            self.state = after
        return Attempt(after is not None, 0, "detector" if self.skills[skill].detector else "nothing")

    def recover(self) -> Attempt:
        return Attempt(True, 0)

    def stop(self) -> None:
        """Its skills take no time."""

    def _affordances(self, state: Hashable, belief: Hashable) -> Affordances:
        skills = range(len(self.skills))
        can = np.array([self._world.apply(state, skill) is not None for skill in skills], dtype=float)
        return Affordances(can, np.array([self._world.achieved(state, skill) for skill in skills], dtype=float), belief)
