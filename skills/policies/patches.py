"""How ACT sees: each cell of a picture's feature map is a token, with a position as in DETR (Carion et al. 2020)."""

import math

import torch
from torch import Tensor, nn

from .resnet import ResNet


class PatchEncoder(nn.Module):
    def __init__(self, backbone: ResNet, size: int) -> None:
        super().__init__()
        self.backbone, self.project = backbone, nn.Conv2d(backbone.features, size, 1)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, height, width, 3) to tokens (batch, cells, size) and their positions (cells, size), row by row."""
        maps = self.project(self.backbone(pictures.permute(0, 3, 1, 2)))
        _, size, height, width = maps.shape
        rows, columns = (_waves(length, size // 2, maps.device) for length in (height, width))
        positions = torch.cat([rows.repeat_interleave(width, dim=0), columns.repeat(height, 1)], dim=-1)
        return maps.flatten(2).transpose(1, 2), positions


def _waves(length: int, size: int, device: torch.device) -> Tensor:
    """Sines and cosines in turn, (length, size). The fastest pair goes round once over the whole length."""
    turns = torch.arange(1, length + 1, device=device) / (length + 1e-6)
    angles = 2 * math.pi * turns[:, None] * 1e4 ** (-torch.arange(0, size, 2, device=device) / size)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)
