"""Calling the planner service."""

from collections.abc import Iterator, Sequence
from typing import Any

from affordant.v1 import planner_pb2 as pb
from affordant.v1.planner_pb2_grpc import PlannerServiceStub

from .connection import CALL_SECONDS, Connection


class PlannerClient(Connection):
    def __init__(self, address: str) -> None:
        super().__init__(address)
        self._stub: Any = PlannerServiceStub(self._channel)

    def events(
        self,
        robot_id: str,
        request: str,
        permitted: Sequence[str] = (),
        answers: Sequence[str] = (),
        can_ask: bool = False,
        plan_only: bool = False,
    ) -> Iterator[pb.RunTaskResponse]:
        """Runs a task. The last event is its result; closing the iterator before that stops the robot."""
        call = self._stub.RunTask(
            pb.RunTaskRequest(
                robot_id=robot_id,
                request=request,
                permitted=permitted,
                answers=answers,
                can_ask=can_ask,
                plan_only=plan_only,
            )
        )
        try:
            with self._plain_errors():
                yield from call
        finally:
            call.cancel()

    def run(self, robot_id: str, request: str, permitted: Sequence[str] = (), **options: Any) -> pb.Result:
        """`options` are those of `events`."""
        *_, last = self.events(robot_id, request, permitted, **options)
        return last.result

    def cancel(self, robot_id: str) -> bool:
        """Whether the robot had a task to stop."""
        with self._plain_errors():
            return self._stub.CancelTask(pb.CancelTaskRequest(robot_id=robot_id), timeout=CALL_SECONDS).cancelled


def outcome_name(result: pb.Result) -> str:
    """One of `done`, `declined`, `needs_answer`, `failed` and `cancelled`."""
    return pb.Outcome.Name(result.outcome).removeprefix("OUTCOME_").lower()
