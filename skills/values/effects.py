"""How a skill changes the vector of affordances (Value Function Spaces, Shah et al. 2022)."""

import torch
from torch import Tensor, nn

from ..layers import perceptron

UNKNOWN = 0.5
"""Stands for the affordances of a skill that is no longer in the library."""


class EffectModel(nn.Module):
    """A state is every skill's `can` followed by every skill's `achieved`."""

    def __init__(self, skill_count: int) -> None:
        super().__init__()
        self.skill_count = skill_count
        width = min(max(128, 8 * skill_count), 512)
        self.network = perceptron([3 * skill_count, width, width, 4 * skill_count])

    def forward(self, state: Tensor, skill: Tensor) -> Tensor:
        """The state (batch, 2 × skills) after each row's skill has succeeded."""
        inputs = torch.cat([2 * state - 1, 4.0 * nn.functional.one_hot(skill, self.skill_count)], dim=-1)
        change, target = self.network(inputs).chunk(2, dim=-1)
        # A skill leaves most things alone, so the gate starts nearly shut and has to learn what changes.
        return torch.lerp(state, target.sigmoid(), (change - 3).sigmoid())
