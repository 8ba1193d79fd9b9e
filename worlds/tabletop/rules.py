"""The tabletop as rules: what its skills do when they work."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..simulated import SimulatedWorld, Simulator, facts
from .goals import GOALS
from .scene import CHOICES, ON_THE_TABLE, Scene
from .simulator import Tabletop


class TabletopRules(SimulatedWorld[Scene]):
    name = "tabletop"
    all_goals = GOALS

    def simulator(self, start: Scene | None = None, seed: int = 0) -> Simulator:
        return Tabletop(start, seed)

    def start(self, fields: Mapping[str, Any]) -> Scene:
        return Scene(**facts(fields.get("start", {}), "start", CHOICES))

    def goal(self, goal: Any, start: Scene) -> Callable[[Scene], bool]:
        wanted = facts(goal, "goal", CHOICES | {"cube": (*CHOICES["cube"], ON_THE_TABLE)})
        return lambda scene: scene.meets(wanted)

    def apply(self, state: Scene, skill: int) -> Scene | None:
        goal = self._goals[skill]
        if state.meets({goal.fact: goal.value}):
            return state
        return replace(state, **{goal.fact: goal.value}) if goal.possible(state) else None

    def describe(self, state: Scene) -> str:
        return state.describe()
