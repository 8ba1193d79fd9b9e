"""The planner service. It reaches robots through a skill server, like any other client."""

from collections.abc import Iterator
from dataclasses import asdict

import grpc
from affordant.v1 import planner_pb2 as pb
from affordant.v1.planner_pb2_grpc import PlannerServiceServicer

from ..client import SkillClient
from ..planner.events import Event, Result
from ..planner.planner import Planner
from ..planner.task import Task
from .remote_robot import RemoteRobot
from .roster import Roster
from .status import errors_as_status


class PlannerService(PlannerServiceServicer):
    def __init__(self, planner: Planner, skills: SkillClient) -> None:
        self._planner, self._skills = planner, skills
        self._tasks = Roster[Task](grpc.StatusCode.FAILED_PRECONDITION, "already has a task")

    def RunTask(self, request: pb.RunTaskRequest, context: grpc.ServicerContext) -> Iterator[pb.RunTaskResponse]:
        with errors_as_status(context):
            robot = RemoteRobot(self._skills, request.robot_id)
            task = self._planner.task(
                robot, request.request, request.permitted, request.answers, request.can_ask, request.plan_only
            )
            with self._tasks.holding(request.robot_id, task):
                if context.add_callback(task.cancel):  # False if the caller has already gone.
                    yield from map(event_message, task.events())

    def CancelTask(self, request: pb.CancelTaskRequest, context: grpc.ServicerContext) -> pb.CancelTaskResponse:
        if task := self._tasks.get(request.robot_id):
            task.cancel()
        return pb.CancelTaskResponse(cancelled=task is not None)


def event_message(event: Event) -> pb.RunTaskResponse:
    """Events and their messages have the same names and fields."""
    fields = asdict(event)
    if isinstance(event, Result):
        fields["outcome"] = f"OUTCOME_{event.outcome.upper()}"
    message = pb.RunTaskResponse()
    body = getattr(message, type(event).__name__.lower())
    body.CopyFrom(type(body)(**fields))
    return message
