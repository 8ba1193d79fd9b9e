"""One task of the planner service. It thinks in a thread, and a cancel does not wait for that."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace

import grpc
from affordant.v1 import planner_pb2 as pb
from affordant.v1.skills_pb2 import Feedback

from ..client import SkillClient
from ..client.refusal import Refusal
from ..core.errors import AffordantError
from ..planner.events import CANCELLED, Event, Result, Started
from ..planner.planner import Planner
from ..planner.task import Task
from . import metrics
from .calls import LONGEST_NAME
from .ledger import Record
from .logs import log
from .memory import Memory, Trace
from .remote_robot import RemoteRobot

TaskRecord = Record[pb.RunTaskRequest, pb.RunTaskResponse]
Describe = Callable[[Sequence[bytes]], str]
"""From a robot's pictures, as JPEG, to the scene in words."""


def event_message(event: Event, task_id: str = "") -> pb.RunTaskResponse:
    """Events and their messages have the same names and fields."""
    fields = asdict(event)
    if isinstance(event, Result):
        fields |= {"outcome": f"OUTCOME_{event.outcome.upper()}", "task_id": task_id}
    message = pb.RunTaskResponse()
    body = getattr(message, type(event).__name__.lower())
    body.CopyFrom(type(body)(**fields))
    return message


class TaskRun:
    def __init__(self, request: pb.RunTaskRequest, memory: Memory) -> None:
        self._memory, self._trace = memory, Trace(request)
        self.request, self.record = request, TaskRecord(request, keeps_all=True)
        self._loop = asyncio.get_running_loop()
        self._robot: RemoteRobot | None = None
        self._task: Task | None = None
        self._interruption: Result | None = None
        self._moved = False

    def interrupt(self, result: Result = CANCELLED) -> None:
        """On the event loop. Each side sets its own flag before it reads the other's, so one of them sees both."""
        self._interruption = self._interruption or result
        if task := self._task:
            task.cancel()
        elif robot := self._robot:
            robot.stop()
        if not self._moved:  # Then nothing will, and there is no need to wait for the language model.
            self._publish(self._interruption)

    def conclude(self, work: asyncio.Future[Result]) -> bool:
        """On the event loop, once `work` is over. False if the task never began, so that its id is free again."""
        if (error := work.exception()) is None:
            self._publish(work.result())
        if error is None or self.record.ended:
            return True
        if not isinstance(error, AffordantError):
            log("failed", logging.ERROR, error, task=self.request.task_id)
            error = Refusal(grpc.StatusCode.INTERNAL, "the planner failed; its log has the cause")
        self.record.fail(error)
        return self._moved

    def work(
        self, skills: SkillClient, planner_for: Callable[[RemoteRobot], Planner], describe: Describe | None
    ) -> Result:
        """In a thread."""
        request, owner = self.request, f"the task {self.request.task_id}"[:LONGEST_NAME]
        with ExitStack() as stack:
            claim = None if request.plan_only else stack.enter_context(skills.claim(request.robot_id, owner))
            self._robot = robot = RemoteRobot(skills, request.robot_id, claim, self._on_feedback)
            self._loop.call_soon_threadsafe(self._trace.begin, robot.listing.library, robot.listing.state_channels)
            if self._interruption:
                return self._interruption
            scene = request.scene
            if describe and not scene:
                scene = describe([picture.data for picture in skills.view(request.robot_id).pictures])
            self._task = task = self._memory.task(planner_for(robot), robot, robot.listing.library, request, scene)
            if self._interruption:
                return self._interruption
            for event in task.events():
                if isinstance(event, Result):
                    return event
                self._moved |= isinstance(event, Started) and not request.plan_only
                self._loop.call_soon_threadsafe(self._add, event_message(event))
        raise AssertionError("a task ends with its result")

    def _on_feedback(self, feedback: Feedback) -> None:
        self._loop.call_soon_threadsafe(self._trace.add_state, feedback.state)

    def _add(self, event: pb.RunTaskResponse) -> None:
        if not self.record.ended:
            self._trace.add(event)
            if event.HasField("result"):
                self._memory.keep(self._trace.run)
            self.record.add(event, last=event.HasField("result"))

    def _publish(self, result: Result) -> None:
        if self.record.ended:
            return
        if self._interruption and result.outcome == "cancelled":
            result = replace(result, outcome=self._interruption.outcome, message=self._interruption.message)
        request = self.request
        metrics.tasks.labels(result.outcome).inc()
        log("task ended", robot=request.robot_id, task=request.task_id, outcome=result.outcome, steps=result.steps)
        self._add(event_message(result, request.task_id))
