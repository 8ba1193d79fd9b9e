"""Implicit behaviour cloning (Florence et al. 2021): the action is the minimum of a learned energy."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...core.errors import AffordantError, unknown
from .energy import REACH, Energy
from .flat import ChunkConfig, FlatPolicy
from .policy import Randoms, normal_noise

_OPTIMIZERS = ("derivative_free", "langevin")
_SHAKES = (0.33, 0.01)  # The first and last deviation of the derivative-free search.
_STEP_SIZES, _LONGEST_STEP = (0.1, 1e-4), 0.2


@dataclass(frozen=True, kw_only=True)
class ImplicitConfig(ChunkConfig):
    family = "ibc"

    chunk_size: int = 2
    """The search is over a whole chunk, so a long one is hard to find."""
    n_action_steps: int = 2
    energy_width: int = 64
    counter_examples: int = 30
    optimizer: str = "langevin"
    candidates: int = 32
    iterations: int = 30

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.optimizer not in _OPTIMIZERS:
            raise unknown("optimizer", self.optimizer, _OPTIMIZERS)
        if self.counter_examples < 5 or self.candidates < 1 or self.iterations < 2:
            raise AffordantError("it takes at least 5 counter_examples, one of candidates, and 2 iterations")


class ImplicitPolicy(FlatPolicy):
    config: ImplicitConfig

    def __init__(self, config: ImplicitConfig) -> None:
        super().__init__(config)
        self._size = config.chunk_size * config.action_size
        sizes = [config.n_obs_steps * config.frame_size, *config.encoder_dims]
        self.energy = Energy(sizes, self._size, config.energy_width)

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """InfoNCE, with each sample weighted by the density that it was drawn from (Gustafsson et al. 2020)."""
        whole, own = self.energy.log_partition(
            self.encoded(observation), actions.flatten(1), self.config.counter_examples
        )
        return (whole + own).mean()

    def draw_noise(self, rows: int, start: np.ndarray | None, randoms: Randoms) -> Tensor:
        """Each candidate's move and lot, at the start and each iteration: (rows, draws, candidates, size + 1)."""
        return normal_noise(rows, (1 + self.config.iterations, self.config.candidates, self._size + 1), randoms)

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        return self.minimum(self.encoded(observation), noise).unflatten(1, (self.config.chunk_size, -1))

    def encoded(self, observation: Mapping[str, Tensor]) -> Tensor:
        return self.energy.encode(self.frames(observation).flatten(1))

    def minimum(self, encoded: Tensor, noise: Tensor) -> Tensor:
        search = self._langevin if self.config.optimizer == "langevin" else self._derivative_free
        found = search(encoded, 2 * torch.special.ndtr(noise[:, 0, :, :-1]) - 1, noise[:, 1:]).clamp(-1, 1)
        return found.take_along_dim(self.energy(encoded, found).argmin(1)[:, None, None], 1)[:, 0]

    def _derivative_free(self, encoded: Tensor, candidates: Tensor, noise: Tensor) -> Tensor:
        """Candidates are drawn again by exp(-energy), and shaken less each time."""
        for shake, drawn in zip(np.geomspace(*_SHAKES, noise.shape[1]).tolist(), noise.unbind(1), strict=True):
            edges = (-self.energy(encoded, candidates)).softmax(1).cumsum(1)[:, :-1].contiguous()
            chosen = torch.searchsorted(edges, torch.special.ndtr(drawn[..., -1]))
            candidates = (candidates.take_along_dim(chosen[..., None], 1) + shake * drawn[..., :-1]).clamp(-1, 1)
        return candidates

    def _langevin(self, encoded: Tensor, candidates: Tensor, noise: Tensor) -> Tensor:
        """y ← y - λ (∇energy / 2 + ω), with λ falling."""
        for size, drawn in zip(np.geomspace(*_STEP_SIZES, noise.shape[1]).tolist(), noise.unbind(1), strict=True):
            step = size * (self.energy.slope(encoded, candidates) / 2 + drawn[..., :-1])
            candidates = (candidates - step.clamp(-_LONGEST_STEP, _LONGEST_STEP)).clamp(-REACH, REACH)
        return candidates
