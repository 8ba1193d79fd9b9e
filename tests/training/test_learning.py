from functools import partial

import numpy as np
import pytest
import torch
from affordant.core.features import STATE, stack
from affordant.core.fitting import Schedule
from affordant.skills.library import Library, read_manifest, shipped_library
from affordant.skills.policies import ActConfig, DiffusionConfig, create_policy
from affordant.training.critics import platt_scaling
from affordant.training.curricula import CURRICULA
from affordant.training.episodes import explore, noisy_teacher
from affordant.training.frames import Demonstration, Frames
from affordant.training.imitation import train_policy
from affordant.training.rebuild import Budget, rebuild
from affordant.training.value_learning import ValueBudget
from affordant.worlds.cubes.simulator import Cubes
from rich.progress import Progress

SIZES = {"inputs": {STATE: 1}, "action_size": 1}


def constant(state, action, steps=8):
    return Demonstration({STATE: np.full((steps, 1), state, np.float32)}, np.full((steps, 1), action, np.float32))


def test_windows_never_cross_into_another_demonstration():
    with Frames() as frames:
        frames.add(constant(1, 10, steps=2))
        frames.add(constant(2, 20))
        observation, actions, padding = frames.batch(create_policy(DiffusionConfig(**SIZES)), torch.tensor([1, 2]))
    assert observation[STATE][..., 0].tolist() == [[1, 1], [2, 2]]
    assert actions[..., 0].tolist() == [[10] * 8, [20] * 8]
    assert padding.tolist() == [[False] * 2 + [True] * 6, [True] + [False] * 7]


def test_act_learns_in_raw_units():
    torch.manual_seed(0)
    demonstrations = [constant(state, 100 + 3 * state) for state in np.linspace(-5, 5, 21)]
    policy = train_policy(ActConfig(**SIZES, dim_model=32, dim_feedforward=32), demonstrations, Schedule(400, 32))
    assert policy.predict({STATE: np.array([[-2.0], [4.0]])})[:, 0, 0] == pytest.approx([94, 112], abs=1)


def test_diffusion_keeps_two_modes_apart():
    torch.manual_seed(0)
    config = DiffusionConfig(**SIZES, down_dims=(16, 16), prediction_type="sample", num_inference_steps=10)
    policy = train_policy(config, [constant(0, -3), constant(0, 3)], Schedule(400, 32))
    actions = policy.predict({STATE: np.zeros((200, 2, 1))})[:, 0, 0]
    assert np.mean(np.abs(actions) > 2.5) > 0.9
    assert 0.3 < np.mean(actions > 0) < 0.7


def test_platt_scaling_undoes_overconfidence():
    torch.manual_seed(0)
    true_logits = 2 * torch.randn(20_000)
    slope, intercept = platt_scaling(4 * true_logits + 2, torch.bernoulli(true_logits.sigmoid()))
    assert (slope, intercept) == pytest.approx((0.25, -0.5), abs=0.05)


def test_a_small_rebuild_gives_a_library_that_loads(tmp_path):
    budget = Budget(4, Schedule(20, 32), 32, ValueBudget.of(150, 20, 20))
    rebuild("cubes", tmp_path / "built", budget, 0, Progress(disable=True))
    library = Library.load(tmp_path / "built")
    achieved = library.assess(stack([Cubes().observe()])).achieved[0]
    assert (
        achieved[library.index("put the red cube on spot 2")]
        > 0.5
        > achieved[library.index("put the red cube on spot 9")]
    )


@pytest.mark.parametrize("world", CURRICULA)
def test_each_shipped_library_is_what_its_curriculum_describes(world):
    curriculum, shipped = CURRICULA[world], read_manifest(shipped_library(world))
    unlearned = [entry.model_copy(update={"value": False}) for entry in shipped.skills]
    assert shipped.model_copy(update={"skills": unlearned}) == curriculum.manifest
    episodes = explore(curriculum, partial(noisy_teacher, curriculum), 1, impossible_weight=0, interruption_rate=0)
    assert np.mean([each.succeeded for each in episodes]) > 0.8
    first = episodes[0]
    assert [curriculum.labels(first.observations[at])[curriculum.goals.index(first.goal)] for at in (0, -1)] == [
        False,
        True,
    ]
