"""A denoiser that reads the whole chunk at once. On a CPU it learns far faster than the U-Net."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ..layers import Dropout, in_float32, perceptron

_STEP_FREQUENCIES = 16


@dataclass(frozen=True, kw_only=True)
class MlpConfig:
    mlp_width: int = 384
    mlp_blocks: int = 4
    mlp_dropout: float = 0.0


class ResidualMlp(nn.Module):
    frequencies: Tensor

    def __init__(self, config: MlpConfig, chunk_size: int, observation_size: int) -> None:
        super().__init__()
        width = config.mlp_width
        self.register_buffer("frequencies", 1e3 ** -torch.linspace(0, 1, _STEP_FREQUENCIES), persistent=False)
        self.embed = nn.Linear(chunk_size + 2 * _STEP_FREQUENCIES + observation_size, width)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), perceptron([width, width, width]), Dropout(config.mlp_dropout))
            for _ in range(config.mlp_blocks)
        )
        self.head = nn.Linear(width, chunk_size)

    def forward(self, chunk: Tensor, step: Tensor, observation: Tensor) -> Tensor:
        """`chunk` is (batch, horizon, action), `step` (batch,) and `observation` (batch, size)."""
        angles = step[:, None] * self.frequencies
        inputs = torch.cat([chunk.flatten(1), angles.sin(), angles.cos(), observation], dim=-1)
        hidden = in_float32(self.embed, inputs)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        return in_float32(self.head, hidden).view_as(chunk)
