"""How value functions see: a frozen ResNet's map of each picture, reduced to its principal components."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..normalizer import Normalizer
from ..policies.inputs import as_floats, fitted, pictures, resized
from ..policies.resnet import ResNet

_LONGEST_SIDE = 128
_GRID = 4
_BLURS = 2
_COMPONENTS = 96


class Eyes(nn.Module):
    means: Tensor
    components: Tensor

    def __init__(self, cameras: Sequence[str]) -> None:
        super().__init__()
        self.cameras, self.size = list(cameras), len(cameras) * (_COMPONENTS + 1)
        self.colours, self.backbone = Normalizer(3), ResNet("resnet18", stages=3)
        cells = self.backbone.features * _GRID**2
        self.register_buffer("means", torch.zeros(len(cameras), cells))
        self.register_buffer("components", torch.zeros(len(cameras), cells, _COMPONENTS))

    @torch.no_grad()
    def cells(self, camera: str, frames: np.ndarray) -> Tensor:
        """Pictures (batch, height, width, 3) to (batch, cells)."""
        height, width = frames.shape[1:3]
        given = as_floats(pictures(camera, frames, 1, height, width)[:, 0].to(self.means.device))
        small = self.colours(resized(given, fitted((height, width), _LONGEST_SIDE)))
        # Blurred, as recordings have been through a video codec and a live camera has not.
        blurred = small.permute(0, 3, 1, 2)
        for _ in range(_BLURS):
            blurred = nn.functional.avg_pool2d(blurred, 3, 1, 1, count_include_pad=False)
        return nn.functional.adaptive_avg_pool2d(self.backbone(blurred), _GRID).flatten(1)

    def fit(self, camera: str, cells: Tensor) -> None:
        """Few samples get few components, since the last ones would only be those samples' noise."""
        index, count = self.cameras.index(camera), max(min(_COMPONENTS, len(cells) // 8), 1)
        self.means[index] = cells.mean(0)
        self.components[index, :, :count] = torch.pca_lowrank(cells, count, niter=4)[2]

    def even_out(self, spreads: Tensor) -> None:
        """In place, for a normaliser whose last features are ours. Scaling each component by its own spread would
        make noise as loud as what matters, so a camera's components all get that of their first."""
        own = spreads[-self.size :].view(len(self.cameras), -1)
        own[:] = own[:, :1].clone() / 3

    def forward(self, camera: str, frames: np.ndarray) -> np.ndarray:
        """The components, and the size of what they leave out, which is large in a picture of something new."""
        index = self.cameras.index(camera)
        centred = self.cells(camera, frames) - self.means[index]
        kept = centred @ self.components[index]
        rest = (centred - kept @ self.components[index].T).norm(dim=1, keepdim=True)
        return torch.cat([kept, rest], dim=1).cpu().numpy()
