"""IQ-Learn (Garg et al. 2021): one soft Q-function gives a policy, a reward and an affordance.

At a temperature of 1, π(a | s) ∝ exp Q(s, a), V(s) = log ∫ exp Q(s, a) da, and r(s, a, s') = Q(s, a) - γ V(s').
Q is written as V(s) + log π(a | s), with π from an energy, so that these hold by construction and no actor is needed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...core.errors import AffordantError
from ...core.features import ACTION, EXPERT, LATER
from ..layers import in_float32, perceptron
from .implicit import ImplicitConfig, ImplicitPolicy

_REWARD_SAMPLES = 500


@dataclass(frozen=True, kw_only=True)
class SoftQConfig(ImplicitConfig):
    family = "iq"

    discount: float = 0.9
    """For each chunk."""
    regularizer: float = 0.1
    """The weight of the squared reward, which is 1 / 4α in the paper's χ² divergence."""

    @property
    def later_steps(self) -> int:
        return self.chunk_size

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cameras or self.n_obs_steps != 1:
            raise AffordantError("IQ-Learn reads vectors alone, of one step; choose them with --input")
        if not (0 <= self.discount < 1 and self.regularizer > 0):
            raise AffordantError("discount must be from 0 to below 1, and regularizer above 0")


class SoftQPolicy(ImplicitPolicy):
    config: SoftQConfig  # pyright: ignore[reportIncompatibleVariableOverride]
    calibration: Tensor
    calibrated: Tensor

    def __init__(self, config: SoftQConfig) -> None:
        super().__init__(config)
        self.critic = perceptron([config.frame_size, 128, 128, 1])
        self.register_buffer("calibration", torch.zeros(2))  # The slope and intercept from V to log-odds.
        self.register_buffer("calibrated", torch.tensor(False))

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """-E_expert[r] + E_all[V(s) - γ V(s')] + regularizer × E_all[r²]. V(s') is a fixed target, so it is left out
        where it would only add a constant. An episode's last state leads to itself."""
        whole, own = self.energy.log_partition(
            self.encoded(observation), actions.flatten(1), self.config.counter_examples
        )
        value = self._value(observation)
        quality = value - own - whole
        with torch.no_grad():
            later = {name: observation.get(LATER + name, observation[name])[:, -1:] for name in self.config.inputs}
            following = self._value(later)
        expert, reward = observation[EXPERT].flatten(), quality - self.config.discount * following
        weights = expert / expert.mean().clamp(min=1e-6)
        return (value - weights * quality + self.config.regularizer * reward.square()).mean()

    @torch.inference_mode()
    def value(self, observation: Mapping[str, Any]) -> np.ndarray:
        """V of each row of a raw batch."""
        return self._value(self.normalizers(self._read_onto_device(observation))).cpu().numpy()

    @torch.inference_mode()
    def reward(self, observation: Mapping[str, Any], actions: np.ndarray, later: Mapping[str, Any]) -> np.ndarray:
        """What was recovered for each raw chunk (batch, chunk_size, action), which led to the observation `later`."""
        raw, following = self._read_onto_device(observation), self.value(later)
        if np.shape(actions) != (wanted := (len(following), self.config.chunk_size, self.config.action_size)):
            raise AffordantError(f"actions have shape {np.shape(actions)}; the policy needs {wanted}")
        chunks = torch.tensor(actions, dtype=torch.float32, device=self.device) - self.origin(raw)
        seen, chunks = self.normalizers(raw), self.normalizers.of(ACTION)(chunks).flatten(1)
        encoded = self.encoded(seen)
        best = self.minimum(encoded, self.draw_noise(len(chunks), None, ()).to(self.device))
        whole, _ = self.energy.log_partition(encoded, best, _REWARD_SAMPLES)
        quality = self._value(seen) - self.energy(encoded, chunks[:, None])[:, 0] - whole
        return quality.cpu().numpy() - self.config.discount * following

    @property
    def has_affordance(self) -> bool:
        return bool(self.calibrated)

    def affordance(self, observation: Mapping[str, Any]) -> np.ndarray:
        if not self.has_affordance:
            return super().affordance(observation)
        slope, intercept = self.calibration.tolist()
        return torch.from_numpy(slope * self.value(observation) + intercept).sigmoid().numpy()

    def _read_onto_device(self, observation: Mapping[str, Any]) -> dict[str, Tensor]:
        return {name: each.to(self.device) for name, each in self.read(observation).items()}

    def _value(self, observation: Mapping[str, Tensor]) -> Tensor:
        return in_float32(self.critic, self.frames(observation).flatten(1))[:, 0] / (1 - self.config.discount)
