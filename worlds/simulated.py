"""A world with physics, whose skills are learned. Evaluation judges by its rules; the planner never sees them."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from ..client import Hardware
from ..core.errors import AffordantError, unknown
from ..core.features import Observation
from ..core.skill_info import SkillInfo
from ..core.text import one_of
from ..core.validation import validated
from .arm import Verdict
from .symbolic import SymbolicWorld


class Aim(Protocol):
    """A skill's text, and the simulator's verdict on it. Only training and benchmarks ask."""

    @property
    def text(self) -> str: ...

    def possible(self, scene: Any) -> bool: ...

    def finished(self, observation: Observation) -> bool:
        """It holds, and the arm is clear."""
        ...

    def succeeded(self, before: Observation, after: Observation) -> bool:
        """Finished, with all else as it was."""
        ...


class AskableAim(Aim, Protocol):
    """That of a skill which a request can ask for, as recovery is not."""

    def undoes(self, other: Any) -> bool:
        """Achieving this ends what `other`, of the same world, achieved."""
        ...


class Simulator(Hardware, Protocol):
    """A robot that moves only when given an action."""

    @property
    def scene(self) -> Any: ...

    def reset(self, start: Any, seed: int) -> None: ...

    def scatter(self, seed: int) -> None:
        """A random start."""

    def start_official(self, task: int, start: Any, seed: int) -> Verdict:
        """One of OGBench's tasks, with its own poses and its own verdict."""
        ...


class SimulatedWorld[State: Hashable](SymbolicWorld[State]):
    start_fields = ("start",)
    all_goals: ClassVar[Sequence[AskableAim]]

    def __init__(self, skills: Sequence[SkillInfo] | None = None) -> None:
        """`skills` are a library's, if they are to be these."""
        goals = {goal.text: goal for goal in self.all_goals}
        self.skills = skills or [SkillInfo((text,), "auto", undoes=self._undone_by(goals[text])) for text in goals]
        for name in {skill.name for skill in self.skills} - goals.keys():
            raise unknown(f"{self.name} skill", name, goals)
        self._goals: list[Any] = [goals[skill.name] for skill in self.skills]

    @abstractmethod
    def simulator(self, start: State | None = None, seed: int = 0) -> Simulator: ...

    def _undone_by(self, goal: AskableAim) -> frozenset[int]:
        return frozenset(place for place, other in enumerate(self.all_goals) if goal.undoes(other))


def facts(content: Any, source: str, choices: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """A case's `start` or `goal`, checked."""
    checked = {}
    for key, value in validated(dict[str, str], content, source).items():
        if (fact := one_of(f"fact of the {source}", key, choices)) in checked:
            raise AffordantError(f"{source}: {fact} is given twice")
        checked[fact] = one_of(f"{fact} in the {source}", value, choices[fact])
    return checked
