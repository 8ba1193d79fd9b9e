"""A simulated world's cases run as users' requests do: learned skills and values, over gRPC, on the simulated arm."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..client import Controller, SkillClient
from ..core.files import folder_hash, validated
from ..services.remote_robot import RemoteRobot, skill_infos
from ..services.server import serving
from ..skills.library import Library, shipped_library
from ..worlds.simulated import SimulatedWorld
from .arena import Arena, Stage
from .cases import Case


class _SimulatedArena(Arena):
    flawless = False

    def __init__(self, world: SimulatedWorld[Any], folder: Path, address: str, client: SkillClient) -> None:
        super().__init__(world)
        self.library_hash = folder_hash(folder)
        self._address, self._client, self._simulator, self._count = address, client, world.simulator(), 0

    @contextmanager
    def stage(self, case: Case, seed: int) -> Iterator[Stage]:
        """A case with an `ogbench_task` takes its poses and its verdict from OGBench itself."""
        simulator, task = self._simulator, validated(int, case.record.get("ogbench_task", 0), "ogbench_task")
        simulator.reset(case.start, seed)
        verdict = simulator.start_official(task, case.start, seed) if task else lambda: case.goal_holds(simulator.scene)
        self._count += 1
        name = f"case-{self._count}"
        with Controller(self._address, name, simulator, seed, lockstep=True), self._client.claim(name, "eval") as claim:
            yield Stage(RemoteRobot(self._client, name, claim), lambda: simulator.scene, verdict)


@contextmanager
def simulated_arena(kind: type[SimulatedWorld[Any]], library: Path | None, device: str) -> Iterator[Arena]:
    folder = library or shipped_library(kind.name)
    with serving(lambda: Library.load(folder, device)) as server, SkillClient(server.address) as client:
        yield _SimulatedArena(kind(skill_infos(client.list_skills())), folder, server.address, client)
