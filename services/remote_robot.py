"""A robot behind a skill server, as the planner sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from affordant.v1 import skills_pb2 as pb

from ..client import SkillClient
from ..client.refusal import Refusal
from ..client.skills import Claim, verdict
from ..core.errors import AffordantError
from ..core.skill_info import AffordanceKind, Enabling, SkillInfo
from ..planner.events import TaskEnded
from ..planner.robot import Affordances, Attempt, View


@dataclass(frozen=True, kw_only=True)
class _Corrected(Affordances):
    """With what the server needs in order to correct the states that are imagined from this one."""

    usual_can: Sequence[float]
    correction: Sequence[float]


class RemoteRobot:
    def __init__(
        self,
        client: SkillClient,
        robot_id: str,
        claim: Claim | None,
        on_feedback: Callable[[pb.Feedback], object] | None = None,
    ) -> None:
        """Without a claim, the robot can be observed and imagined, and not moved."""
        self._client, self._id, self._claim, self._on_feedback = client, robot_id, claim, on_feedback
        self.listing = claim.listing if claim else client.list_skills()
        self.skills = skill_infos(self.listing)

    def observe(self) -> View:
        reply = self._client.affordances(self._id, self.listing.library_hash)
        return View(_affordances(reply.affordances), reply.scene, reply.ready, self.listing.recovery)

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        messages = [
            pb.Transition(before=_message(state), skill=self.skills[skill].name) for state, skill in transitions
        ]
        return [_affordances(after) for after in self._client.predict_effects(messages, self.listing.library_hash)]

    def execute(self, skill: int) -> Attempt:
        return self._move(self.skills[skill].name)

    def recover(self) -> Attempt:
        return self._move(None)

    def stop(self) -> None:
        if self._claim:
            self._claim.close()

    def _move(self, skill: str | None) -> Attempt:
        """Only a skill that ran its course is an attempt. After any other ending, nothing more may move."""
        if self._claim is None:
            raise AffordantError(f"the robot {self._id!r} was not claimed")
        try:
            result = self._client.execute(self._id, skill, lease=self._claim.lease, on_feedback=self._on_feedback)
        except Refusal as refusal:
            if self._claim.cancelled:
                raise TaskEnded("cancelled", "The robot was stopped.") from refusal
            raise
        if result.ending == pb.ENDING_UNVERIFIED:
            return Attempt(True, result.steps, "nothing")
        if (succeeded := verdict(result)) is not None:
            by_word = result.ending in (pb.ENDING_CONFIRMED, pb.ENDING_REJECTED)
            return Attempt(succeeded, result.steps, "operator" if by_word else "detector")
        if result.ending in (pb.ENDING_STOPPED, pb.ENDING_CANCELLED):
            raise TaskEnded("cancelled", f"Stopped: {result.message}.")
        raise AffordantError(result.message)


def _affordances(message: pb.Affordances) -> Affordances:
    plain = np.array(message.can), np.array(message.achieved)
    if not message.correction:
        return Affordances(*plain)
    return _Corrected(*plain, usual_can=message.usual_can, correction=message.correction)


def _message(state: Affordances) -> pb.Affordances:
    message = pb.Affordances(can=state.can.tolist(), achieved=state.achieved.tolist())
    if isinstance(state, _Corrected):
        message.usual_can[:], message.correction[:] = state.usual_can, state.correction
    return message


def skill_infos(listing: pb.ListSkillsResponse) -> list[SkillInfo]:
    places = {skill.texts[0]: index for index, skill in enumerate(listing.skills)}
    allowances: dict[int, Enabling] = {pb.ENABLING_AUTO: "auto", pb.ENABLING_ASK: "ask"}
    kinds: dict[int, AffordanceKind] = {
        pb.AFFORDANCE_KIND_PROBABILITY: "probability",
        pb.AFFORDANCE_KIND_FAMILIARITY: "familiarity",
    }
    return [
        SkillInfo(
            tuple(skill.texts),
            allowances.get(skill.enabling, "never"),
            skill.side_effect,
            frozenset(places[name] for name in skill.undoes),
            skill.lasts,
            kinds.get(skill.affordance, "none"),
            skill.detector,
        )
        for skill in listing.skills
    ]
