"""Plain behaviour cloning: regression from observations to a chunk. It averages demonstrations that differ."""

from collections.abc import Mapping
from dataclasses import dataclass

from torch import Tensor

from ..layers import in_float32, perceptron
from .flat import ChunkConfig, FlatPolicy


@dataclass(frozen=True, kw_only=True)
class CloningConfig(ChunkConfig):
    family = "bc"

    encoder_dims: tuple[int, ...] = (256, 256, 256)


class CloningPolicy(FlatPolicy):
    config: CloningConfig

    def __init__(self, config: CloningConfig) -> None:
        super().__init__(config)
        ends = config.n_obs_steps * config.frame_size, config.chunk_size * config.action_size
        self.network = perceptron([ends[0], *config.encoder_dims, ends[1]])

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        return (self._chunk(observation) - actions)[~padding].square().mean()

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """Within the range of the demonstrations."""
        return self._chunk(observation).clamp(-1, 1)

    def _chunk(self, observation: Mapping[str, Tensor]) -> Tensor:
        flat = in_float32(self.network, self.frames(observation).flatten(1))
        return flat.unflatten(1, (self.config.chunk_size, -1))
