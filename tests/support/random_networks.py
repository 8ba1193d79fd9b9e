"""Small networks with random weights, which need no download."""

import numpy as np
import torch
from affordant.core.features import STATE
from affordant.skills.policies import (
    ActConfig,
    BesoConfig,
    CloningConfig,
    DiffusionConfig,
    ImplicitConfig,
    RecurrentConfig,
    create_policy,
)

_ROBOT = {"inputs": {STATE: 3}, "action_size": 3}
_CAMERA = {"cameras": [("top", 40, 48)], "vision_stages": 2}
CONFIGS = {
    "act": ActConfig(**_ROBOT, **_CAMERA, dim_feedforward=1024, resize_shape=(32, 32)),
    "ddpm": DiffusionConfig(
        **_ROBOT, **_CAMERA, down_dims=(16, 160), noise_scheduler_type="DDPM", num_inference_steps=3
    ),
    "mlp": DiffusionConfig(
        **_ROBOT, **_CAMERA, denoiser="mlp", num_inference_steps=2, use_group_norm=True, relative_actions=True
    ),
    "bc": CloningConfig(**_ROBOT, **_CAMERA),
    "langevin": ImplicitConfig(**_ROBOT, **_CAMERA, iterations=3, candidates=1),
    "derivative-free": ImplicitConfig(**_ROBOT, **_CAMERA, iterations=3, candidates=1, optimizer="derivative_free"),
    "beso": BesoConfig(**_ROBOT, **_CAMERA, goal_feature=STATE),
    "mdn": RecurrentConfig(**_ROBOT, **_CAMERA, components=1, basis_functions=2),
}


def random_policy(name):
    torch.manual_seed(0)
    policy = create_policy(CONFIGS[name]).eval()
    for key, tensor in policy.state_dict().items():
        if "bias" in key or "running" in key:  # These start at values under which a mistake would not show.
            tensor.add_(0.2 * torch.rand(tensor.shape))
    return policy


def observed(config, rows, seed):
    random, lead = np.random.default_rng(seed), (rows, config.n_obs_steps)
    return {
        STATE: random.standard_normal((*lead, 3), np.float32),
        "top": random.integers(0, 256, (*lead, 40, 48, 3), np.uint8),
        **{name: random.standard_normal((rows, 1, size), np.float32) for name, size in config.hints.items()},
    }
