import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.core.features import ENVIRONMENT, EXPERT, GOAL, LATER, STATE
from affordant.skills.ensembling import TemporalEnsemble
from affordant.skills.normalizer import Normalizer
from affordant.skills.policies import FAMILIES, ActConfig, BesoConfig, DiffusionConfig, create_policy
from affordant.skills.policies.noise_schedule import NoiseSchedule, ScheduleConfig

SIZES = {"inputs": {STATE: 3, ENVIRONMENT: 2}, "action_size": 2}


@pytest.mark.parametrize(
    "config",
    [
        ActConfig(**SIZES, n_decoder_layers=2),
        DiffusionConfig(**SIZES, down_dims=(8, 16, 32)),
        ActConfig(**SIZES, cameras=[("top", 40, 40)]),
        DiffusionConfig(**SIZES, cameras=[("top", 40, 40)], use_group_norm=True),
        BesoConfig(**SIZES, goal_feature=ENVIRONMENT),
        *(FAMILIES[family][0](**SIZES, chunk_size=8) for family in ("bc", "ibc", "mdn", "iq")),
    ],
)
def test_every_layer_gets_a_gradient(config):
    torch.manual_seed(0)
    policy = create_policy(config)
    optimizer = torch.optim.Adam(policy.parameters())
    for _ in range(3):  # ACT's decoder starts from zeros, so some gradients need its biases to have moved.
        optimizer.zero_grad()
        observation = {name: torch.randn(4, config.n_obs_steps, size) for name, size in config.inputs.items()}
        observation["top"] = torch.randn(4, config.n_obs_steps, 40, 40, 3)
        observation |= {LATER + name: torch.randn(4, 8, size) for name, size in config.inputs.items()}
        observation |= {GOAL: torch.randn(4, 1, 2), EXPERT: torch.ones(4, 1, 1)}
        policy.loss(observation, torch.randn(4, 8, 2), torch.zeros(4, 8, dtype=torch.bool)).backward()
        optimizer.step()
    idle = [name for name, weight in policy.named_parameters() if weight.grad is None or not weight.grad.any()]
    assert set(idle) <= {"decoder.layers.0.self_attention.in_proj_weight"}  # Its values are all zero, by design.


def test_a_constant_dimension_does_not_explode():
    for to_unit_range in (False, True):
        normalizer = Normalizer(2)
        normalizer.fit(torch.tensor([[5.0, 0.0], [5.0, 4.0]]), to_unit_range)
        raw = torch.tensor([5.01, 4.0])
        assert normalizer(raw)[0] == pytest.approx(0.01, abs=1e-5)
        torch.testing.assert_close(normalizer.undo(normalizer(raw)), raw)


@pytest.mark.parametrize("sampler", ["DDPM", "DDIM"])
@pytest.mark.parametrize("prediction", ["epsilon", "sample"])
def test_samplers_recover_a_gaussian_from_its_exact_denoiser(sampler, prediction):
    torch.manual_seed(0)
    mean, deviation = 0.3, 0.5
    config = ScheduleConfig(
        noise_scheduler_type=sampler, prediction_type=prediction, num_train_timesteps=400, clip_sample=False
    )
    schedule = NoiseSchedule(config)

    def denoiser(chunk, step):
        signal = schedule.signal[step].double()
        noise = (1 - signal).sqrt() * (chunk - signal.sqrt() * mean) / (signal * deviation**2 + 1 - signal)
        return noise if prediction == "epsilon" else (chunk - (1 - signal).sqrt() * noise) / signal.sqrt()

    samples = schedule.denoise(torch.randn(1 + schedule.fresh_draws, 20_000).T, denoiser)
    assert (samples.mean(), samples.std()) == pytest.approx((mean, deviation), abs=0.02)


def test_temporal_ensembling_weighs_older_chunks_more():
    ensemble = TemporalEnsemble(np.log(2))
    chunks = np.array([[1, 2.0], [5, 6.0], [9, 0.0]])[..., None]
    actions = [ensemble.add(step, chunk)[0, 0] for step, chunk in enumerate(chunks)]
    assert actions == pytest.approx([1, (2 + 5 / 2) / 1.5, (6 + 9 / 2) / 1.5])


@pytest.mark.parametrize(
    ("observation", "cause"),
    [
        ({STATE: np.zeros((1, 2, 3))}, "lacks observation.environment_state"),
        ({STATE: np.zeros((1, 3)), ENVIRONMENT: np.zeros((1, 2))}, r"needs \(batch, 2, 3\)"),
        ({STATE: np.full((1, 2, 3), np.nan), ENVIRONMENT: np.zeros((1, 2, 2))}, "not finite"),
    ],
)
def test_bad_observations_are_refused(observation, cause):
    with pytest.raises(AffordantError, match=cause):
        create_policy(DiffusionConfig(**SIZES)).predict(observation)
