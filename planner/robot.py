"""All that the planner knows of a robot. Skills are referred to by their place in `Robot.skills`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np


@dataclass(frozen=True)
class SkillInfo:
    texts: tuple[str, ...]
    """Its name, then other ways to say it."""
    enabling: Literal["auto", "ask", "never"]
    side_effect: str
    undoes: frozenset[int]

    @property
    def name(self) -> str:
        return self.texts[0]


@dataclass(frozen=True)
class Affordances:
    """Probabilities, one for each skill, observed or imagined."""

    can: np.ndarray
    achieved: np.ndarray

    def holds(self, skill: int) -> bool:
        return bool(self.achieved[skill] > 0.5)


@dataclass(frozen=True)
class View:
    affordances: Affordances
    scene: str
    ready: bool
    """Whether the arm is where a skill may start."""


@dataclass(frozen=True)
class Attempt:
    succeeded: bool
    steps: int


class Robot(Protocol):
    """Any method may raise `AffordantError`, which ends the task."""

    @property
    def skills(self) -> Sequence[SkillInfo]: ...

    def observe(self) -> View: ...

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        """For each state and skill, the state after that skill has succeeded. Nothing moves."""
        ...

    def execute(self, skill: int) -> Attempt: ...

    def recover(self) -> Attempt: ...

    def stop(self) -> None:
        """Called from another thread: the present motion ends, and no other starts."""
