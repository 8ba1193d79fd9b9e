"""Diffusion Policy (Chi et al. 2023): a chunk of actions is denoised, conditioned on the latest observations."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import torch
from torch import Tensor, nn

from ...core.errors import AffordantError, unknown
from ...core.features import STATE
from ..layers import perceptron
from .keypoints import KeypointConfig, KeypointEncoder
from .noise_schedule import NoiseSchedule, ScheduleConfig
from .policy import Policy, PolicyConfig, Randoms
from .residual_mlp import MlpConfig, ResidualMlp
from .resnet import ResNet
from .unet import Unet, UnetConfig


@dataclass(frozen=True, kw_only=True)
class DiffusionConfig(PolicyConfig, UnetConfig, MlpConfig, ScheduleConfig, KeypointConfig):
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
        if len(set(self.seen_sizes.values())) > 1:
            raise AffordantError("a diffusion policy's cameras must all have one size")


class DiffusionPolicy(Policy):
    config: DiffusionConfig

    def __init__(self, config: DiffusionConfig) -> None:
        super().__init__(config)
        self.keypoints = nn.ModuleList(
            KeypointEncoder(config, ResNet(config.vision_backbone, config.use_group_norm, config.vision_stages), size)
            for size in list(config.seen_sizes.values())[: None if config.use_separate_rgb_encoder_per_camera else 1]
        )
        seen = sum(config.inputs.values()) + len(config.cameras) * 2 * config.spatial_softmax_num_keypoints
        sizes = [config.n_obs_steps * seen, *config.encoder_dims]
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
        shape = (rows, self.config.horizon, self.config.action_size)
        if start is not None and np.shape(start) != shape:
            raise AffordantError(f"noise has shape {np.shape(start)}; the policy needs {shape}")

        def draw() -> Tensor:
            own = [torch.randn(shape[1:], generator=random) for random in randoms]
            return torch.stack(own) if own else torch.randn(shape)

        first = draw() if start is None else torch.tensor(start, dtype=torch.float32)
        return torch.stack([first, *(draw() for _ in range(self.schedule.fresh_draws))], dim=1)

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        return self.denoised(observation, noise)[:, self.config.n_obs_steps - 1 :]

    def denoised(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """The whole horizon."""
        condition = self._condition(observation)
        return self.schedule.denoise(
            noise, lambda chunk, step: self.denoiser(chunk, chunk.new_full(chunk.shape[:1], step), condition)
        )

    def _condition(self, observation: Mapping[str, Tensor]) -> Tensor:
        parts = [observation[name] for name in self.config.inputs]
        after_state = int(STATE in self.config.inputs)  # Where LeRobot's weights expect the cameras.
        parts[after_state:after_state] = [
            encode(observation[name]) for (name, *_), encode in zip(self.config.cameras, cycle(self.keypoints))
        ]
        return self.encoder(torch.cat(parts, dim=-1).flatten(1))
