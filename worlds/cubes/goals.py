"""What each skill of the cubes is for, and the simulator's verdict on it."""

from dataclasses import dataclass

import numpy as np

from ...core.features import Observation
from ..arm import near
from .scene import COLOURS, CUBES, HOME, SPOTS, Layout, Poses

STACK, PLACE = "put the {cube} on the {target}", "put the {cube} on {spot}"


@dataclass(frozen=True)
class Move:
    text: str
    cube: int
    support: str

    def holds(self, layout: Layout) -> bool:
        return layout[self.cube] == self.support

    def undoes(self, other: Move) -> bool:
        return self.cube == other.cube and self.support != other.support

    def after(self, layout: Layout) -> Layout:
        return layout._replace(**{COLOURS[self.cube]: self.support})

    def possible(self, scene: Layout) -> bool:
        """Nothing lies on the cube, or on where it is to go."""
        return CUBES[self.cube] not in scene and self.support not in scene

    def finished(self, observation: Observation) -> bool:
        return Poses.of(observation).clear() and self.holds(Layout.of(observation))

    def succeeded(self, before: Observation, after: Observation) -> bool:
        shifts = np.linalg.norm(Poses.of(after).cubes - Poses.of(before).cubes, axis=1)
        kept = Layout.of(after) == self.after(Layout.of(before))
        return self.finished(after) and kept and bool(np.delete(shifts, self.cube).max() < 0.02)


@dataclass(frozen=True)
class Recovery:
    text: str = "recover the arm"

    def possible(self, scene: Layout) -> bool:
        return True

    def finished(self, observation: Observation) -> bool:
        poses = Poses.of(observation)
        return poses.clear() and near(poses.gripper, HOME)

    def succeeded(self, before: Observation, after: Observation) -> bool:
        return self.finished(after)


RECOVER = Recovery()
GOALS = (
    *(Move(STACK.format(cube=cube, target=on), at, on) for at, cube in enumerate(CUBES) for on in CUBES if on != cube),
    *(Move(PLACE.format(cube=cube, spot=spot), at, spot) for at, cube in enumerate(CUBES) for spot in SPOTS),
)
