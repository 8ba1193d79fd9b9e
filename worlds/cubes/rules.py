"""The cubes as rules: what their skills do when they work."""

from collections.abc import Callable, Mapping
from typing import Any

from ..simulated import SimulatedWorld, Simulator, facts
from .goals import GOALS
from .scene import COLOURS, CUBES, SPOTS, Layout
from .simulator import Cubes

_CHOICES: dict[str, tuple[str, ...]] = dict.fromkeys(COLOURS, (*SPOTS, *CUBES))


class CubeRules(SimulatedWorld[Layout]):
    name = "cubes"
    all_goals = GOALS

    def simulator(self, start: Layout | None = None, seed: int = 0) -> Simulator:
        return Cubes(start, seed)

    def start(self, fields: Mapping[str, Any]) -> Layout:
        layout = Layout(**facts(fields.get("start", {}), "start", _CHOICES))
        layout.positions()
        return layout

    def goal(self, goal: Any, start: Layout) -> Callable[[Layout], bool]:
        wanted = facts(goal, "goal", _CHOICES)
        return lambda layout: layout.meets(wanted)

    def apply(self, state: Layout, skill: int) -> Layout | None:
        move = self._goals[skill]
        return move.after(state) if move.holds(state) or move.possible(state) else None

    def describe(self, state: Layout) -> str:
        return state.describe()
