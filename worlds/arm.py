"""The UR5e that OGBench's worlds share. Metres and radians, world frame."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.actions import ActionChannel


def xyz(thing: str) -> tuple[str, ...]:
    return tuple(f"{thing}.{axis}" for axis in "xyz")


ARM = (*xyz("gripper"), "gripper.yaw", "gripper.closure", "gripper.contact")
RATE = 20
# The arm saturates at ±1, and so did its teacher, so a policy that asks for somewhat more has not gone wrong.
ACTIONS = {name: ActionChannel("delta", -1.0, 1.0, overshoot=1.0) for name in (*xyz("move"), "turn", "grip")}
ARM_UNITS = {
    **dict.fromkeys(xyz("gripper"), "m"),
    "gripper.yaw": "rad",
    **dict.fromkeys(xyz("move"), "0.05 m"),
    "turn": "0.3 rad",
}
TOLERANCE = 0.04  # OGBench's own.
HALF_OPEN, SHUT = 0.15, 1.0

Verdict = Callable[[], bool]


def read_arm(info: dict[str, Any]) -> np.ndarray:
    parts = ("effector_pos", "effector_yaw", "gripper_opening", "gripper_contact")
    return np.concatenate([info[f"proprio/{part}"] for part in parts], dtype=np.float32)


def read_cube(env: Any, info: dict[str, Any], index: int) -> list[float]:
    """Its position and yaw. A cube may lie on any face, so its yaw is that of whichever edge is most level."""
    edges = env.data.body(f"object_{index}").xmat.reshape(3, 3)
    edge = edges[:, np.argmin(np.abs(edges[2]))]
    return [*info[f"privileged/block_{index}_pos"], np.arctan2(edge[1], edge[0])]


def near(point: np.ndarray, target: np.ndarray | tuple[float, ...], within: float = TOLERANCE) -> bool:
    return bool(np.linalg.norm(point - target) <= within)


def holds(gripper: np.ndarray, closure: float, cube: np.ndarray) -> bool:
    return near(gripper, cube, 0.03) and closure > 0.45


def command(offset: np.ndarray, turn: float, closure: float, wanted_closure: float) -> np.ndarray:
    """The action that heads for a move, a turn and a closure."""
    grip = 1.0 if wanted_closure == SHUT else 3 * (wanted_closure - closure)
    return np.clip([*(offset / 0.05), turn / 0.3, grip], -1, 1).astype(np.float32)


def ramp(value: float, zero_at: float, one_at: float) -> float:
    return min(1.0, max(0.0, float(value - zero_at) / (one_at - zero_at)))
