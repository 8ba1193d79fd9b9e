"""The tabletop's geometry, what its robot observes, and the same in words. Metres and radians, world frame."""

from dataclasses import asdict, dataclass, fields

import numpy as np

from ...core.errors import unknown
from ...core.features import ACTION, ENVIRONMENT, STATE, Observation
from ..arm import ACTIONS, ARM, ARM_UNITS, holds, near, xyz

CHANNELS = {
    STATE: ARM,
    ENVIRONMENT: (*xyz("cube"), "cube.yaw", *xyz("drawer"), *xyz("window"), "drawer.locked", "window.locked"),
    ACTION: tuple(ACTIONS),
}
UNITS = {**ARM_UNITS, **{name: "m" for thing in ("cube", "drawer", "window") for name in xyz(thing)}, "cube.yaw": "rad"}

IN_THE_DRAWER = "in the drawer"
ON_THE_TABLE = "on the table"
SPOTS = {"middle": (0.35, 0.05, 0.02), "by the window": (0.40, 0.15, 0.02), "by the drawer": (0.40, -0.05, 0.02)}
OPEN_DRAWER_CENTRE = (0.33, -0.24, 0.066)
BUTTONS = {"drawer": (0.58, -0.05, 0.125), "window": (0.58, 0.05, 0.125)}
HANDLES = {
    "drawer": {"closed": (0.33, -0.24, 0.08), "open": (0.33, -0.08, 0.08)},
    "window": {"closed": (0.286, 0.225, 0.237), "open": (0.486, 0.225, 0.237)},
}
HOME = (0.42, 0.0, 0.28)

CHOICES = {
    "drawer": ("open", "closed"),
    "window": ("open", "closed"),
    "drawer_lock": ("locked", "unlocked"),
    "window_lock": ("locked", "unlocked"),
    "cube": (IN_THE_DRAWER, *SPOTS),
}


@dataclass(frozen=True)
class Poses:
    """One observation, with its parts named."""

    gripper: np.ndarray
    yaw: float
    closure: float
    contact: float
    cube: np.ndarray
    cube_yaw: float
    handles: dict[str, np.ndarray]
    locked: dict[str, bool]

    @classmethod
    def of(cls, observation: Observation) -> Poses:
        arm, things = observation[STATE], observation[ENVIRONMENT]
        handles = {"drawer": things[4:7], "window": things[7:10]}
        locked = {"drawer": bool(things[10]), "window": bool(things[11])}
        return cls(arm[:3], arm[3], arm[4], arm[5], things[:3], things[3], handles, locked)

    @property
    def holding(self) -> bool:
        return holds(self.gripper, self.closure, self.cube)

    def clear(self, by: float = 0.0) -> bool:
        """Whether the arm is empty and above everything, so that any skill may start."""
        obstacle_height = 0.285 if self.gripper[1] > 0.21 - by else 0.185  # The window's handle is the tallest.
        return bool(self.gripper[2] > obstacle_height + by and not self.holding)

    @property
    def cube_in_drawer(self) -> bool:
        """OGBench's test: a box that moves with the handle."""
        handle_y = self.handles["drawer"][1]
        return bool(
            np.all(self.cube >= (0.21, handle_y - 0.27, 0)) and np.all(self.cube <= (0.45, handle_y - 0.07, 0.15))
        )


@dataclass(frozen=True)
class Scene:
    """The tabletop in words. The defaults are where `affordant run` starts."""

    drawer: str = "closed"
    window: str = "closed"
    drawer_lock: str = "locked"
    window_lock: str = "unlocked"
    cube: str = "middle"

    @classmethod
    def of(cls, observation: Observation) -> Scene:
        poses = Poses.of(observation)
        facts = {}
        for thing, ends in HANDLES.items():
            facts[thing] = next((end for end in ends if near(poses.handles[thing], ends[end])), "partly open")
            facts[f"{thing}_lock"] = "locked" if poses.locked[thing] else "unlocked"
        return cls(**facts, cube=_cube_place(poses))

    def check_as_start(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) not in CHOICES[field.name]:
                raise unknown(f"{field.name.replace('_', ' ')} state", value, CHOICES[field.name])

    def meets(self, goal: dict[str, str]) -> bool:
        """Facts missing from `goal` are free, and a cube on a named spot is also on the table."""
        facts = set(asdict(self).items())
        if self.cube in SPOTS:
            facts.add(("cube", ON_THE_TABLE))
        return facts.issuperset(goal.items())

    def describe(self) -> str:
        place = "in the middle" if self.cube == "middle" else self.cube
        return (
            f"The drawer is {self.drawer} and {self.drawer_lock}. "
            f"The window is {self.window} and {self.window_lock}. The cube is {place}."
        )


def _cube_place(poses: Poses) -> str:
    if poses.holding:
        return "in the gripper"
    if poses.cube_in_drawer:
        return IN_THE_DRAWER
    anywhere = ON_THE_TABLE if poses.cube[2] < 0.04 else "on top of something"
    return next((spot for spot, position in SPOTS.items() if near(poses.cube, position)), anywhere)
