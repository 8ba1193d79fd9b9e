"""Training a policy of any family on demonstrations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..core.features import ACTION, Observation
from ..core.fitting import Schedule, fit
from ..skills.policies import Policy, PolicyConfig, create_policy


@dataclass(frozen=True)
class Demonstration:
    inputs: Observation
    """The policy's inputs, each (steps, size)."""
    actions: np.ndarray


class Chunks:
    """Each step of each demonstration, with the observations before it and the actions around it."""

    def __init__(self, demonstrations: Sequence[Demonstration], config: PolicyConfig) -> None:
        self.actions = torch.from_numpy(np.concatenate([each.actions for each in demonstrations]))
        self.inputs = {
            name: torch.from_numpy(np.concatenate([each.inputs[name] for each in demonstrations]))
            for name in config.inputs
        }
        lengths = torch.tensor([len(each.actions) for each in demonstrations])
        self._first = (lengths.cumsum(0) - lengths).repeat_interleave(lengths)[:, None]
        self._last = (lengths.cumsum(0) - 1).repeat_interleave(lengths)[:, None]
        self._history = torch.arange(1 - config.n_obs_steps, 1)
        self._offsets = torch.tensor(config.action_offsets)

    def __len__(self) -> int:
        return len(self.actions)

    def batch(self, steps: Tensor) -> tuple[dict[str, Tensor], Tensor, Tensor]:
        """Observations, actions and padding. Past an end of its demonstration, a window repeats that end."""
        first, last = self._first[steps], self._last[steps]
        seen = (steps[:, None] + self._history).clamp(first, last)
        wanted = steps[:, None] + self._offsets
        acted = wanted.clamp(first, last)
        return {name: values[seen] for name, values in self.inputs.items()}, self.actions[acted], acted != wanted


def train_policy(
    config: PolicyConfig,
    demonstrations: Sequence[Demonstration],
    schedule: Schedule,
    on_step: Callable[[], None] = lambda: None,
) -> Policy:
    chunks, policy = Chunks(demonstrations, config), create_policy(config)
    for name, values in chunks.inputs.items():
        policy.normalizers.of(name).fit(values)
    policy.normalizers.of(ACTION).fit(chunks.actions, to_unit_range=True)  # Diffusion clips its samples to [-1, 1].

    def loss(steps: Tensor) -> Tensor:
        observation, actions, padding = chunks.batch(steps)
        return policy.loss(policy.normalizers(observation), policy.normalizers.of(ACTION)(actions), padding)

    fit(policy, loss, len(chunks), schedule, on_step)
    return policy
