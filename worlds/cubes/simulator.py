"""The adapter over OGBench's `cube-triple`."""

import warnings
from itertools import permutations
from typing import Any

import numpy as np

from ...core.errors import AffordantError
from ...core.features import ENVIRONMENT, STATE, Observation
from ..arm import RATE, Verdict, read_arm, read_cube
from ..ogbench import environment
from .scene import CHANNELS, CUBES, PARKING, SPOTS, Layout

_SPOT_CHANNELS = np.ravel(list(SPOTS.values()))


class Cubes:
    """The tabletop's arm. It also reports where each spot is, so that a spot is an object like any other."""

    channels = CHANNELS
    action_kind = "delta"
    rate = RATE

    def __init__(self, start: Layout | None = None, seed: int = 0) -> None:
        self._env = environment("cube", "triple", permute_blocks=False)
        self.reset(start or Layout(), seed)

    def reset(self, start: Layout, seed: int) -> None:
        """The seed sets the arm's pose and each cube's yaw, and shifts each by up to 1 cm."""
        self._arrange(start.positions(), start.positions(), seed)

    def scatter(self, seed: int) -> None:
        """Cubes are often stacked, and now and then one lies off the spots."""
        random = np.random.default_rng([seed, 1])
        spots, supports, below = random.permutation(list(SPOTS)).tolist(), {}, None
        for cube in random.permutation(len(CUBES)).tolist():
            supports[cube], below = CUBES[below] if below is not None and random.uniform() < 0.35 else spots.pop(), cube
        layout = Layout(*(supports[cube] for cube in range(len(CUBES))))
        positions = layout.positions()
        if random.uniform() < 0.2:
            stray = np.array(
                PARKING if random.uniform() < 0.3 else (*random.uniform((0.3, -0.27), (0.55, 0.27)), PARKING[2])
            )
            if np.linalg.norm(positions - stray, axis=1).min() > 0.08:
                positions[below] = stray
        self._arrange(positions, positions, seed)

    def start_official(self, task: int, start: Layout, seed: int) -> Verdict:
        """OGBench deals the colours at random; here `start` says how they fell, since a request names them."""
        if not 1 <= task <= len(tasks := self._env.task_infos):
            raise AffordantError(f"ogbench_task must be from 1 to {len(tasks)}")
        begins, ends = tasks[task - 1]["init_xyzs"], tasks[task - 1]["goal_xyzs"]
        for order in map(list, permutations(range(len(CUBES)))):
            if np.allclose(begins[order], start.positions()):
                self._arrange(begins[order], ends[order], seed)
                return lambda: bool(self._env.step(np.zeros(5))[-1]["success"])
        raise AffordantError(f"that start is not one of OGBench's task {task}")

    def observe(self) -> Observation:
        return self._observation

    def apply(self, action: np.ndarray) -> None:
        self._read(self._env.step(np.clip(action, -1, 1))[-1])

    def describe(self) -> str:
        return self.scene.describe()

    @property
    def scene(self) -> Layout:
        return Layout.of(self._observation)

    def _arrange(self, positions: np.ndarray, goal: np.ndarray, seed: int) -> None:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of its own action space's precision.
            _, info = self._env.reset(seed=seed, options={"task_info": {"init_xyzs": positions, "goal_xyzs": goal}})
        self._read(info)

    def _read(self, info: dict[str, Any]) -> None:
        cubes = [read_cube(self._env, info, index) for index in range(len(CUBES))]
        self._observation = {
            STATE: read_arm(info),
            ENVIRONMENT: np.concatenate([*cubes, _SPOT_CHANNELS], dtype=np.float32),
        }
