"""Where cases are played: a robot for each, and the truth about it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.errors import AffordantError
from ..planner.robot import Robot
from ..services.symbolic_robot import SymbolicRobot
from ..worlds.registry import SIMULATED, load_world
from ..worlds.symbolic import SymbolicWorld
from .cases import Case


@dataclass(frozen=True)
class Stage:
    robot: Robot
    true_state: Callable[[], Hashable]
    goal_holds: Callable[[], bool]


class Arena:
    """For a symbolic world, whose affordances and skills are flawless."""

    flawless = True
    library: Path | None = None

    def __init__(self, world: SymbolicWorld[Any]) -> None:
        self.world, self.library_hash = world, world.fingerprint

    @contextmanager
    def stage(self, case: Case, seed: int) -> Iterator[Stage]:
        robot = SymbolicRobot(self.world, case.start)
        yield Stage(robot, lambda: robot.state, lambda: case.goal_holds(robot.state))


@contextmanager
def open_arena(world_name: str, library: Path | None = None, device: str = "auto") -> Iterator[Arena]:
    """A shipped world or a user's. A simulated one is run by `library`."""
    if kind := SIMULATED.get(world_name):
        from .simulated_arena import simulated_arena

        with simulated_arena(kind, library, device) as arena:
            yield arena
    elif library:
        raise AffordantError(f"--library is for {' and '.join(SIMULATED)}: a symbolic world has no policies")
    else:
        yield Arena(load_world(world_name))
