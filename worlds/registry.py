"""Worlds by name."""

from pathlib import Path
from typing import Any

from ..core.errors import unknown
from .cubes.rules import CubeRules
from .household.world import Household
from .kitchen import Kitchen
from .simulated import SimulatedWorld
from .symbolic import SymbolicWorld
from .tabletop.rules import TabletopRules

SIMULATED: dict[str, type[SimulatedWorld[Any]]] = {world.name: world for world in (TabletopRules, CubeRules)}
WORLDS = SIMULATED | {world.name: world for world in (Kitchen, Household)}


def load_world(name_or_path: str) -> SymbolicWorld[Any]:
    """A shipped world by name, a user's file, or a skill library's folder."""
    if name_or_path in WORLDS:
        return WORLDS[name_or_path]()
    if (path := Path(name_or_path)).is_dir():
        from .listed import ListedSkills

        return ListedSkills(path)
    if not path.suffix:
        raise unknown("world", name_or_path, [*WORLDS, "or give a YAML file or a library's folder"])
    from .pddl.world import PddlWorld

    return PddlWorld(path)
