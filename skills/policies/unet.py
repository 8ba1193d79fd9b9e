"""Diffusion Policy's denoiser: a U-Net over time, conditioned by FiLM."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn

from ..layers import Conv1d, in_float32


@dataclass(frozen=True, kw_only=True)
class UnetConfig:
    down_dims: tuple[int, ...] = (32, 64)
    kernel_size: int = 3
    n_groups: int = 4
    diffusion_step_embed_dim: int = 16
    use_film_scale_modulation: bool = True


def _convolution(config: UnetConfig, before: int, after: int) -> nn.Sequential:
    convolve = Conv1d(before, after, config.kernel_size, padding=config.kernel_size // 2)
    return nn.Sequential(convolve, nn.GroupNorm(config.n_groups, after), nn.Mish())


class Block(nn.Module):
    """Two convolutions and a shortcut. Between them the condition scales and shifts each channel."""

    def __init__(self, config: UnetConfig, before: int, after: int, condition_size: int) -> None:
        super().__init__()
        self.scales = config.use_film_scale_modulation
        self.first = _convolution(config, before, after)
        self.film = nn.Linear(condition_size, after * (1 + self.scales))
        self.second = _convolution(config, after, after)
        self.shortcut = nn.Identity() if before == after else Conv1d(before, after, 1)

    def forward(self, signal: Tensor, condition: Tensor) -> Tensor:
        hidden, shift = self.first(signal), self.film(condition)[..., None]
        if self.scales:
            scale, shift = shift.chunk(2, dim=1)
            hidden = hidden * scale
        return self.second(hidden + shift) + self.shortcut(signal)


class Level(nn.Module):
    def __init__(self, config: UnetConfig, before: int, after: int, condition_size: int) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(Block(config, size, after, condition_size) for size in (before, after))

    def forward(self, signal: Tensor, condition: Tensor) -> Tensor:
        for block in self.blocks:
            signal = block(signal, condition)
        return signal


class Unet(nn.Module):
    frequencies: Tensor

    def __init__(self, config: UnetConfig, action_size: int, observation_size: int) -> None:
        super().__init__()
        widths, step_size = config.down_dims, config.diffusion_step_embed_dim
        condition = step_size + observation_size
        rising = list(pairwise(reversed(widths)))
        self.register_buffer("frequencies", 1e4 ** -torch.linspace(0, 1, step_size // 2), persistent=False)
        self.embed_step = nn.Sequential(
            nn.Linear(step_size, 4 * step_size), nn.Mish(), nn.Linear(4 * step_size, step_size)
        )
        self.down = nn.ModuleList(Level(config, *sizes, condition) for sizes in pairwise((action_size, *widths)))
        self.shrink = nn.ModuleList(Conv1d(width, width, 3, stride=2, padding=1) for width in widths[:-1])
        self.middle = Level(config, widths[-1], widths[-1], condition)
        self.up = nn.ModuleList(Level(config, 2 * wide, narrow, condition) for wide, narrow in rising)
        self.grow = nn.ModuleList(nn.ConvTranspose1d(narrow, narrow, 4, stride=2, padding=1) for _, narrow in rising)
        self.head = nn.Sequential(_convolution(config, widths[0], widths[0]), Conv1d(widths[0], action_size, 1))

    def forward(self, chunk: Tensor, step: Tensor, observation: Tensor) -> Tensor:
        """`chunk` is (batch, horizon, action), `step` (batch,) and `observation` (batch, size)."""
        angles = step[:, None] * self.frequencies
        embedded_step = self.embed_step(torch.cat([angles.sin(), angles.cos()], dim=-1))
        condition = nn.functional.mish(torch.cat([embedded_step, observation], dim=-1))

        signal = self.down[0](chunk.transpose(1, 2), condition)
        skips = []  # The finest level has none, as in the published network.
        for shrink, level in zip(self.shrink, list(self.down)[1:], strict=True):
            signal = level(shrink(signal), condition)
            skips.append(signal)
        signal = self.middle(signal, condition)
        for level, grow in zip(self.up, self.grow, strict=True):
            signal = grow(level(torch.cat([signal, skips.pop()], dim=1), condition))
        return in_float32(self.head[1], self.head[0](signal)).transpose(1, 2)
