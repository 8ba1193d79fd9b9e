"""Diffusion Policy (Chi et al. 2023): a chunk of actions is denoised, conditioned on the latest observations."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...core.errors import AffordantError, unknown
from ..layers import perceptron
from .flat import FlatConfig, FlatPolicy
from .noise_schedule import NoiseSchedule, ScheduleConfig
from .policy import Randoms, given_noise, normal_noise
from .residual_mlp import MlpConfig, ResidualMlp
from .unet import Unet, UnetConfig


@dataclass(frozen=True, kw_only=True)
class DiffusionConfig(FlatConfig, UnetConfig, MlpConfig, ScheduleConfig):
    family = "diffusion"

    denoiser: str = "unet"
    n_obs_steps: int = 2
    horizon: int = 8
    """The length of the denoised chunk, which starts at the oldest observation."""
    encoder_dims: tuple[int, ...] = ()
    """Layers between the observations and the U-Net. LeRobot has none for state."""

    @property
    def action_offsets(self) -> range:
        return range(1 - self.n_obs_steps, 1 - self.n_obs_steps + self.horizon)

    @property
    def predicted_steps(self) -> int:
        return self.n_action_steps

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.denoiser not in ("unet", "mlp"):
            raise unknown("denoiser", self.denoiser, ("unet", "mlp"))
        if self.denoiser == "unet" and self.horizon % (shrinkage := 2 ** (len(self.down_dims) - 1)):
            raise AffordantError(f"with {len(self.down_dims)} down_dims, horizon must be a multiple of {shrinkage}")


class DiffusionPolicy(FlatPolicy):
    config: DiffusionConfig

    def __init__(self, config: DiffusionConfig) -> None:
        super().__init__(config)
        sizes = [config.n_obs_steps * config.frame_size, *config.encoder_dims]
        self.encoder = perceptron(sizes)
        self.denoiser = (
            Unet(config, config.action_size, sizes[-1])
            if config.denoiser == "unet"
            else ResidualMlp(config, config.horizon * config.action_size, sizes[-1])
        )
        self.schedule = NoiseSchedule(config)

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """Padding is not masked: sampling denoises every offset, so every offset must have been learned."""
        noisy, steps, target = self.schedule.corrupt(actions)
        return torch.nn.functional.mse_loss(self.denoiser(noisy, steps, self._condition(observation)), target)

    def draw_noise(self, rows: int, start: np.ndarray | None, randoms: Randoms) -> Tensor:
        """(rows, draws, horizon, action)."""
        shape = (self.config.horizon, self.config.action_size)
        first = given_noise(start, rows, shape, randoms)
        return torch.stack([first, *(normal_noise(rows, shape, randoms) for _ in range(self.schedule.fresh_draws))], 1)

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        return self.denoised(observation, noise)[:, self.config.n_obs_steps - 1 :]

    def denoised(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """The whole horizon."""
        condition = self._condition(observation)
        return self.schedule.denoise(
            noise, lambda chunk, step: self.denoiser(chunk, chunk.new_full(chunk.shape[:1], step), condition)
        )

    def _condition(self, observation: Mapping[str, Tensor]) -> Tensor:
        return self.encoder(self.frames(observation).flatten(1))
