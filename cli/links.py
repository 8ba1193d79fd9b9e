"""A robot with a planner: what a session in the terminal talks to."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from affordant.v1 import planner_pb2 as pb

from ..client import Controller, PlannerClient

if TYPE_CHECKING:  # `run --server` does without torch.
    from ..planner.planner import Planner
    from ..planner.robot import Robot
    from ..planner.task import Task


class Link(Protocol):
    def events(self, request: str, **options: Any) -> Iterator[pb.RunTaskResponse]:
        """`options` are those of `PlannerClient.events`."""
        ...

    def stop(self) -> None: ...


class RemoteLink:
    def __init__(self, planner: PlannerClient, robot_id: str, controller: Controller | None = None) -> None:
        """`controller` is the robot's, if it runs in this process."""
        self._planner, self._robot_id, self._controller = planner, robot_id, controller

    def events(self, request: str, **options: Any) -> Iterator[pb.RunTaskResponse]:
        return self._planner.events(self._robot_id, request, **options)

    def stop(self) -> None:
        if self._controller:
            self._controller.halt()
        self._planner.cancel(self._robot_id)


class LocalLink:
    """For a symbolic world, which has no policies to serve."""

    def __init__(self, planner: "Planner", robot: "Robot") -> None:
        self._planner, self._robot = planner, robot
        self._task: Task | None = None

    def events(self, request: str, **options: Any) -> Iterator[pb.RunTaskResponse]:
        from ..services.task_run import event_message

        self._task = self._planner.task(self._robot, request, **options)
        return map(event_message, self._task.events())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
