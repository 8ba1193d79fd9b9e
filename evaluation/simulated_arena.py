"""A simulated world's cases run as users' requests do: learned skills and values, over gRPC, on the simulated arm."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from ..client import Controller, SkillClient
from ..core.files import folder_hash
from ..core.validation import validated
from ..planner.robot import Attempt, View
from ..services.remote_robot import RemoteRobot, skill_infos
from ..services.server import serving
from ..skills.library import Library, shipped_library
from ..worlds.simulated import SimulatedWorld, Simulator
from .arena import Arena, Stage
from .cases import Case

_turn = threading.Lock()


class _RobotInTurn(RemoteRobot):
    """Robots that shared a batch would get other roundings, and then a seed would no longer repeat its trial."""

    def observe(self) -> View:
        with _turn:
            return super().observe()

    def _move(self, skill: str | None) -> Attempt:
        with _turn:
            return super()._move(skill)


class _SimulatedArena(Arena):
    flawless = False

    def __init__(self, world: SimulatedWorld[Any], folder: Path, address: str, client: SkillClient) -> None:
        super().__init__(world)
        self.library, self.library_hash = folder, folder_hash(folder)
        self._address, self._client, self._new_simulator = address, client, world.simulator
        self._idle, self._numbers = list[Simulator](), count(1)

    @contextmanager
    def stage(self, case: Case, seed: int) -> Iterator[Stage]:
        with _turn:
            simulator = self._idle.pop() if self._idle else self._new_simulator()
        try:
            yield from self._staged(simulator, case, seed)
        finally:
            self._idle.append(simulator)

    def _staged(self, simulator: Simulator, case: Case, seed: int) -> Iterator[Stage]:
        """A case with an `ogbench_task` takes its poses and its verdict from OGBench itself."""
        task = validated(int, case.record.get("ogbench_task", 0), "ogbench_task")
        simulator.reset(case.start, seed)
        verdict = simulator.start_official(task, case.start, seed) if task else lambda: case.goal_holds(simulator.scene)
        name = f"case-{next(self._numbers)}"
        with Controller(self._address, name, simulator, seed, lockstep=True), self._client.claim(name, "eval") as claim:
            yield Stage(_RobotInTurn(self._client, name, claim), lambda: simulator.scene, verdict)


@contextmanager
def simulated_arena(kind: type[SimulatedWorld[Any]], library: Path | None, device: str) -> Iterator[Arena]:
    folder = library or shipped_library(kind.name)
    with serving(lambda: Library.load(folder, device)) as server, SkillClient(server.address) as client:
        yield _SimulatedArena(kind(skill_infos(client.list_skills())), folder, server.address, client)
