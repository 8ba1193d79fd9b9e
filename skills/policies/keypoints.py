"""How Diffusion Policy sees: a picture becomes a few keypoints, by spatial softmax (Finn et al. 2016)."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...core.errors import AffordantError
from ..layers import in_float32
from .resnet import ResNet


@dataclass(frozen=True, kw_only=True)
class KeypointConfig:
    crop_shape: tuple[int, int] | None = None
    """Taken after any resize: from the centre, or in training from anywhere."""
    use_group_norm: bool = False
    spatial_softmax_num_keypoints: int = 32
    use_separate_rgb_encoder_per_camera: bool = False


class KeypointEncoder(nn.Module):
    grid: Tensor

    def __init__(self, config: KeypointConfig, backbone: ResNet, whole: tuple[int, int]) -> None:
        super().__init__()
        kept = config.crop_shape or whole
        if not all(0 < part <= length for part, length in zip(kept, whole, strict=True)):
            raise AffordantError(f"crop_shape {list(kept)} does not fit in a picture of {list(whole)}")
        self._kept, self._spare = kept, [length - part for part, length in zip(kept, whole, strict=True)]
        coordinates = 2 * config.spatial_softmax_num_keypoints
        self.backbone = backbone
        self.heatmaps = nn.Conv2d(backbone.features, config.spatial_softmax_num_keypoints, 1)
        self.out = nn.Linear(coordinates, coordinates)
        heights, widths = (torch.linspace(-1, 1, math.ceil(part / backbone.stride)) for part in kept)
        self.register_buffer("grid", torch.cartesian_prod(heights, widths).flip(-1))  # Each cell's x and y.

    def forward(self, pictures: Tensor) -> Tensor:
        """(batch, steps, height, width, 3) to (batch, steps, 2 × keypoints)."""
        frames = self._cropped(pictures).flatten(0, 1).permute(0, 3, 1, 2)
        return in_float32(self._keypoints, self.backbone(frames)).unflatten(0, pictures.shape[:2])

    def _keypoints(self, maps: Tensor) -> Tensor:
        attention = self.heatmaps(maps).flatten(2).softmax(-1)
        return self.out((attention @ self.grid).flatten(1)).relu()

    def _cropped(self, pictures: Tensor) -> Tensor:
        def window(of: Tensor, top: int, left: int) -> Tensor:
            return of[..., top : top + self._kept[0], left : left + self._kept[1], :]

        if not (self.training and any(self._spare)):
            return window(pictures, *(round(spare / 2) for spare in self._spare))
        corners = (torch.randint(spare + 1, (len(pictures),)).tolist() for spare in self._spare)
        return torch.stack(list(map(window, pictures, *corners, strict=True)))
