"""The property that defines each family."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.core.features import ENVIRONMENT, GOAL, STATE
from affordant.core.fitting import Schedule
from affordant.skills.policies import BesoConfig, CloningConfig, ImplicitConfig, RecurrentConfig, create_policy
from affordant.skills.policies.energy import Energy
from affordant.skills.policies.transitions import smoother
from affordant.training.frames import Demonstration
from affordant.training.imitation import train_policy
from hypothesis import given
from hypothesis import strategies as st

SMALL = {"inputs": {STATE: 1}, "action_size": 1, "encoder_dims": (64, 64)}


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_an_energy_fits_the_jump_and_the_two_values_that_regression_averages_away():
    """Left of zero the action is -1 or 1. Right of it, it is 0.5, until it jumps to -0.5."""
    random = np.random.default_rng(0)
    states = random.uniform(-1, 1, (2000, 1))
    shown = [
        Demonstration(
            {STATE: states}, np.where(states < 0, random.choice([-1, 1], (2000, 1)), np.sign(0.5 - states) / 2)
        )
    ]
    asked, one_step = np.linspace(-0.99, 0.99, 100)[:, None], {**SMALL, "chunk_size": 1, "n_action_steps": 1}

    def misses(policy):
        actions = policy.predict({STATE: asked})[:, 0]
        return np.where(asked < 0, np.abs(np.abs(actions) - 1), np.abs(actions - np.sign(0.5 - asked) / 2)) > 0.1

    assert misses(train_policy(CloningConfig(**one_step), shown, Schedule(300, 64)))[:45].all()
    learned = train_policy(ImplicitConfig(**one_step), shown, Schedule(700, 64, 1e-2))
    for optimizer in ("langevin", "derivative_free"):
        policy = create_policy(replace(learned.config, optimizer=optimizer))
        policy.load_state_dict(learned.state_dict())
        assert misses(policy).mean() < 0.06


def test_the_energys_slope_and_integral_agree_with_autograd_and_a_grid():
    energy = Energy([1], 1, 16)
    encoded, actions = torch.randn(2, 16), torch.linspace(-1.1, 1.1, 1001).repeat(2, 1)[..., None].requires_grad_()
    (slope,) = torch.autograd.grad(energy(encoded, actions).sum(), actions)
    torch.testing.assert_close(energy.slope(encoded, actions), slope, atol=1e-4, rtol=1e-4)
    whole, _ = energy.log_partition(encoded, torch.zeros(2, 1), 50_000)
    torch.testing.assert_close(whole, (-energy(encoded, actions)).logsumexp(1) + np.log(2.2 / 1000), atol=0.05, rtol=0)


def test_one_beso_model_acts_with_a_goal_and_without():
    """From one start, half of the demonstrations go left and half go right."""
    shown = [Demonstration({STATE: side * np.arange(4.0)[:, None]}, np.full((4, 1), side)) for side in (-1.0, 1.0)]
    config = BesoConfig(
        **SMALL, goal_feature=STATE, dim_model=32, dim_feedforward=32, chunk_size=4, actions_per_token=2
    )
    policy, start = train_policy(config, shown, Schedule(400, 64, 5e-3)), {STATE: np.zeros((300, 1))}
    goals = np.repeat([[-3.0], [3.0], [np.nan]], 100, axis=0)
    left, right, free = policy.predict(start | {GOAL: goals})[:, 0, 0].reshape(3, 100)
    assert (left < -0.7).mean() > 0.95 and (right > 0.7).mean() > 0.95
    for actions in (free, policy.predict(start)[:, 0, 0]):
        assert 0.25 < (actions > 0).mean() < 0.75 and (np.abs(actions) > 0.7).mean() > 0.75
    with pytest.raises(AffordantError, match="goal has shape"):
        policy.predict(start | {GOAL: np.zeros((300, 2))})


def test_besos_denoiser_is_causal_and_leaves_a_clean_chunk_alone():
    policy = create_policy(BesoConfig(**SMALL, actions_per_token=1))
    chunk, context = torch.randn(1, 8, 1), torch.randn(1, 2, 64)
    changed = torch.cat([chunk[:, :5], -chunk[:, 5:]], dim=1)
    first, second = (policy.denoised(each, torch.ones(1, 1, 1), context) for each in (chunk, changed))
    assert ((first - second).abs().flatten() > 1e-6).tolist() == [False] * 5 + [True] * 3
    torch.testing.assert_close(policy.denoised(chunk, torch.full((1, 1, 1), 1e-6), context), chunk, atol=1e-4, rtol=0)


def test_auto_conditioning_follows_a_goal_that_moves_beyond_the_demonstrations_horizon():
    random, shown = np.random.default_rng(0), []
    for start, goal in random.uniform(-1, 1, (100, 2)):
        places, pushes, push = [start], [], 0.0
        for _ in range(24):
            pushes.append(push := 0.7 * push + 0.3 * np.clip(0.2 * (goal - places[-1]) - 0.3 * push, -0.1, 0.1))
            places.append(places[-1] + push)
        shown.append(
            Demonstration(
                {STATE: np.array(places[:-1])[:, None], ENVIRONMENT: np.full((24, 1), goal)}, np.array(pushes)[:, None]
            )
        )
    starts, *goals = random.uniform(-0.8, 0.8, (3, 50, 1))

    def final_miss(own_steps):
        torch.manual_seed(0)
        sizes = {"inputs": {STATE: 1, ENVIRONMENT: 1}, "context_size": 16, "lstm_width": 32, "components": 2}
        config = RecurrentConfig(**SMALL | sizes, chunk_size=12, n_action_steps=12, own_steps=own_steps)
        policy, path = train_policy(config, shown, Schedule(250, 64, 5e-3)), [starts, starts]
        for goal in (
            goals[0],
            goals[1],
            goals[1],
            goals[1],
        ):  # Moved on the way, and twice as long as any demonstration.
            seen = {STATE: np.stack(path[-2:], axis=1), ENVIRONMENT: np.stack([goal, goal], axis=1)}
            path += list(path[-1] + policy.predict(seen).cumsum(1).swapaxes(0, 1))
        return np.abs(path[-1] - goals[1]).mean()

    assert (own := final_miss(own_steps=5)) < 0.05 and own < 0.7 * final_miss(own_steps=0)


@given(st.lists(st.floats(-10, 10), min_size=2, max_size=20), st.floats(0, 20))
def test_smoothing_minimises_its_objective_from_where_the_robot_is(rough, gamma):
    rough = torch.tensor(rough)
    path = (smoother(len(rough) - 1, gamma) @ rough).requires_grad_()
    ((path - rough).square().sum() + gamma * path.diff().square().sum()).backward()
    assert path[0].item() == pytest.approx(rough[0].item(), abs=1e-4)
    assert path.grad[1:].abs().max() < 1e-2
