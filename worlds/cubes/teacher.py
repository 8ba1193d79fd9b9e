"""Scripted demonstrations, each action from the present observation alone. Never used to carry out a request."""

import numpy as np

from ...core.features import Observation, wrap
from ..arm import HALF_OPEN, SHUT, command, near, ramp
from .goals import Move, Recovery
from .scene import HOME, PARKING, Poses

_TRAVEL_HEIGHT = 0.21


def teach(goal: Move | Recovery, observation: Observation) -> np.ndarray:
    poses = Poses.of(observation)
    if isinstance(goal, Move):
        return _carry(poses, goal.cube, poses.place_on(goal.support))
    nearest = int(np.linalg.norm(poses.cubes - poses.gripper, axis=1).argmin())
    # Parking needs no precision, and another cube may lie there already.
    if poses.holding(nearest) and not near(poses.gripper, PARKING, 0.055):
        return _carry(poses, nearest, np.array(PARKING))
    if near(poses.gripper, poses.cubes[nearest], 0.03):
        return _release(poses)
    return _reach(poses, np.array(HOME), 0, HALF_OPEN, HOME[2])


def _carry(poses: Poses, index: int, target: np.ndarray) -> np.ndarray:
    cube, holding = poses.cubes[index], poses.holding(index)
    if near(cube, target, 0.011 if holding else 0.022):
        return _release(poses)
    if holding:  # Turning back on the way keeps the wrist from winding up.
        return _reach(poses, poses.gripper + target - cube, -float(wrap(poses.yaw, np.pi)), SHUT)
    closure = SHUT if near(poses.gripper, cube, 0.013) else HALF_OPEN
    return _reach(poses, cube, float(wrap(poses.yaws[index] - poses.yaw, np.pi / 2)), closure)


def _release(poses: Poses) -> np.ndarray:
    rise = ramp(poses.closure, 0.42, 0.3) * (HOME[2] - poses.gripper[2])
    return command(np.array([0, 0, rise]), 0, poses.closure, HALF_OPEN)


def _reach(poses: Poses, target: np.ndarray, turn: float, closure: float, height: float = _TRAVEL_HEIGHT) -> np.ndarray:
    """Rise, cross at `height`, and come down on `target` once above it and turned."""
    offset = target - poses.gripper
    distance = float(np.linalg.norm(offset[:2]))
    free = max(ramp(poses.gripper[2], 0.14, 0.18), ramp(distance, 0.035, 0.02))
    aligned = ramp(distance, 0.05, 0.018) * ramp(abs(turn), 0.5, 0.15)
    hover = target[2] + 0.05 * ramp(distance, 0.01, 0.02)
    offset[2] = height + aligned * (hover - height) - poses.gripper[2]
    offset[2] = max(offset[2], -0.008 - 0.35 * abs(poses.gripper[2] - target[2]))  # Slow near contact.
    offset[:2] *= free * min(1.0, 0.05 / max(distance, 1e-6))
    return command(offset, free * turn, poses.closure, closure)
