"""Worlds by name."""

from pathlib import Path
from typing import Any

from ..core.errors import unknown
from .household.world import Household
from .kitchen import Kitchen
from .symbolic import SymbolicWorld
from .tabletop.rules import TabletopRules

WORLDS = {world.name: world for world in (TabletopRules, Kitchen, Household)}


def load_world(name_or_path: str) -> SymbolicWorld[Any]:
    """A shipped world by name, or a user's file."""
    if name_or_path in WORLDS:
        return WORLDS[name_or_path]()
    if not Path(name_or_path).suffix:
        raise unknown("world", name_or_path, [*WORLDS, "or give a YAML file"])
    from .pddl.world import PddlWorld

    return PddlWorld(Path(name_or_path))
