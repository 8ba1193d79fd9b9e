"""What every policy family provides, and the one path from raw observations to raw actions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from ...core.errors import AffordantError, unknown
from ...core.features import ACTION, STATE, Observation
from ..normalizer import Normalizers
from .inputs import pictures, vectors
from .resnet import BACKBONES

Randoms = Sequence[torch.Generator | None]
"""A source of noise for each row of a batch, so that one robot's noise does not depend on who shares its batch."""


@dataclass(frozen=True, kw_only=True)
class PolicyConfig:
    """Settings that LeRobot also has keep LeRobot's names."""

    family: ClassVar[str]

    inputs: dict[str, int]
    """The size of each observed vector."""
    cameras: tuple[tuple[str, int, int], ...] = ()
    """The name, height and width of each picture. Weights follow this order."""
    vision_backbone: str = "resnet18"
    action_size: int
    n_obs_steps: int = 1
    """How many of the latest observations the policy sees."""
    n_action_steps: int = 4
    """How many actions of a chunk run before the next is predicted."""
    temporal_ensemble_coeff: float | None = None
    """If set, each action is an average over the chunks that cover it, the i-th oldest weighing exp(-coeff × i)."""

    @property
    def action_offsets(self) -> range:
        """The steps whose actions the network learns to predict, counted from the present."""
        raise NotImplementedError

    @property
    def chunk_steps(self) -> int:
        """How many of those lie ahead."""
        return self.action_offsets.stop

    @property
    def predicted_steps(self) -> int:
        """How many of those `predict` returns, which is as many as LeRobot does."""
        return self.chunk_steps

    def __post_init__(self) -> None:
        # Weights follow this order, so it must not depend on how a file happens to list its keys.
        ordered = sorted(self.inputs.items(), key=lambda item: (item[0] != STATE, item[0]))
        object.__setattr__(self, "inputs", dict(ordered))
        object.__setattr__(self, "cameras", tuple(map(tuple, self.cameras)))
        if self.cameras and self.vision_backbone not in BACKBONES:
            raise unknown("vision_backbone", self.vision_backbone, BACKBONES)
        if not 1 <= self.n_action_steps <= self.chunk_steps:
            raise AffordantError(f"n_action_steps must be between 1 and {self.chunk_steps}")


class Policy(nn.Module, ABC):
    """A family implements `loss` and `sample`, in normalised units, on vectors (batch, n_obs_steps, size) and
    pictures (batch, n_obs_steps, height, width, 3)."""

    def __init__(self, config: PolicyConfig) -> None:
        super().__init__()
        self.config = config
        self.normalizers = Normalizers(
            {**config.inputs, **{name: 3 for name, *_ in config.cameras}, ACTION: config.action_size}
        )

    @abstractmethod
    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """`actions` is (batch, offsets, action); `padding` marks the offsets that fall outside the episode."""

    @abstractmethod
    def sample(self, observation: Mapping[str, Tensor], noise: Tensor | None, randoms: Randoms) -> Tensor:
        """A chunk (batch, chunk_steps, action) that starts at the present step."""

    def predict(self, observation: Observation, noise: np.ndarray | None = None) -> np.ndarray:
        """Batched raw observations to a raw chunk (batch, steps, action).

        Each vector is (batch, n_obs_steps, size), oldest first; with one step, (batch, size) will do. A picture has
        (height, width, 3) or (3, height, width) in place of the size, as uint8 or as floats from 0 to 1.
        A stochastic policy starts from `noise` if given.
        """
        return self.predict_ahead(observation, noise)[:, : self.config.predicted_steps]

    @torch.inference_mode()
    def predict_ahead(
        self, observation: Observation, noise: np.ndarray | None = None, randoms: Randoms = ()
    ) -> np.ndarray:
        """As `predict`, but to the end of the horizon: a robot plays the later actions while it waits for more."""
        action = self.normalizers.of(ACTION)
        device = action.centre.device
        steps, needed = self.config.n_obs_steps, self.normalizers.names[:-1]
        for name in (name for name in needed if name not in observation):
            raise AffordantError(f"the observation lacks {name}; the policy needs {', '.join(needed)}")
        features = {
            name: vectors(name, observation[name], steps, size, device) for name, size in self.config.inputs.items()
        }
        for name, height, width in self.config.cameras:
            features[name] = pictures(name, observation[name], steps, height, width, device)
        if len({len(value) for value in features.values()}) > 1:
            raise AffordantError("the observation's features differ in batch size")
        start = None if noise is None else torch.tensor(noise, dtype=torch.float32, device=device)
        return action.undo(self.sample(self.normalizers(features), start, randoms)).cpu().numpy()
