"""A task's hold on its robot: it observes, runs skills and recovers, until it is cancelled."""

import threading
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from .events import Event, Started, Stopped, TaskEnded
from .robot import Affordances, Robot, View


class Motion:
    def __init__(self, robot: Robot, scene: str = "") -> None:
        """`scene` takes the place of the robot's own words."""
        self.robot, self._scene = robot, scene
        self.cancelled = threading.Event()
        self.view = View(Affordances(np.zeros(len(robot.skills)), np.zeros(len(robot.skills))), "", ready=False)
        self.tried: list[int] = []
        self.unverified: list[int] = []
        self.undetected: set[int] = set()
        """Skills whose last try counts as a success, though no detector said so."""

    @property
    def state(self) -> Affordances:
        return self.view.affordances

    def held(self) -> set[int]:
        return {skill for skill in range(len(self.robot.skills)) if self.state.holds(skill)}

    def observe(self) -> None:
        self._check_cancelled()
        view = self.robot.observe()
        self.view = replace(view, scene=self._scene or view.scene)

    def run(self, skill: int, reason: str = "") -> Generator[Event, None, bool]:
        """Returns whether the skill succeeded. The view is fresh afterwards."""
        name = self.robot.skills[skill].name
        yield Started(name, reason)
        self._check_cancelled()
        self.tried.append(skill)
        attempt = self.robot.execute(skill)
        self.unverified += [skill] * (attempt.judged_by == "nothing")
        (self.undetected.add if attempt.succeeded and attempt.judged_by != "detector" else self.undetected.discard)(
            skill
        )
        yield Stopped(name, attempt.succeeded and attempt.judged_by != "nothing", attempt.steps, attempt.judged_by)
        if attempt.steps and not attempt.succeeded and self.view.recoverable:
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
