"""The skill service's calls that any replica can answer."""

from collections.abc import Sequence
from functools import partial

import grpc
import torch
from affordant.v1 import skills_pb2 as pb

from ..client.refusal import Refusal
from ..client.skills import MOST_TRANSITIONS
from ..client.tensors import encode
from ..core.actions import UnsafeAction
from ..core.features import ACTION, Observation
from ..skills.library import Library
from ..skills.skill import Query
from ..skills.values.adaptation import Outcome
from ..skills.values.functions import DETECTED_ABOVE
from . import descriptions
from .affordances import corrected_by, effects
from .calls import Context, check_count
from .inference import Inference
from .observations import read_observations, read_previous_action
from .shelf import Shelf


class StatelessCalls:
    def __init__(self, shelf: Shelf, inference: Inference) -> None:
        self._shelf, self._inference = shelf, inference

    async def ListSkills(self, request: pb.ListSkillsRequest, context: Context) -> pb.ListSkillsResponse:
        return descriptions.listing(self._shelf.get())

    async def DescribeSkill(self, request: pb.DescribeSkillRequest, context: Context) -> pb.DescribeSkillResponse:
        return descriptions.description(self._shelf.get(), request.skill)

    async def PredictEffects(self, request: pb.PredictEffectsRequest, context: Context) -> pb.PredictEffectsResponse:
        library = self._shelf.get(request.library_hash)
        check_count("transitions", len(request.transitions), 0, MOST_TRANSITIONS)
        with self._inference.admission("effect predictions"):
            return await self._inference.run(partial(effects, library), request.transitions)

    async def Predict(self, request: pb.PredictRequest, context: Context) -> pb.PredictResponse:
        library = self._shelf.get(request.library_hash)
        skill = descriptions.requested_skill(library, request)
        random = torch.Generator().manual_seed(request.seed) if request.HasField("seed") else None
        with self._inference.admission("predictions"):
            seen = await read_observations(request.observations, library, skill.history)
            previous = read_previous_action(request.previous_action, library, seen[-1])
            thought = await self._inference.run(library.think, Query(skill, seen, random, even_if_over=True))
        assert thought.chunk is not None
        try:
            actions = library.actions.admit(thought.chunk, previous)
        except UnsafeAction as error:
            raise Refusal(grpc.StatusCode.ABORTED, str(error)) from error
        return pb.PredictResponse(actions=encode(ACTION, actions), finished=thought.over)

    async def _affordances(
        self, library: Library, observation: Observation, scene: str, outcomes: Sequence[Outcome] = ()
    ) -> pb.GetAffordancesResponse:
        seen = await self._inference.run(library.assess_each, observation)
        affordances = pb.Affordances(can=seen.can.tolist(), achieved=seen.achieved.tolist())
        if not all(each.succeeded for each in outcomes):
            affordances = await self._inference.run(partial(corrected_by, library, outcomes), affordances)
        ready, kinds = bool(seen.ready > DETECTED_ABOVE), map(descriptions.affordance_kind, library.infos)
        return pb.GetAffordancesResponse(affordances=affordances, ready=ready, scene=scene, kinds=kinds)
