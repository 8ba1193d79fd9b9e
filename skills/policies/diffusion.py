"""Diffusion Policy (Chi et al. 2023): a chunk of actions is denoised, conditioned on the latest observations."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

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

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor | None, randoms: Randoms) -> Tensor:
        condition = self._condition(observation)
        shape = (len(condition), self.config.horizon, self.config.action_size)
        if noise is not None and noise.shape != shape:
            raise AffordantError(f"noise has shape {tuple(noise.shape)}; the policy needs {shape}")

        def draw() -> Tensor:
            # Drawn on the CPU, so that a seed means the same noise on every device.
            rows = [torch.randn(shape[1:], generator=random) for random in randoms]
            return (torch.stack(rows) if rows else torch.randn(shape)).to(condition.device)

        def denoiser(chunk: Tensor, step: int) -> Tensor:
            return self.denoiser(chunk, condition.new_full(shape[:1], step), condition)

        chunk = self.schedule.denoise(draw() if noise is None else noise, denoiser, draw)
        return chunk[:, self.config.n_obs_steps - 1 :]

    def _condition(self, observation: Mapping[str, Tensor]) -> Tensor:
        parts = [observation[name] for name in self.config.inputs]
        after_state = int(STATE in self.config.inputs)  # Where LeRobot's weights expect the cameras.
        parts[after_state:after_state] = [
            encode(observation[name]) for (name, *_), encode in zip(self.config.cameras, cycle(self.keypoints))
        ]
        return self.encoder(torch.cat(parts, dim=-1).flatten(1))
