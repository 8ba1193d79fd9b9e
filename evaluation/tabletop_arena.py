"""The tabletop's cases run as users' requests do: learned skills and values, over gRPC, on the simulated arm."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from ..client import Controller, SkillClient
from ..core.files import folder_hash, validated
from ..services.remote_robot import RemoteRobot, skill_infos
from ..services.server import serving
from ..skills.library import SHIPPED, Library
from ..worlds.tabletop.rules import TabletopRules
from ..worlds.tabletop.simulator import Snapshot, Tabletop
from .arena import Arena, Stage
from .cases import Case


class _TabletopArena(Arena):
    flawless = False

    def __init__(self, folder: Path, address: str, client: SkillClient) -> None:
        super().__init__(TabletopRules(skill_infos(client.list_skills())))
        self.library_hash = folder_hash(folder)
        self._address, self._client, self._simulator, self._count = address, client, Tabletop(), 0

    @contextmanager
    def stage(self, case: Case, seed: int) -> Iterator[Stage]:
        """A case with an `ogbench_task` takes its poses and its verdict from OGBench itself."""
        simulator, task = self._simulator, validated(int, case.record.get("ogbench_task", 0), "ogbench_task")
        simulator.reset(self.world.start(case.record), seed)
        if task:
            _, info = self._official.reset(seed=seed, options={"task_id": task})
            simulator.restore(Snapshot(info["qpos"], info["button_states"]))
        self._count += 1
        name = f"case-{self._count}"
        with Controller(self._address, name, simulator, seed, lockstep=True), self._client.claim(name, "eval") as claim:
            goal_holds = self._official_verdict if task else lambda: case.goal_holds(simulator.scene)
            yield Stage(RemoteRobot(self._client, name, claim), lambda: simulator.scene, goal_holds)

    @cached_property
    def _official(self) -> Any:
        return gymnasium.make("scene-v0").unwrapped

    def _official_verdict(self) -> bool:
        end = self._simulator.snapshot()
        self._official.set_state(end.positions, np.zeros(self._official.model.nv), end.buttons)
        return bool(self._official.step(np.zeros(5))[-1]["success"])


@contextmanager
def tabletop_arena(library: Path | None, device: str) -> Iterator[Arena]:
    folder = library or SHIPPED
    with serving(lambda: Library.load(folder, device)) as server, SkillClient(server.address) as client:
        yield _TabletopArena(folder, server.address, client)
