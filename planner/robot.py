"""All that the planner knows of a robot. Skills are referred to by their place in `Robot.skills`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from ..core.skill_info import SkillInfo

Judgement = Literal["detector", "operator", "nothing"]


@dataclass(frozen=True)
class Affordances:
    """Probabilities, one for each skill, observed or imagined."""

    can: np.ndarray
    achieved: np.ndarray
    belief: Hashable = None
    """Whatever else the robot needs in order to imagine on from here. The planner only compares it."""

    def holds(self, skill: int) -> bool:
        return bool(self.achieved[skill] > 0.5)

    def situation(self) -> Hashable:
        """Equal for two states that the robot cannot tell apart."""
        return np.packbits([self.can > 0.5, self.achieved > 0.5]).tobytes() if self.belief is None else self.belief


@dataclass(frozen=True)
class View:
    affordances: Affordances
    scene: str
    ready: bool
    """Whether the arm is where a skill may start."""
    recoverable: bool = True
    """Whether there is a recovery to run."""


@dataclass(frozen=True)
class Attempt:
    succeeded: bool
    steps: int
    """The number of actions applied. A failure after none leaves nothing to recover from."""
    judged_by: Judgement = "detector"
    """With "nothing", it ran its course, and a plan goes on as if it had succeeded."""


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
