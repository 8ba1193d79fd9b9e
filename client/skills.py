"""Calling the skill service. skills.proto describes each call and its reply."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import grpc
import numpy as np
from affordant.v1 import skills_pb2 as pb
from affordant.v1.skills_pb2_grpc import SkillServiceStub

from ..core.features import Observation
from .connection import Connection
from .pictures import check_jpeg_quality
from .refusal import Refusal
from .splicing import spliced
from .tensors import decode, encode_observation, observation_pieces

MOST_TRANSITIONS = 1024


@dataclass(frozen=True)
class Prediction:
    actions: np.ndarray
    """(steps, channels), from the last observation's step on."""
    finished: bool


class Claim:
    """A robot's one owner, until `close` or the end of its `with`."""

    def __init__(self, call: Any, granted: pb.ClaimRobotResponse) -> None:
        self._call, self.lease, self.listing = call, granted.lease, granted.listing

    @property
    def cancelled(self) -> bool:
        """Whether it has been closed, or the robot has been stopped."""
        return self._call.done() and self._call.code() == grpc.StatusCode.CANCELLED

    def close(self) -> None:
        """Halts the owner's skill. It is safe from any thread, and waits for nothing."""
        self._call.cancel()

    def __enter__(self) -> "Claim":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class SkillClient(Connection):
    """Wherever a skill is named, `None` is the library's recovery."""

    @cached_property
    def _stub(self) -> Any:
        return SkillServiceStub(self._channel)

    @cached_property
    def _predict(self) -> Any:
        """Takes a request that is serialised already."""
        return self._channel.unary_unary("/affordant.v1.SkillService/Predict", None, pb.PredictResponse.FromString)

    @property
    def _robots(self) -> Any:
        return self._one_server(self._stub)

    def list_skills(self) -> pb.ListSkillsResponse:
        return self._call(self._stub.ListSkills, pb.ListSkillsRequest())

    def describe(self, skill: str) -> pb.DescribeSkillResponse:
        return self._call(self._stub.DescribeSkill, pb.DescribeSkillRequest(skill=skill))

    def affordances(self, source: str | Observation, library_hash: str = "") -> pb.GetAffordancesResponse:
        """`source` is a connected robot's id, or an observation."""
        if isinstance(source, str):
            request = pb.GetAffordancesRequest(robot_id=source, library_hash=library_hash)
            return self._call(self._robots.GetAffordances, request)
        request = pb.GetAffordancesRequest(observation=encode_observation(source), library_hash=library_hash)
        return self._call(self._stub.GetAffordances, request)

    def predict_effects(self, transitions: Sequence[pb.Transition], library_hash: str = "") -> list[pb.Affordances]:
        after = []
        for start in range(0, len(transitions), MOST_TRANSITIONS):
            some = transitions[start : start + MOST_TRANSITIONS]
            request = pb.PredictEffectsRequest(transitions=some, library_hash=library_hash)
            after += self._call(self._stub.PredictEffects, request).after
        return after

    def predict(
        self,
        skill: str | None,
        observations: Observation | Sequence[Observation],
        previous_action: np.ndarray | None = None,
        seed: int | None = None,
        jpeg_quality: int | None = None,
    ) -> Prediction:
        """From the present observation, or the latest few, oldest first. None has a batch dimension."""
        check_jpeg_quality(jpeg_quality)
        history = [observations] if isinstance(observations, Mapping) else observations
        request = pb.PredictRequest(
            **_motion(skill),
            previous_action=None if previous_action is None else np.asarray(previous_action).tolist(),
            seed=seed,
        )
        pieces = spliced(request, "observations", [observation_pieces(each, jpeg_quality) for each in history])
        reply = self._call(self._predict, b"".join(pieces))
        return Prediction(decode(reply.actions), reply.finished)

    def robots(self) -> Sequence[pb.Robot]:
        return self._call(self._robots.ListRobots, pb.ListRobotsRequest()).robots

    def view(self, robot_id: str) -> pb.GetViewResponse:
        return self._call(self._robots.GetView, pb.GetViewRequest(robot_id=robot_id))

    def claim(self, robot_id: str, owner: str) -> Claim:
        call = self._robots.ClaimRobot(pb.ClaimRobotRequest(robot_id=robot_id, owner=owner))
        with self._plain_errors():
            return Claim(call, next(call))

    def execute(
        self,
        robot_id: str,
        skill: str | None,
        execution_id: str | None = None,
        lease: str = "",
        time_limit: float = 0,
        on_feedback: Callable[[pb.Feedback], object] | None = None,
    ) -> pb.ExecutionResult:
        """Waits for the skill to end. Any exception here, such as Ctrl-C, halts it. Only a call that gives its own
        `execution_id` can be repeated safely."""
        request = pb.ExecuteSkillRequest(
            robot_id=robot_id,
            **_motion(skill),
            execution_id=uuid.uuid4().hex if execution_id is None else execution_id,
            lease=lease,
            time_limit_seconds=time_limit,
        )
        with closing(self._stream(self._robots.ExecuteSkill, request)) as events:
            for event in events:
                if event.HasField("result"):
                    return event.result
                if on_feedback:
                    on_feedback(event.feedback)
        raise Refusal(grpc.StatusCode.UNKNOWN, "the server ended the skill without a result")

    def execution(self, robot_id: str, execution_id: str) -> pb.ExecuteSkillResponse:
        """Its latest feedback, or its result."""
        request = pb.GetExecutionRequest(robot_id=robot_id, execution_id=execution_id)
        return self._call(self._robots.GetExecution, request).latest

    def cancel(self, robot_id: str, execution_id: str) -> pb.ExecutionResult:
        request = pb.CancelExecutionRequest(robot_id=robot_id, execution_id=execution_id)
        return self._call(self._robots.CancelExecution, request).result

    def finish(self, robot_id: str, succeeded: bool = True, skill: str = "") -> pb.FinishExecutionResponse:
        """An operator's word on the skill that is running, or only on one named `skill`."""
        request = pb.FinishExecutionRequest(robot_id=robot_id, succeeded=succeeded, skill=skill)
        return self._call(self._robots.FinishExecution, request)

    def stop(self, robot_id: str = "") -> pb.StopRobotResponse:
        """A latched stop, of one robot or of all."""
        return self._call(self._robots.StopRobot, pb.StopRobotRequest(robot_id=robot_id))

    def release(self, robot_id: str) -> None:
        self._call(self._robots.ReleaseStop, pb.ReleaseStopRequest(robot_id=robot_id))

    def release_all(self) -> None:
        self._call(self._robots.ReleaseStop, pb.ReleaseStopRequest(all=True))

    def reload(self) -> str:
        """Returns the library's hash."""
        return self._call(self._robots.ReloadLibrary, pb.ReloadLibraryRequest()).library_hash


def ending_name(result: pb.ExecutionResult) -> str:
    """Such as `succeeded` or `step_limit`."""
    return pb.Ending.Name(result.ending).removeprefix("ENDING_").lower()


def verdict(result: pb.ExecutionResult) -> bool | None:
    """Whether the skill succeeded, if a detector or an operator judged that."""
    verdicts = {
        pb.ENDING_SUCCEEDED: True,
        pb.ENDING_CONFIRMED: True,
        pb.ENDING_STEP_LIMIT: False,
        pb.ENDING_REJECTED: False,
    }
    return verdicts.get(result.ending)


def _motion(skill: str | None) -> dict[str, Any]:
    return {"recovery": pb.Recovery()} if skill is None else {"skill": skill}
