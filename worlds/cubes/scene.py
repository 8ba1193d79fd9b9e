"""Where the cubes are: as the robot observes it, and in words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...core.errors import AffordantError
from ...core.features import ACTION, ENVIRONMENT, STATE, Observation
from ..arm import ACTIONS, ARM, holds, near, xyz

COLOURS = ("red", "blue", "orange")
CUBES = tuple(f"{colour} cube" for colour in COLOURS)
SIDE = 0.04
_PLACES = [*((x, y) for x in (0.35, 0.5) for y in (-0.2, -0.1, 0.0, 0.1, 0.2)), (0.425, 0.2)]
SPOTS = {f"spot {number}": (*place, SIDE / 2) for number, place in enumerate(_PLACES, start=1)}
"""Every place that OGBench's tasks use, as the centre of a cube that lies there."""
TABLE, GRIPPER = "table", "gripper"
HOME, PARKING = (0.42, 0.0, 0.26), (0.425, -0.3, SIDE / 2)

CHANNELS = {
    STATE: ARM,
    ENVIRONMENT: (
        *(name for cube in CUBES for name in (*xyz(cube), f"{cube}.yaw")),
        *(name for spot in SPOTS for name in xyz(spot)),
    ),
    ACTION: tuple(ACTIONS),
}


class Poses(NamedTuple):
    gripper: np.ndarray
    yaw: float
    closure: float
    cubes: np.ndarray
    yaws: np.ndarray

    @classmethod
    def of(cls, observation: Observation) -> Poses:
        arm, cubes = observation[STATE], observation[ENVIRONMENT][: 4 * len(CUBES)].reshape(-1, 4)
        return cls(arm[:3], arm[3], arm[4], cubes[:, :3], cubes[:, 3])

    def holding(self, cube: int) -> bool:
        return holds(self.gripper, self.closure, self.cubes[cube])

    def clear(self, by: float = 0.0) -> bool:
        """Whether the arm is empty and above the tallest stack, so that any skill may start."""
        return bool(self.gripper[2] > 0.17 + by) and not any(map(self.holding, range(len(CUBES))))

    def place_on(self, support: str) -> np.ndarray:
        return np.array(SPOTS[support]) if support in SPOTS else self.cubes[CUBES.index(support)] + (0, 0, SIDE)


class Layout(NamedTuple):
    """What each cube rests on. The defaults are where `affordant run` starts."""

    red: str = "spot 2"
    blue: str = "spot 4"
    orange: str = "spot 8"

    @classmethod
    def of(cls, observation: Observation) -> Layout:
        poses, supports = Poses.of(observation), []
        for index, cube in enumerate(poses.cubes):
            gaps = np.linalg.norm(np.array(list(SPOTS.values())) - cube, axis=1)
            under = [other for other in CUBES if near(cube, poses.place_on(other), 0.022)]
            spot = list(SPOTS)[gaps.argmin()] if gaps.min() < 0.03 else TABLE
            supports.append(GRIPPER if poses.holding(index) else under[0] if under else spot)
        return cls(*supports)

    def positions(self) -> np.ndarray:
        """Of a layout that could stand."""
        for support in {support for support in self if self.count(support) > 1}:
            raise AffordantError(f"two cubes cannot both rest on {_named(support)}")
        placed = {spot: np.array(place) - (0, 0, SIDE) for spot, place in SPOTS.items()}
        for _ in CUBES:
            placed |= {cube: placed[on] + (0, 0, SIDE) for cube, on in zip(CUBES, self, strict=True) if on in placed}
        for cube in (cube for cube in CUBES if cube not in placed):
            raise AffordantError(f"the {cube} must rest on a spot, or on cubes that do")
        return np.array([placed[cube] for cube in CUBES])

    def meets(self, goal: Mapping[str, str]) -> bool:
        return goal.items() <= self._asdict().items()

    def describe(self) -> str:
        places = ["in the gripper" if support == GRIPPER else f"on {_named(support)}" for support in self]
        return " ".join(f"The {cube} is {place}." for cube, place in zip(CUBES, places, strict=True))


def _named(support: str) -> str:
    return support if support in SPOTS else f"the {support}"
