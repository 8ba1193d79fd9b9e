"""A world that is only rules: it needs no simulator or policy, and its affordances are its preconditions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..core.files import digest
from ..core.skill_info import SkillFinder, SkillInfo


class SymbolicWorld[State: Hashable](ABC):
    """States are immutable. A new world is one subclass, and one line in `registry`."""

    name: str
    skills: Sequence[SkillInfo]
    start_fields: tuple[str, ...]
    """The keys of a case that `start` reads."""
    examples: Sequence[Path] = ()
    """Files that always join the prompt's pool."""
    suite: Path | None = None
    """Its own cases, if they are not shipped."""

    @property
    def prompt(self) -> str:
        """The name or path of its usual prompt."""
        return self.name

    @property
    def fingerprint(self) -> str:
        return digest([(skill.texts, skill.enabling) for skill in self.skills])

    @abstractmethod
    def start(self, fields: Mapping[str, Any]) -> State:
        """The state that a case's fields describe. With none, the world's usual one."""

    @abstractmethod
    def goal(self, goal: Any, start: State) -> Callable[[State], bool]:
        """The test that a case's `goal` describes."""

    @abstractmethod
    def apply(self, state: State, skill: int) -> State | None:
        """The state after the skill, or `None` if it cannot run."""

    @abstractmethod
    def describe(self, state: State) -> str:
        """In words, what the robot may observe, and no more."""

    def achieved(self, state: State, skill: int) -> bool:
        """Whether the skill's aim already holds."""
        return self.apply(state, skill) == state

    def belief(self, state: State) -> State:
        """The state as far as the robot knows it. Predictions start here, so they give nothing hidden away."""
        return state

    def same_result(self, expected: State, actual: State) -> bool:
        """Whether two ends are alike in all that a request could be about."""
        return expected == actual

    def ways_on(self, goal: Any, start: State) -> Callable[[State], Iterable[int]]:
        """For each state, the skills that a shortest plan to `goal` might take next. It only saves search."""
        return lambda _: range(len(self.skills))

    def scene_of(self, fields: Mapping[str, Any]) -> str:
        """The start in words, if the fields give one."""
        return self.describe(self.start(fields)) if fields.keys() & set(self.start_fields) else ""

    def index(self, text: str) -> int:
        return self._finder.place(text)

    @cached_property
    def _finder(self) -> SkillFinder:
        return SkillFinder(skill.texts for skill in self.skills)
