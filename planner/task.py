"""A task: one request to one robot, as a stream of events with exactly one honest ending."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..core.errors import AffordantError, ModelRefusal
from .events import CANCELLED, Event, Observed, Result, TaskEnded
from .imagined_robot import ImaginedRobot
from .language import Reading
from .motion import Motion
from .robot import Robot
from .settings import Settings


class Task(ABC):
    def __init__(self, robot: Robot, read: Callable[[str], Reading], settings: Settings, scene: str = "") -> None:
        """`read` has the request read in a scene. `scene` takes the place of the robot's own words."""
        self._motion, self._read, self._settings = Motion(robot, scene), read, settings
        self._skills = robot.skills
        self._held_at_start: set[int] = set()
        self._intents: list[int] = []
        self.error: AffordantError | None = None
        """Set if the task failed because something broke, such as the connection."""

    def cancel(self) -> None:
        """Safe from any thread."""
        self._motion.cancelled.set()
        self._motion.robot.stop()

    def events(self) -> Iterator[Event]:
        """Runs the task as it is iterated. The last event is its one `Result`."""
        motion, reading = self._motion, None
        try:
            motion.observe()
            self._held_at_start = motion.held()
            yield Observed(motion.view.scene)
            yield from self._run(reading := self._read(motion.view.scene))
            result = Result("done", self._success_message())
        except TaskEnded as ending:
            result = ending.result
        except ModelRefusal as refusal:
            result = Result("failed" if motion.tried else "declined", str(refusal))
        except AffordantError as error:
            self.error, result = error, Result("failed", str(error))
        if motion.cancelled.is_set() and result.outcome != "done":
            result = CANCELLED
        unassessed = [skill for skill in motion.tried if self._skills[skill].affordance == "none"]
        steps, unverified, unassessed = (
            tuple(self._skills[skill].name for skill in skills)
            for skills in (motion.tried, motion.unverified, unassessed)
        )
        result = replace(result, scored_by=reading.scored_by if reading else "")
        yield replace(
            result, steps=steps, side_effects=self._side_effects(), unverified=unverified, unassessed=unassessed
        )

    @abstractmethod
    def _run(self, reading: Reading) -> Iterator[Event]:
        """Returns when the request is done, and raises `TaskEnded` for any other ending."""

    def _success_message(self) -> str:
        if isinstance(self._motion.robot, ImaginedRobot):
            return "These steps are a prediction. Nothing moved."
        if self._motion.unverified:
            return "Every step of the plan has run, but the result is unverified."
        return "Every step of the plan is done." if self._motion.tried else "Nothing needed to move."

    def _side_effects(self) -> tuple[str, ...]:
        """What holds now, did not at the start, and was not asked for."""
        unasked = self._motion.held() - self._held_at_start - set(self._intents)
        return tuple(filter(None, (self._skills[skill].side_effect for skill in sorted(unasked))))
