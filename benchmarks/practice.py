"""A tabletop skill and Push-T as Gymnasium environments, such as `--environment practice:Drawer-v0`."""

from typing import Any

import gymnasium
import numpy as np
from affordant.core.features import ACTION, ENVIRONMENT, STATE, Observation, numbered
from affordant.training.curricula.tabletop import CURRICULUM
from affordant.worlds.tabletop.scene import CHOICES, Scene
from affordant.worlds.tabletop.simulator import Tabletop
from affordant.worlds.tabletop.wear import Wear
from pusht import STEP_LIMIT, Table

_RAW = "raw."


class TabletopSkill(gymnasium.Env):
    """It shows the features that the shipped skill reads, and the teacher's own under other names."""

    action_space = gymnasium.spaces.Box(-1, 1, (5,))
    observation_space = gymnasium.spaces.Dict()

    def __init__(self, text: str, drag: float = 0) -> None:
        self.world, self.goal = Tabletop(), next(goal for goal in CURRICULUM.goals if goal.text == text)
        self.world.wear, self._inputs = Wear(drag=drag), CURRICULUM.inputs[self.goal]
        self.channels = {name: numbered(name, size) for name, size in (self._inputs.sizes | {ACTION: 5}).items()}

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict]:
        super().reset(seed=seed)
        while True:
            start = Scene(**{fact: str(self.np_random.choice(choices)) for fact, choices in CHOICES.items()})
            if self.goal.possible(start) and not start.meets({self.goal.fact: self.goal.value}):
                self.world.reset(start, int(self.np_random.integers(2**40)))
                self._start = self.world.observe()
                return self._seen(), {}

    def step(self, action: np.ndarray) -> tuple[Observation, float, bool, bool, dict]:
        self.world.apply(action)
        ended = self.goal.finished(self.world.observe())
        won = ended and self.goal.succeeded(self._start, self.world.observe())
        return self._seen(), float(won), ended, False, {"is_success": won}

    def _seen(self) -> Observation:
        raw = self.world.observe()
        return self._inputs(raw) | {_RAW + name: raw[name] for name in raw}


def drawer_teacher(observation: Observation) -> np.ndarray:
    return CURRICULUM.teach(CURRICULUM.goals[0], {name: observation[_RAW + name] for name in (STATE, ENVIRONMENT)})


class PushT(gymnasium.Env):
    """The reward is the best overlap so far."""

    action_space = gymnasium.spaces.Box(0, 512, (2,))
    observation_space = gymnasium.spaces.Dict()

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict]:
        super().reset(seed=seed)
        self._table = Table(int(self.np_random.integers(2**31)) if seed is None else seed, camera=False)
        return self._table.observe(), {}

    def step(self, action: np.ndarray) -> tuple[Observation, float, bool, bool, dict]:
        self._table.apply(action)
        best = self._table.best
        return self._table.observe(), best, best == 1, False, {"is_success": best == 1}


gymnasium.register("Drawer-v0", TabletopSkill, max_episode_steps=100, kwargs={"text": CURRICULUM.goals[0].text})
gymnasium.register("PushT-v0", PushT, max_episode_steps=STEP_LIMIT)
