"""Scripted demonstrations. Never used to carry out a request.

Each action depends on the present observation alone and changes smoothly with it, which is what lets
a small network copy the teacher closely.
"""

import numpy as np

from ...core.features import Observation, wrap
from ..arm import HALF_OPEN, SHUT, command, near, ramp
from .goals import RECOVER, Goal
from .scene import BUTTONS, HANDLES, HOME, IN_THE_DRAWER, OPEN_DRAWER_CENTRE, SPOTS, Poses

# The gripper looks the same after half a turn. Yaw is measured from the middle of the angles that skills use,
# so that no skill crosses the seam and the wrist never winds up.
YAW_ORIGIN = 3 * np.pi / 8
_FINGERS_ALONG_Y = 0 - YAW_ORIGIN
_FINGERS_ALONG_X = np.pi / 2 - YAW_ORIGIN
# The cube is grasped by the faces nearest to along-x, with this lean away from the open drawer's handle.
GRASP_BIAS = 0.35

_TRAVEL_HEIGHT = 0.24
_WINDOW_HEIGHT = 0.32


def teach(goal: Goal, observation: Observation) -> np.ndarray:
    poses = Poses.of(observation)
    if goal == RECOVER:
        return _recover(poses)
    if goal.fact == "cube":
        return _move_cube(poses, cube_target(goal))
    if goal.fact in HANDLES:
        return _slide(poses, goal.fact, np.array(HANDLES[goal.fact][goal.value]))
    return _press(poses, goal.fact.removesuffix("_lock"), goal.value == "locked")


def cube_target(goal: Goal) -> np.ndarray:
    if goal == RECOVER:
        return np.array(SPOTS["middle"])
    return np.array(OPEN_DRAWER_CENTRE if goal.value == IN_THE_DRAWER else SPOTS[goal.value])


def _press(poses: Poses, thing: str, lock: bool) -> np.ndarray:
    if poses.locked[thing] == lock:
        return _lift(poses, SHUT)
    pressed = np.array(BUTTONS[thing]) - (0, 0, 0.035)
    return _reach(poses, pressed, _FINGERS_ALONG_X, SHUT, 0.21)


def _slide(poses: Poses, thing: str, end: np.ndarray) -> np.ndarray:
    handle = poses.handles[thing]
    yaw, closure, height = (
        (_FINGERS_ALONG_Y, 0.1, _TRAVEL_HEIGHT) if thing == "drawer" else (_FINGERS_ALONG_X, 0.2, _WINDOW_HEIGHT)
    )
    if near(handle, end, 0.016):
        return _lift(poses, closure)
    offset = handle - poses.gripper
    if abs(offset[2]) > 0.02 or not near(handle[:2], poses.gripper[:2], 0.065):
        return _reach(poses, handle, yaw, closure, height)
    remaining = np.linalg.norm(end - handle)
    along = (end - handle) / remaining
    push = along * min(0.035, 0.012 + 0.5 * remaining)
    return _action(poses, offset - along * (offset @ along) + push, yaw, closure)


def _move_cube(poses: Poses, target: np.ndarray) -> np.ndarray:
    if near(poses.cube, target, 0.015 if poses.holding else 0.035):
        return _release(poses)
    if poses.holding:
        return _reach(poses, poses.gripper + target - poses.cube, _FINGERS_ALONG_X, SHUT, _TRAVEL_HEIGHT)
    yaw = _FINGERS_ALONG_X + float(wrap(poses.cube_yaw + GRASP_BIAS, np.pi / 2)) - GRASP_BIAS
    closure = SHUT if near(poses.gripper, poses.cube, 0.016) else HALF_OPEN
    return _reach(poses, poses.cube, yaw, closure, _TRAVEL_HEIGHT)


def _recover(poses: Poses) -> np.ndarray:
    if poses.holding:
        return _move_cube(poses, cube_target(RECOVER))
    if near(poses.gripper, poses.cube, 0.03):
        return _release(poses)
    return _reach(poses, np.array(HOME), _FINGERS_ALONG_X, HALF_OPEN, HOME[2])


def _release(poses: Poses) -> np.ndarray:
    return _lift(poses, HALF_OPEN, speed=ramp(poses.closure, 0.45, 0.35))


def _lift(poses: Poses, closure: float, speed: float = 1.0) -> np.ndarray:
    return _action(poses, np.array([0, 0, speed * (0.34 - poses.gripper[2])]), _yaw(poses), closure)


def _reach(poses: Poses, target: np.ndarray, yaw: float, closure: float, height: float) -> np.ndarray:
    """Rise, cross at `height`, and come down on `target` once above it and turned to `yaw`."""
    offset = target - poses.gripper
    distance = float(np.linalg.norm(offset[:2]))
    turn = yaw - _yaw(poses)
    beside_window = ramp(poses.gripper[1], 0.17, 0.21)
    height += beside_window * (_WINDOW_HEIGHT - height)

    risen = ramp(poses.gripper[2], height - 0.05, height - 0.025)
    free = max(
        risen, ramp(distance, 0.04, 0.025), ramp(poses.gripper[1], 0.17, 0.14) * ramp(poses.gripper[2], 0.18, 0.21)
    )
    aligned = ramp(distance, 0.055, 0.02) * ramp(abs(turn), 0.5, 0.15)
    hover = target[2] + 0.05 * ramp(distance, 0.012, 0.022)
    offset[2] = height + aligned * (hover - height) - poses.gripper[2]
    offset[2] = max(offset[2], -0.01 - 0.35 * abs(poses.gripper[2] - target[2]))  # Slow near contact.
    # An open gripper that is still turning would strike the window's frame.
    offset[1] = min(offset[1], 0.14 + 0.1 * ramp(abs(turn), 0.8, 0.3) - poses.gripper[1])
    offset[:2] *= free * min(1.0, 0.06 / max(float(np.linalg.norm(offset[:2])), 1e-6))
    return _action(poses, offset, yaw - (1 - free) * turn, closure)


def _action(poses: Poses, offset: np.ndarray, yaw: float, closure: float) -> np.ndarray:
    return command(offset, yaw - _yaw(poses), poses.closure, closure)


def _yaw(poses: Poses) -> float:
    return float(wrap(poses.yaw - YAW_ORIGIN, np.pi))
