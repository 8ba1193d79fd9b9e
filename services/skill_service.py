"""The skill service. Of a robot it sees observations only."""

from collections.abc import Iterator

import grpc
import numpy as np
from affordant.v1 import skills_pb2 as pb
from affordant.v1.skills_pb2_grpc import SkillServiceServicer

from ..client.tensors import encode_channels
from ..core.errors import AffordantError
from ..core.features import Observation, stack
from ..skills.library import Library
from .robot_link import RobotLink
from .roster import Roster
from .status import Refusal, errors_as_status


class SkillService(SkillServiceServicer):
    def __init__(self, library: Library) -> None:
        self._library = library
        self._links = Roster[RobotLink](grpc.StatusCode.ALREADY_EXISTS, "is already connected")
        self._moving = Roster[None](grpc.StatusCode.FAILED_PRECONDITION, "is running another skill")

    def ListSkills(self, request: pb.ListSkillsRequest, context: grpc.ServicerContext) -> pb.ListSkillsResponse:
        return self.listing()

    def listing(self) -> pb.ListSkillsResponse:
        manifest = self._library.manifest
        skills = [
            pb.Skill(
                texts=entry.texts,
                enabling=f"ENABLING_{entry.enabling.upper()}",
                side_effect=entry.side_effect,
                undoes=entry.undoes,
            )
            for entry in manifest.skills
        ]
        return pb.ListSkillsResponse(library=manifest.name, skills=skills, features=encode_channels(manifest.channels))

    def GetAffordances(
        self, request: pb.GetAffordancesRequest, context: grpc.ServicerContext
    ) -> pb.GetAffordancesResponse:
        with errors_as_status(context):
            observation, scene = self._link(request.robot_id).observe()
            seen = self._library.assess(stack([observation]))
            affordances = pb.Affordances(can=seen.can[0].tolist(), achieved=seen.achieved[0].tolist())
            return pb.GetAffordancesResponse(affordances=affordances, ready=bool(seen.ready[0] > 0.5), scene=scene)

    def PredictEffects(
        self, request: pb.PredictEffectsRequest, context: grpc.ServicerContext
    ) -> pb.PredictEffectsResponse:
        with errors_as_status(context):
            count = len(self._library.skills)
            states = [(transition.before.can, transition.before.achieved) for transition in request.transitions]
            if any(len(part) != count for state in states for part in state):
                raise AffordantError(f"`can` and `achieved` must each hold {count} numbers")
            before = np.array(states).reshape(-1, 2, count)
            skills = [self._library.index(transition.skill) for transition in request.transitions]
            can, achieved = self._library.predict_effects(before[:, 0], before[:, 1], skills)
            rows = zip(can.tolist(), achieved.tolist(), strict=True)
            return pb.PredictEffectsResponse(after=[pb.Affordances(can=row[0], achieved=row[1]) for row in rows])

    def ExecuteSkill(self, request: pb.ExecuteSkillRequest, context: grpc.ServicerContext) -> pb.ExecuteSkillResponse:
        with errors_as_status(context):
            skill = None if request.HasField("recovery") else self._library.index(request.skill)
            link = self._link(request.robot_id)

            def act(actions: np.ndarray) -> list[Observation]:
                if not context.is_active():
                    raise Refusal(grpc.StatusCode.CANCELLED, "the skill was cancelled")
                return link.act(actions)

            with self._moving.holding(link.robot_id, None):
                ending = self._library.run(skill, link.observe()[0], act, link.random)
            return pb.ExecuteSkillResponse(succeeded=ending.finished, steps=ending.steps)

    def Control(
        self, request_iterator: Iterator[pb.ControlRequest], context: grpc.ServicerContext
    ) -> Iterator[pb.ControlResponse]:
        with errors_as_status(context):
            link = RobotLink(next(request_iterator, pb.ControlRequest()).hello, self._library.manifest.channels)
            with self._links.holding(link.robot_id, link):
                if context.add_callback(link.close):
                    yield from link.relay(request_iterator)

    def _link(self, robot_id: str) -> RobotLink:
        if (link := self._links.get(robot_id)) is None:
            raise Refusal(grpc.StatusCode.NOT_FOUND, f"no robot named {robot_id!r} is connected")
        return link
