"""A robot that only imagines its skills. A task run on it gives the steps that the real one would take."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.errors import AffordantError
from .robot import Affordances, Attempt, Robot, View


class ImaginedRobot:
    def __init__(self, robot: Robot) -> None:
        self._robot, self.skills = robot, robot.skills
        self._view: View | None = None

    def observe(self) -> View:
        self._view = self._view or self._robot.observe()
        return self._view

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        return self._robot.imagine(transitions)

    def execute(self, skill: int) -> Attempt:
        view = self.observe()
        self._view = replace(view, affordances=self.imagine([(view.affordances, skill)])[0])
        return Attempt(True, 0, "detector" if self.skills[skill].detector else "nothing")

    def recover(self) -> Attempt:
        raise AffordantError("the arm is not where a skill can start, and nothing can be predicted from there")

    def stop(self) -> None:
        """Nothing moves."""
