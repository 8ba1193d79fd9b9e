"""The tabletop as rules: what its skills do when they work. Evaluation judges by it; the planner never sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...core.errors import unknown
from ...core.files import validated
from ...core.skill_info import SkillInfo
from ..symbolic import SymbolicWorld
from .goals import GOALS
from .scene import CHOICES, ON_THE_TABLE, Scene


class TabletopRules(SymbolicWorld[Scene]):
    name = "tabletop"
    start_fields = ("start",)

    def __init__(self, skills: Sequence[SkillInfo] | None = None) -> None:
        """`skills` are a library's, if they are to be these."""
        goals = {goal.text: goal for goal in GOALS}
        self.skills = skills or [SkillInfo((text,), "auto") for text in goals]
        for name in {skill.name for skill in self.skills} - goals.keys():
            raise unknown("tabletop skill", name, goals)
        self._goals = [goals[skill.name] for skill in self.skills]

    def start(self, fields: Mapping[str, Any]) -> Scene:
        return Scene(**_facts(fields.get("start", {}), "start", CHOICES))

    def goal(self, goal: Any, start: Scene) -> Callable[[Scene], bool]:
        facts = _facts(goal, "goal", CHOICES | {"cube": (*CHOICES["cube"], ON_THE_TABLE)})
        return lambda scene: scene.meets(facts)

    def apply(self, state: Scene, skill: int) -> Scene | None:
        goal = self._goals[skill]
        if state.meets({goal.fact: goal.value}):
            return state
        return replace(state, **{goal.fact: goal.value}) if goal.possible(state) else None

    def describe(self, state: Scene) -> str:
        return state.describe()


def _facts(content: Any, source: str, choices: Mapping[str, Sequence[str]]) -> dict[str, str]:
    facts = validated(dict[str, str], content, source)
    for fact, value in facts.items():
        if fact not in choices:
            raise unknown(f"fact of the {source}", fact, choices)
        if value not in choices[fact]:
            raise unknown(f"{fact} in the {source}", value, choices[fact])
    return facts
