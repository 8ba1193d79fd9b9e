"""The one adapter over OGBench's `scene-v0`, whose private attributes are used nowhere else."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...core.features import ENVIRONMENT, STATE, Observation
from ..arm import RATE, Verdict, read_arm, read_cube
from ..ogbench import environment
from .scene import CHANNELS, CHOICES, HANDLES, IN_THE_DRAWER, OPEN_DRAWER_CENTRE, SPOTS, Scene
from .wear import Wear

_SLIDE_OPEN = {"drawer": -0.16, "window": 0.2}
_TABLE_AREA = ((0.32, -0.05), (0.43, 0.15))
# An invisible wall, which stops only the cube, runs through the drawer's case. A closed drawer has room for
# the cube only at this depth and square to its front.
_DEEPEST_CUBE_Y = -0.3565


@dataclass(frozen=True)
class Snapshot:
    """Enough to draw a moment again. The locks live in Python, outside MuJoCo's state."""

    positions: np.ndarray
    buttons: np.ndarray


class Tabletop:
    """A robot that moves only when given an action, at 20 actions per simulated second.

    An action is five numbers in [-1, 1]: a move of up to 5 cm along each axis, a turn of up to 0.3 rad,
    and a change of the gripper's closure.
    """

    channels = CHANNELS
    action_kind = "delta"
    rate = RATE
    wear = Wear()
    """It holds from the next start on."""

    def __init__(self, start: Scene | None = None, seed: int = 0) -> None:
        self._env = environment("scene", "scene", mode="data_collection")
        self.reset(start or Scene(), seed)

    def reset(self, start: Scene, seed: int) -> None:
        """The seed sets the arm's pose and the cube's yaw, and shifts the cube by up to 1 cm, as OGBench does."""
        start.check_as_start()
        self._arrange(start, seed, loose=False)

    def scatter(self, seed: int) -> None:
        """A random start, in which the cube may lie off the spots and things may stand partly open."""
        random = np.random.default_rng([seed, 1])
        start = Scene(**{fact: str(random.choice(choices)) for fact, choices in CHOICES.items()})
        self._arrange(start, seed, loose=True)

    def start_official(self, task: int, start: Scene, seed: int) -> Verdict:
        self.reset(start, seed)
        _, info = self._official.reset(seed=seed, options={"task_id": task})
        self.restore(Snapshot(info["qpos"], info["button_states"]))

        def verdict() -> bool:
            end = self.snapshot()
            self._official.set_state(end.positions, np.zeros(self._official.model.nv), end.buttons)
            return bool(self._official.step(np.zeros(5))[-1]["success"])

        return verdict

    def observe(self) -> Observation:
        return self._observation

    def apply(self, action: np.ndarray) -> None:
        self._observation = self._read(self._env.step(np.clip(action, -1, 1))[-1])

    def describe(self) -> str:
        return self.scene.describe()

    @property
    def scene(self) -> Scene:
        return Scene.of(self._observation)

    def snapshot(self) -> Snapshot:
        return Snapshot(self._env.data.qpos.copy(), self._env._cur_button_states.copy())

    def restore(self, snapshot: Snapshot) -> None:
        self._env.set_state(snapshot.positions, np.zeros(self._env.model.nv), snapshot.buttons)
        self._observation = self._read(self._env.compute_ob_info())

    @property
    def physics(self) -> tuple[Any, Any]:
        """MuJoCo's model and data."""
        return self._env.model, self._env.data

    @cached_property
    def _official(self) -> Any:
        import gymnasium

        return gymnasium.make("scene-v0").unwrapped

    def _arrange(self, start: Scene, seed: int, loose: bool) -> None:
        self._env.reset(seed=seed)
        self.wear.apply(self._env.model, self._env._arm_joint_ids)
        random, data = self._env.np_random, self._env.data
        for thing, travel in _SLIDE_OPEN.items():
            share = random.uniform() if loose and random.uniform() < 0.15 else getattr(start, thing) == "open"
            data.joint(f"{thing}_slide").qpos[0] = share * travel
        cube = data.joint("object_joint_0").qpos
        if start.cube == IN_THE_DRAWER:
            cube[:3] = OPEN_DRAWER_CENTRE
            cube[1] += _SLIDE_OPEN["drawer"] - data.joint("drawer_slide").qpos[0]
            cube[3:] = (1, 0, 0, 0)
        elif loose and random.uniform() < 0.5:
            cube[:2] = random.uniform(*_TABLE_AREA)
        else:
            cube[:3] = SPOTS[start.cube]
        cube[:2] += random.uniform(-0.01, 0.01, size=2)
        cube[1] = max(cube[1], _DEEPEST_CUBE_Y)
        buttons = np.array([start.drawer_lock == "unlocked", start.window_lock == "unlocked"], dtype=int)
        self.restore(Snapshot(data.qpos.copy(), buttons))

    def _read(self, info: dict[str, Any]) -> Observation:
        things = [
            read_cube(self._env, info, 0),
            *(info[f"privileged/{thing}_handle_pos"] for thing in HANDLES),
            1 - info["button_states"],
        ]
        return {STATE: read_arm(info), ENVIRONMENT: np.concatenate(things, dtype=np.float32)}
