"""How Diffusion Policy sees: a picture becomes a few keypoints, by spatial softmax (Finn et al. 2016)."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...core.errors import AffordantError
from .resnet import FEATURES, STRIDE, ResNet


@dataclass(frozen=True, kw_only=True)
class KeypointConfig:
    resize_shape: tuple[int, int] | None = None
    crop_shape: tuple[int, int] | None = None
    """Taken from the centre, after any resize."""
    use_group_norm: bool = False
    spatial_softmax_num_keypoints: int = 32
    use_separate_rgb_encoder_per_camera: bool = False


class KeypointEncoder(nn.Module):
    grid: Tensor

    def __init__(self, config: KeypointConfig, backbone: str, size: tuple[int, int]) -> None:
        super().__init__()
        whole = config.resize_shape or size
        kept = config.crop_shape or whole
        if not all(0 < part <= length for part, length in zip(kept, whole, strict=True)):
            raise AffordantError(f"crop_shape {list(kept)} does not fit in a picture of {list(whole)}")
        starts = [round((length - part) / 2) for part, length in zip(kept, whole, strict=True)]
        self._resize = config.resize_shape
        self._rows, self._columns = (slice(start, start + part) for start, part in zip(starts, kept, strict=True))
        coordinates = 2 * config.spatial_softmax_num_keypoints
        self.backbone = ResNet(backbone, config.use_group_norm)
        self.heatmaps = nn.Conv2d(FEATURES, config.spatial_softmax_num_keypoints, 1)
        self.out = nn.Linear(coordinates, coordinates)
        heights, widths = (torch.linspace(-1, 1, math.ceil(part / STRIDE)) for part in kept)
        self.register_buffer("grid", torch.cartesian_prod(heights, widths).flip(-1))  # Each cell's x and y.

    def forward(self, pictures: Tensor) -> Tensor:
        """(batch, steps, height, width, 3) to (batch, steps, 2 × keypoints)."""
        frames = pictures.flatten(0, 1).permute(0, 3, 1, 2)
        if self._resize:
            frames = nn.functional.interpolate(frames, tuple(self._resize), mode="bilinear", antialias=True)
        attention = self.heatmaps(self.backbone(frames[..., self._rows, self._columns])).flatten(2).softmax(-1)
        return self.out((attention @ self.grid).flatten(1)).relu().unflatten(0, pictures.shape[:2])
