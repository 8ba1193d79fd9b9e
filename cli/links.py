"""A robot with a planner: what a session in the terminal talks to."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from affordant.v1 import planner_pb2 as pb

from ..client import Controller, PlannerClient

if TYPE_CHECKING:  # `run --server` does without torch.
    from ..planner.planner import Planner
    from ..planner.robot import Robot
    from ..planner.task import Task
    from ..services.memory import Memory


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

    def __init__(self, planner: Planner, robot: Robot, world: str, memory: Memory) -> None:
        self._planner, self._robot, self._world, self._memory = planner, robot, world, memory
        self._task: Task | None = None

    def events(self, request: str, **options: Any) -> Iterator[pb.RunTaskResponse]:
        from ..services.memory import Trace
        from ..services.task_run import event_message

        trace = Trace(asked := pb.RunTaskRequest(robot_id=self._world, request=request, **options))
        trace.begin(self._world)
        self._task = self._memory.task(self._planner, self._robot, self._world, asked, asked.scene)
        for event in map(event_message, self._task.events()):
            trace.add(event)
            yield event
        self._memory.keep(trace.run)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
