"""Calling the skill service."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import grpc
from affordant.v1 import skills_pb2 as pb
from affordant.v1.skills_pb2_grpc import SkillServiceStub

from ..core.errors import AffordantError
from .connection import CALL_SECONDS, Connection

_STOP_POLL_SECONDS = 0.005


class SkillClient(Connection):
    def __init__(self, address: str) -> None:
        super().__init__(address)
        self._stub: Any = SkillServiceStub(self._channel)

    def list_skills(self) -> pb.ListSkillsResponse:
        with self._plain_errors():
            return self._stub.ListSkills(pb.ListSkillsRequest(), timeout=CALL_SECONDS)

    def affordances(self, robot_id: str) -> pb.GetAffordancesResponse:
        with self._plain_errors():
            return self._stub.GetAffordances(pb.GetAffordancesRequest(robot_id=robot_id), timeout=CALL_SECONDS)

    def predict_effects(self, transitions: Sequence[pb.Transition]) -> Sequence[pb.Affordances]:
        with self._plain_errors():
            return self._stub.PredictEffects(
                pb.PredictEffectsRequest(transitions=transitions), timeout=CALL_SECONDS
            ).after

    def execute(self, robot_id: str, skill: str, stop: threading.Event | None = None) -> pb.ExecuteSkillResponse:
        """Waits for the skill to end. Setting `stop`, or any exception here such as Ctrl-C, cancels it."""
        return self._move(pb.ExecuteSkillRequest(robot_id=robot_id, skill=skill), stop or threading.Event())

    def recover(self, robot_id: str, stop: threading.Event | None = None) -> pb.ExecuteSkillResponse:
        return self._move(pb.ExecuteSkillRequest(robot_id=robot_id, recovery=pb.Recovery()), stop or threading.Event())

    def _move(self, request: pb.ExecuteSkillRequest, stop: threading.Event) -> pb.ExecuteSkillResponse:
        if not stop.is_set():
            call = self._stub.ExecuteSkill.future(request)
            try:
                while not stop.is_set():
                    with suppress(grpc.FutureTimeoutError), self._plain_errors():
                        return call.result(_STOP_POLL_SECONDS)
            finally:
                call.cancel()
        raise AffordantError("the skill was stopped")
