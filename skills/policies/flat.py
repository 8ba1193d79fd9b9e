"""What the families share that read each observation as one vector."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

import torch
from torch import Tensor, nn

from ...core.errors import AffordantError
from ...core.features import STATE
from .keypoints import KeypointConfig, KeypointEncoder
from .policy import Policy, PolicyConfig
from .resnet import ResNet


@dataclass(frozen=True, kw_only=True)
class FlatConfig(PolicyConfig, KeypointConfig):
    @property
    def frame_size(self) -> int:
        return sum(self.inputs.values()) + len(self.cameras) * 2 * self.spatial_softmax_num_keypoints

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(set(self.seen_sizes.values())) > 1:
            raise AffordantError(f"a {self.family} policy's cameras must all have one size")


@dataclass(frozen=True, kw_only=True)
class ChunkConfig(FlatConfig):
    chunk_size: int = 8
    encoder_dims: tuple[int, ...] = (256, 256)
    """The hidden layers that read the observations."""

    @property
    def action_offsets(self) -> range:
        return range(self.chunk_size)


class FlatPolicy(Policy):
    def __init__(self, config: FlatConfig) -> None:
        super().__init__(config)
        self.keypoints = nn.ModuleList(
            KeypointEncoder(config, ResNet(config.vision_backbone, config.use_group_norm, config.vision_stages), size)
            for size in list(config.seen_sizes.values())[: None if config.use_separate_rgb_encoder_per_camera else 1]
        )

    def frames(self, observation: Mapping[str, Tensor]) -> Tensor:
        """(batch, steps, frame_size)."""
        parts = [observation[name] for name in self.config.inputs]
        after_state = int(STATE in self.config.inputs)  # Where LeRobot's weights expect the cameras.
        parts[after_state:after_state] = [
            encode(observation[name]) for (name, *_), encode in zip(self.config.cameras, cycle(self.keypoints))
        ]
        return torch.cat(parts, dim=-1)
