"""Correcting `can` by how a robot's latest tries went, with a function encoder over skills and states."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ..function_encoder import least_squares
from ..layers import perceptron

# For bases of unit length. At this, a skill's `can` falls below a half only with its second failure.
_CAUTIOUS_RIDGE = 1.2


@dataclass(frozen=True)
class Outcome:
    skill: int
    state: np.ndarray
    """Every skill's `can` and `achieved` (2, skills) where it started, uncorrected."""
    succeeded: bool


class Adaptation(nn.Module):
    """A worn robot's `can` is can + Σ c_j g_j(skill, state). The bases are learned from robots in many conditions, so
    skills that fail together have like bases. They scale with the chance of success by acting: what is blocked or
    achieved stays so."""

    def __init__(self, skill_count: int, basis_count: int) -> None:
        super().__init__()
        self.own = nn.Parameter(0.3 * torch.randn(skill_count, basis_count))
        self.by_state = perceptron([2 * skill_count, 16, skill_count * basis_count])

    def bases(self, states: Tensor) -> Tensor:
        """(..., 2, skills) to (..., skills, bases)."""
        raw = self.own + 0.2 * self.by_state(states.flatten(-2)).unflatten(-1, self.own.shape)
        by_acting = (states[..., 0, :] - states[..., 1, :]).clamp(min=0)
        return by_acting[..., None] * nn.functional.normalize(raw, dim=-1)

    def coefficients(self, states: Tensor, skills: Tensor, outcomes: Tensor, ridge: float = _CAUTIOUS_RIDGE) -> Tensor:
        """From tries (..., tries), oldest first. A try counts less for each later one of a like skill that went the
        other way, since a drawer that has begun to stick says more than all the times that it did not."""
        bases = self.bases(states).take_along_dim(skills[..., None, None], -2)[..., 0, :]
        surprises = outcomes - states[..., 0, :].take_along_dim(skills[..., None], -1)[..., 0]
        likeness = (bases @ bases.mT).detach().clamp(0, 1).square()
        overruled = (likeness * (outcomes[..., None] != outcomes[..., None, :])).triu(1)
        weights = (1 - overruled).prod(-1).sqrt()
        return least_squares(weights[..., None] * bases, weights * surprises, ridge)

    def forward(self, states: Tensor, coefficients: Tensor) -> Tensor:
        """`can` (..., skills), which may be a little outside 0 to 1."""
        return states[..., 0, :] + (self.bases(states) @ coefficients[..., None])[..., 0]
