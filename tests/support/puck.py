"""A puck that is pushed to the origin, as a Gymnasium environment with a teacher."""

import gymnasium
import numpy as np
from affordant.core.features import ACTION, STATE
from affordant.recordings import Recorder
from affordant.training.environments import Environment, roll_out

NAME, TASK = "puck:Puck-v0", "park the puck"
CHANNELS = {STATE: ["x", "y"], ACTION: ["push.x", "push.y"]}


class Puck(gymnasium.Env):
    action_space = gymnasium.spaces.Box(-1, 1, (2,))
    observation_space = gymnasium.spaces.Box(-9, 9, (2,))
    strength = 1.0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = self.np_random.uniform(-1, 1, 2)
        return self.place, {}

    def step(self, action):
        self.place = self.place + 0.1 * self.strength * action
        return self.place, 0.0, False, False, {"is_success": np.linalg.norm(self.place) < 0.1}


gymnasium.register("Puck-v0", Puck, max_episode_steps=24)


def teacher(observation):
    return np.clip(-4 * observation[STATE], -1, 1)


def mute(observation):
    return 0


def record(folder, starts, act=teacher, success=True, strengths=None, noise=0.0):
    env, random = Puck(), np.random.default_rng(0)
    with Recorder(folder, 10, CHANNELS) as recorder:
        for number, env.place in enumerate(np.array(starts, float)):
            env.strength = strengths[number] if strengths is not None else 1.0
            for _ in range(20):
                recorder.add({STATE: env.place}, action := act({STATE: env.place}) + random.normal(0, noise, 2))
                env.step(action)
            recorder.save(TASK, success)
    return folder


def success_rate(policy, episodes=30):
    env = Environment(NAME, policy.config, 0)
    return np.mean([roll_out(policy, env, 10**7 + seed).succeeded for seed in range(episodes)])
