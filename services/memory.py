"""What a planner knows of earlier tasks: each robot's last one, and the runs that are kept."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime

import grpc
from affordant.v1 import planner_pb2 as pb

from ..client.refusal import Refusal
from ..core.errors import AffordantError
from ..planner.examples import Example
from ..planner.planner import Planner
from ..planner.robot import Robot
from ..planner.task import Task
from .logs import log
from .runs import Runs, as_example

FOLLOW_UP_SECONDS = 600
_MOST_NUMBERS = 500_000  # Of states in one run, so that it fits in a message.


class Trace:
    """A run in the making."""

    def __init__(self, request: pb.RunTaskRequest) -> None:
        self.run = pb.Run(request=request, started=datetime.now(UTC).isoformat(timespec="seconds"))
        self._began, self._numbers = time.monotonic(), 0

    def begin(self, library: str, state_channels: Sequence[str] = ()) -> None:
        self.run.library, self.run.state_channels[:] = library, state_channels

    def add(self, event: pb.RunTaskResponse) -> None:
        run = self.run
        run.moments.add(seconds=time.monotonic() - self._began, event=event)
        if event.HasField("observed"):
            run.scene = event.observed.scene
        elif event.HasField("planned") and not run.HasField("planned"):
            run.planned.CopyFrom(event.planned)
        elif event.HasField("result"):
            run.result.CopyFrom(event.result)

    def add_state(self, state: Sequence[float]) -> None:
        self._numbers += len(state)
        if state and self._numbers <= _MOST_NUMBERS:
            self.run.moments.add(seconds=time.monotonic() - self._began, state=state)


class Memory:
    def __init__(self, runs: Runs | None) -> None:
        self._runs, self._turns = runs, dict[str, tuple[float, Sequence[str]]]()
        self._clerk = ThreadPoolExecutor(1, "runs")  # No robot waits for a disk, and a read follows every write.

    def task(self, planner: Planner, robot: Robot, library: str, request: pb.RunTaskRequest, scene: str) -> Task:
        good = self.ask(lambda runs: runs.good(library)).result() if self._runs else []
        until, turn = self._turns.get(request.robot_id, (0, ()))
        return planner.task(
            robot,
            request.request,
            request.permitted,
            request.answers,
            request.can_ask,
            request.plan_only,
            scene=scene,
            earlier=turn if time.monotonic() < until and not request.standalone else (),
            good=[Example(**as_example(run)) for run in good],
        )

    def keep(self, run: pb.Run) -> None:
        """A question leaves the last turn as it is, since its answer brings the same request again."""
        if not run.request.plan_only and run.result.outcome != pb.OUTCOME_NEEDS_ANSWER:
            robot_id, now = run.request.robot_id, time.monotonic()
            turns = {name: each for name, each in self._turns.items() if each[0] > now}
            self._turns = turns | {robot_id: (now + FOLLOW_UP_SECONDS, tuple(run.planned.intents))}
        if self._runs:
            self._clerk.submit(self._store, self._runs, pb.Run.FromString(run.SerializeToString()))

    def ask[Answer](self, question: Callable[[Runs], Answer]) -> Future[Answer]:
        if not self._runs:
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, "this planner keeps no runs")
        return self._clerk.submit(question, self._runs)

    def close(self) -> None:
        self._clerk.shutdown()

    @staticmethod
    def _store(runs: Runs, run: pb.Run) -> None:
        try:
            runs.add(run)
        except AffordantError as error:
            log("run not kept", logging.ERROR, reason=str(error))
