"""Whether an observation is like those that a network learned from. Elsewhere its confidence means nothing."""

import torch
from torch import Tensor, nn

_PROTOTYPES = 512
_MOST_SAMPLES = 20_000
_LEAST_RANGE, _LEAST_RANGE_OF_SIGHT = 1e-3, 3.0
_LEAST_RADIUS = 0.3  # Of the data's own spread. Recordings that are near copies of each other would leave no room.
_KNOWN_UP_TO, _UNKNOWN_FROM = 1.25, 1.75


class Novelty(nn.Module):
    """An observation's strangeness is the greater of two numbers that are about 1 at the edge of the data: its distance
    from the nearest prototype over `radius`, and 1 plus the most ranges by which a feature is outside its range."""

    prototypes: Tensor
    radius: Tensor
    middle: Tensor
    extent: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("prototypes", torch.zeros(_PROTOTYPES, size))
        self.register_buffer("radius", torch.tensor(1.0))
        self.register_buffer("middle", torch.zeros(size))
        self.register_buffer("extent", torch.ones(size))

    def fit(self, samples: Tensor, held_out: Tensor, sights: int = 0) -> None:
        """Each prototype is the sample farthest from those before it, so that rare states get theirs too. The last
        `sights` features are of pictures, in which light and compression always differ a little from the recordings."""
        low, high = torch.cat([samples, held_out]).aminmax(dim=0)
        self.middle.copy_((low + high) / 2)
        self.extent.copy_((high - low).clamp(min=_LEAST_RANGE))
        self.extent[len(self.extent) - sights :].clamp_(min=_LEAST_RANGE_OF_SIGHT)
        samples, held_out = (each[:: len(each) // _MOST_SAMPLES + 1] for each in (samples, held_out))
        distances = torch.full((len(samples),), torch.inf)
        for prototype in self.prototypes:
            prototype.copy_(samples[distances.argmax()])
            distances = distances.minimum((samples - prototype).norm(dim=1))
        self.radius.copy_(
            self._distance(held_out).quantile(0.99).clamp(min=_LEAST_RADIUS * samples.std(0).norm() + 1e-3)
        )

    def forward(self, features: Tensor) -> Tensor:
        """(batch, 1): 1 for a known observation, falling to 0 for a strange one."""
        outside = ((features - self.middle).abs() / self.extent).amax(1) + 0.5
        strangeness = outside.maximum(self._distance(features) / self.radius)
        return ((_UNKNOWN_FROM - strangeness) / (_UNKNOWN_FROM - _KNOWN_UP_TO)).clamp(0, 1)[:, None]

    def _distance(self, features: Tensor) -> Tensor:
        return torch.cdist(features, self.prototypes).amin(1)
