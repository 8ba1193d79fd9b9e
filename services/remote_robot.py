"""A robot behind a skill server, as the planner sees it."""

import threading
from collections.abc import Sequence

import numpy as np
from affordant.v1 import skills_pb2 as pb

from ..client import SkillClient
from ..core.skill_info import Enabling, SkillInfo
from ..planner.robot import Affordances, Attempt, View


class RemoteRobot:
    def __init__(self, client: SkillClient, robot_id: str) -> None:
        self._client, self._id = client, robot_id
        self._stopped = threading.Event()
        self.skills = skill_infos(client.list_skills())

    def observe(self) -> View:
        reply = self._client.affordances(self._id)
        return View(_affordances(reply.affordances), reply.scene, reply.ready)

    def imagine(self, transitions: Sequence[tuple[Affordances, int]]) -> list[Affordances]:
        messages = [
            pb.Transition(
                before=pb.Affordances(can=state.can.tolist(), achieved=state.achieved.tolist()),
                skill=self.skills[skill].name,
            )
            for state, skill in transitions
        ]
        return [_affordances(after) for after in self._client.predict_effects(messages)]

    def execute(self, skill: int) -> Attempt:
        reply = self._client.execute(self._id, self.skills[skill].name, self._stopped)
        return Attempt(reply.succeeded, reply.steps)

    def recover(self) -> Attempt:
        reply = self._client.recover(self._id, self._stopped)
        return Attempt(reply.succeeded, reply.steps)

    def stop(self) -> None:
        self._stopped.set()


def _affordances(message: pb.Affordances) -> Affordances:
    return Affordances(np.array(message.can), np.array(message.achieved))


def skill_infos(listing: pb.ListSkillsResponse) -> list[SkillInfo]:
    places = {skill.texts[0]: index for index, skill in enumerate(listing.skills)}
    allowances: dict[int, Enabling] = {pb.ENABLING_AUTO: "auto", pb.ENABLING_ASK: "ask"}
    return [
        SkillInfo(
            tuple(skill.texts),
            allowances.get(skill.enabling, "never"),
            skill.side_effect,
            frozenset(places[name] for name in skill.undoes),
        )
        for skill in listing.skills
    ]
