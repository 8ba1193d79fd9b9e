"""Calling the planner service. planner.proto describes each call and its reply."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

from affordant.v1 import planner_pb2 as pb
from affordant.v1.planner_pb2_grpc import PlannerServiceStub

from ..core.errors import AffordantError
from .connection import Connection, as_fields

_RANKING_SECONDS = 300

Events = Generator[pb.RunTaskResponse, None, None]
"""The last is the result. Closing the iterator before that stops the robot."""


class PlannerClient(Connection):
    @cached_property
    def _stub(self) -> Any:
        return PlannerServiceStub(self._channel)

    def events(
        self,
        robot_id: str,
        request: str,
        permitted: Sequence[str] = (),
        answers: Sequence[str] = (),
        can_ask: bool = False,
        plan_only: bool = False,
        task_id: str = "",
        scene: str = "",
        standalone: bool = False,
    ) -> Events:
        """Runs a task. Only a call that gives its own `task_id` can be repeated safely."""
        message = pb.RunTaskRequest(
            robot_id=robot_id,
            request=request,
            permitted=permitted,
            answers=answers,
            can_ask=can_ask,
            plan_only=plan_only,
            task_id=task_id,
            scene=scene,
            standalone=standalone,
        )
        return self._stream(self._one_server(self._stub).RunTask, message)

    def run(self, robot_id: str, request: str, permitted: Sequence[str] = (), **options: Any) -> pb.Result:
        """`options` are those of `events`."""
        *_, last = self.events(robot_id, request, permitted, **options)
        return last.result

    def answer_events(self, robot_id: str, task_id: str, answer: str | bool) -> Events:
        """Goes on with a task that asked. `answer` is one of its choices, or whether its permission is given."""
        given: dict[str, Any] = {"choice" if isinstance(answer, str) else "permit": answer}
        message = pb.AnswerQuestionRequest(robot_id=robot_id, task_id=task_id, **given)
        with closing(self._stream(self._one_server(self._stub).AnswerQuestion, message)) as replies:
            for reply in replies:
                yield reply.event

    def answer(self, robot_id: str, task_id: str, answer: str | bool) -> pb.Result:
        *_, last = self.answer_events(robot_id, task_id, answer)
        return last.result

    def cancel(self, robot_id: str, task_id: str = "") -> bool:
        """Whether the robot had a task to stop."""
        request = pb.CancelTaskRequest(robot_id=robot_id, task_id=task_id)
        return self._call(self._one_server(self._stub).CancelTask, request).cancelled

    def rank(
        self, request: str, options: Mapping[str, float] | Sequence[str], steps: Sequence[str] = (), scene: str = ""
    ) -> Sequence[pb.RankedOption]:
        """`options` are texts, or each text's probability of success."""
        if isinstance(options, str) or isinstance(steps, str):
            raise AffordantError("options and steps must be lists of texts, not one text")
        given = [pb.Option(text=text, can=options[text] if isinstance(options, Mapping) else None) for text in options]
        message = pb.RankOptionsRequest(request=request, options=given, steps=steps, scene=scene)
        return self._call(self._stub.RankOptions, message, _RANKING_SECONDS).options

    def runs(self, before: int = 0) -> Sequence[pb.Run]:
        """A page of the latest, or of those before an id."""
        return self._call(self._one_server(self._stub).ListRuns, pb.ListRunsRequest(before=before)).runs

    def past_run(self, run_id: int) -> pb.Run:
        return self._call(self._one_server(self._stub).GetRun, pb.GetRunRequest(id=run_id)).run

    def mark_run(self, run_id: int, good: bool = True) -> None:
        self._call(self._one_server(self._stub).MarkRun, pb.MarkRunRequest(id=run_id, good=good))

    def delete_run(self, run_id: int) -> None:
        self._call(self._one_server(self._stub).DeleteRun, pb.DeleteRunRequest(id=run_id))


def event_fields(message: pb.RunTaskResponse) -> dict[str, Any]:
    """As plain data, with its kind under `event`."""
    kind = message.WhichOneof("event")
    outcome = {"outcome": outcome_name(message.result)} if kind == "result" else {}
    return {"event": kind, **as_fields(getattr(message, kind or "")), **outcome}


def outcome_name(result: pb.Result) -> str:
    """One of `done`, `declined`, `needs_answer`, `failed` and `cancelled`."""
    return pb.Outcome.Name(result.outcome).removeprefix("OUTCOME_").lower()
