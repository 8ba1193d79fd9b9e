"""Function encoders (Ingebrand et al. 2024, 2025): a family of functions as the span of learned bases.

The bases are learned once. One function of the family is then only its coefficients, found by least squares.
"""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn


def least_squares(bases: Tensor, targets: Tensor, ridge: float) -> Tensor:
    """A function's coefficients, from the bases' values (..., examples, count) and its own (..., examples)."""
    gram = bases.mT @ bases + ridge * torch.eye(bases.shape[-1], device=bases.device)
    return torch.linalg.solve(gram, (bases.mT @ targets[..., None])[..., 0])


class Dynamics(nn.Module):
    """A state's change over one step, as a sum over neural ODEs: Δx = Σ c_j ∫ g_j(x, u) dt.

    States are normalised, and changes are counted in `step_size`, the usual change of each channel.
    """

    step_size: Tensor

    def __init__(self, state_size: int, control_size: int, count: int, width: int = 64) -> None:
        super().__init__()
        sizes = list(pairwise([state_size + control_size, width, width, state_size]))
        self.weights = nn.ParameterList(torch.randn(count, *each) / math.sqrt(each[0]) for each in sizes)
        self.biases = nn.ParameterList(torch.zeros(count, 1, after) for _, after in sizes)
        self.register_buffer("step_size", torch.ones(state_size))

    def bases(self, states: Tensor, controls: Tensor) -> Tensor:
        """(..., state) and (..., control) to (..., state, count): each ODE, by one Runge-Kutta step of fourth order."""
        count = len(self.biases[0])
        start, held = (each.flatten(0, -2).expand(count, -1, -1) for each in (states, controls))

        def field(change: Tensor | float) -> Tensor:
            hidden = torch.cat([start + change * self.step_size, held], dim=-1)
            for layer, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
                hidden = torch.baddbmm(bias, nn.functional.silu(hidden) if layer else hidden, weight)
            return hidden

        first = field(0.0)
        second = field(first / 2)
        third = field(second / 2)
        return ((first + 2 * second + 2 * third + field(third)) / 6).permute(1, 2, 0).reshape(*states.shape, count)

    def identify(self, states: Tensor, controls: Tensor, changes: Tensor) -> Tensor:
        """The coefficients (..., count) of the systems that made these transitions, (..., transitions, size)."""
        return self._solve(self.bases(states, controls), changes)

    def forward(self, states: Tensor, controls: Tensor, coefficients: Tensor) -> Tensor:
        return self._combine(self.bases(states, controls), coefficients)

    def loss(self, states: Tensor, controls: Tensor, changes: Tensor) -> Tensor:
        """Each system is identified from the first half of its transitions, and predicts the rest. The second term
        keeps each basis at unit length."""
        bases, half = self.bases(states, controls), states.shape[-2] // 2
        coefficients = self._solve(bases[:, :half], changes[:, :half])
        error = self._combine(bases[:, half:], coefficients) - changes[:, half:]
        return error.square().mean() + 0.01 * (bases.square().mean((0, 1, 2)) - 1).square().mean()

    def _solve(self, bases: Tensor, changes: Tensor) -> Tensor:
        return least_squares(bases.flatten(-3, -2), changes.flatten(-2), ridge=0.01)

    def _combine(self, bases: Tensor, coefficients: Tensor) -> Tensor:
        return (bases * coefficients[..., None, None, :]).sum(-1)
