"""Our control stream, in lockstep and one action to a chunk, so that a round trip lies between two actions."""

import time

import numpy as np
from affordant.client import Controller, SimpleHardware, SkillClient
from affordant.worlds.tabletop.scene import CHANNELS
from harness import CHUNK, OBSERVATION, PORT, QUALITY, ROLE, take_turns
from ours_predict import SKILL, serve


def drive() -> None:
    address, applied = f"127.0.0.1:{PORT}", []
    robot = SimpleHardware(
        lambda: OBSERVATION, lambda action: applied.append((time.perf_counter(), action)), 20, CHANNELS, "delta"
    )

    def one_round() -> list[float]:
        applied.clear()
        skills.execute("arm", SKILL)
        assert all(np.array_equal(action, CHUNK[0]) for _, action in applied)
        return np.diff([moment for moment, _ in applied]).tolist()

    with Controller(address, "arm", robot, lockstep=True, jpeg_quality=QUALITY or None), SkillClient(address) as skills:
        take_turns(one_round)


serve() if ROLE == "server" else drive()
