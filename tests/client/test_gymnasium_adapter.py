import gymnasium
import numpy as np
import pytest
from affordant.client import Controller, GymnasiumHardware, SkillClient
from affordant.client.gymnasium_adapter import lerobot_features
from affordant.client.skills import ending_name
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, ENVIRONMENT, STATE
from affordant.services.server import serving
from affordant.worlds.tabletop.scene import CHANNELS, Scene
from affordant.worlds.tabletop.simulator import Tabletop

PENDULUM = {STATE: ["cos", "sin", "speed"], ACTION: ["torque"]}


class TabletopEnv(gymnasium.Env):
    action_space = gymnasium.spaces.Box(-1, 1, (5,))

    def reset(self, *, seed=None, options=None):
        self.world = Tabletop(Scene(), seed)
        return self.step(np.zeros(5))[0], {}

    def step(self, action):
        self.world.apply(action)
        seen = self.world.observe()
        return {"agent_pos": seen[STATE], "environment_state": seen[ENVIRONMENT]}, 0, False, False, {}


def test_a_skill_runs_on_an_environment(library):
    robot = GymnasiumHardware(TabletopEnv(), 20, CHANNELS, "delta", seed=3)
    with serving(lambda: library) as server, SkillClient(server.address) as skills:  # noqa: SIM117
        with Controller(server.address, "gym", robot, lockstep=True):
            assert ending_name(skills.execute("gym", "open the window")) == "succeeded"
    assert robot.env.world.scene.window == "open"


def test_an_episode_that_has_ended_stays_as_it_is():
    robot, seen = GymnasiumHardware(gymnasium.make("Pendulum-v1", max_episode_steps=2), 20, PENDULUM, "velocity"), []
    for _ in range(4):
        robot.apply(np.ones(1, dtype="f4"))
        seen.append(tuple(robot.observe()[STATE]))
    assert (robot.truncated, seen[0] != seen[1], seen[1] == seen[3]) == (True, True, True)
    robot.reset()
    assert not robot.truncated


def test_names_follow_lerobot_and_a_misfit_is_refused():
    assert list(lerobot_features({"pixels": {"top": [0]}, "agent_pos": [0]})) == ["observation.images.top", STATE]
    with pytest.raises(AffordantError, match="names 5 for action"):
        GymnasiumHardware(gymnasium.make("Pendulum-v1"), 20, CHANNELS, "delta")
