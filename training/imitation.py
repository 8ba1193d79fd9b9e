"""Teaching a policy of any family to copy demonstrations."""

from collections.abc import Callable, Iterable

import torch

from ..core.features import ACTION
from ..core.fitting import Schedule, fit
from ..skills.policies import Policy, PolicyConfig, create_policy
from .frames import Demonstration, Frames
from .pretrained import COLOUR_MEAN, COLOUR_SPREAD

_STATISTICS_SAMPLES = 20_000


def untrained_policy(config: PolicyConfig, frames: Frames) -> Policy:
    """With its normalisers fitted."""
    policy = create_policy(config)
    steps = (
        torch.linspace(0, len(frames) - 1, min(len(frames), _STATISTICS_SAMPLES), dtype=torch.float64).round().long()
    )
    observation, actions, _ = frames.batch(policy, steps, pictures=False)
    for name in observation.keys() & {*config.observed, *config.hints}:
        policy.normalizers.of(name).fit(observation[name][:, -1])
    policy.fit_scales(policy.jittered(observation, 0))
    for name, *_ in config.cameras:
        policy.normalizers.of(name).load_state_dict({"centre": COLOUR_MEAN, "spread": COLOUR_SPREAD})
    # Diffusion clips its samples to [-1, 1].
    policy.normalizers.of(ACTION).fit((actions - policy.origin(observation)).flatten(0, 1), to_unit_range=True)
    return policy


def train_policy(
    config: PolicyConfig,
    demonstrations: Iterable[Demonstration],
    schedule: Schedule,
    on_step: Callable[[], None] = lambda: None,
    start: Policy | None = None,
) -> Policy:
    """In one go, on the CPU. `training_run` is for long ones."""
    with Frames(config.seen_sizes) as frames:
        for shown in demonstrations:
            frames.add(shown)
        policy = start or untrained_policy(config, frames)
        fit(policy, lambda steps: policy(*frames.batch(policy, steps)), len(frames), schedule, on_step)
    return policy
