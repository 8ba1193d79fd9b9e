"""A task's hold on its robot: it observes, runs skills and recovers, until it is cancelled."""

import threading
from collections.abc import Generator, Iterator

import numpy as np

from .events import Event, Started, Stopped, TaskEnded
from .robot import Affordances, Robot, View


class Motion:
    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self.cancelled = threading.Event()
        self.view = View(Affordances(np.zeros(len(robot.skills)), np.zeros(len(robot.skills))), "", ready=False)
        self.tried: list[int] = []

    @property
    def state(self) -> Affordances:
        return self.view.affordances

    def held(self) -> set[int]:
        return {skill for skill in range(len(self.robot.skills)) if self.state.holds(skill)}

    def observe(self) -> None:
        self._check_cancelled()
        self.view = self.robot.observe()

    def run(self, skill: int, reason: str = "") -> Generator[Event, None, bool]:
        """Returns whether the skill succeeded. The view is fresh afterwards."""
        name = self.robot.skills[skill].name
        yield Started(name, reason)
        self._check_cancelled()
        self.tried.append(skill)
        attempt = self.robot.execute(skill)
        yield Stopped(name, attempt.succeeded, attempt.steps)
        if attempt.steps and not attempt.succeeded:
            yield from self._recover("a stalled arm would only stall again")
        else:
            self.observe()
        return attempt.succeeded

    def get_ready(self) -> Iterator[Event]:
        if not self.view.ready:
            yield from self._recover("it is not where a skill can start")

    def _recover(self, reason: str) -> Iterator[Event]:
        yield Started("", reason)
        self._check_cancelled()
        attempt = self.robot.recover()
        yield Stopped("", attempt.succeeded, attempt.steps)
        self.observe()
        if not self.view.ready:
            raise TaskEnded("failed", "The arm is stuck, and recovery did not free it.")

    def _check_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise TaskEnded("cancelled", "")
