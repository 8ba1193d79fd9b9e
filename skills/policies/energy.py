"""An energy of an observation and an action, and the integral of exp(-energy) over all actions."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from ..layers import in_float32, linear, perceptron

REACH = 1.1
"""Counter-examples lie a little past the range of the actions, so that its very ends are minima too."""

_SPREADS = (0.4, 0.12, 0.035)
_SHARES = 2 + len(_SPREADS)  # Of the counter-examples. Two are uniform, and one lies about the action for each spread.
_GAIN = 8.0  # A sharp minimum needs energies far larger than a fresh network's.


class Energy(nn.Module):
    """The observation is encoded once, for any number of actions. What reads the actions is differentiated by hand,
    since a prediction runs without autograd, and may be a CUDA graph."""

    def __init__(self, encoder_sizes: Sequence[int], action_size: int, width: int) -> None:
        super().__init__()
        self.encode = perceptron([*encoder_sizes, width])
        self.embed = nn.Parameter(torch.randn(width, action_size) * 2 / math.sqrt(action_size))
        self.mix = nn.Parameter(torch.randn(width, width) / math.sqrt(width))
        self.bias = nn.Parameter(torch.zeros(width))
        self.head = nn.Parameter(torch.ones(width) / width)

    def forward(self, encoded: Tensor, actions: Tensor) -> Tensor:
        """(batch, width) and (batch, count, action) to (batch, count)."""
        return in_float32(lambda given: _GAIN * silu(self._layers(encoded, given)[1]) @ self.head, actions)

    def slope(self, encoded: Tensor, actions: Tensor) -> Tensor:
        """The gradient of each action's energy."""

        def backward(given: Tensor) -> Tensor:
            first, second = self._layers(encoded, given)
            return ((_GAIN * self.head * _silu_slope(second)) @ self.mix * _silu_slope(first)) @ self.embed

        return in_float32(backward, actions)

    def log_partition(self, encoded: Tensor, action: Tensor, count: int) -> tuple[Tensor, Tensor]:
        """log ∫ exp(-energy) by importance sampling, and the energy of `action` (batch, action), which is a sample too.

        Uniform counter-examples alone are almost never near the action, so they would not say where exactly it lies.
        """
        (rows, size), each = action.shape, count // _SHARES
        spreads = action.new_tensor(_SPREADS)
        near = action[:, None] + spreads.repeat_interleave(each)[:, None] * torch.randn(
            rows, len(spreads) * each, size, device=action.device
        )
        anywhere = REACH * (2 * torch.rand(rows, 2 * each, size, device=action.device) - 1)
        samples = torch.cat([action[:, None], near, anywhere], dim=1)
        distances = (samples - action[:, None]).square().sum(-1, keepdim=True)
        gaussians = -distances / (2 * spreads**2) - size * (spreads * math.sqrt(2 * math.pi)).log()
        uniform = gaussians.new_tensor(math.log(2) - size * math.log(2 * REACH))
        densities = gaussians.logsumexp(-1).logaddexp(uniform) - math.log(_SHARES)
        energies = self(encoded, samples)
        return (-energies - densities).logsumexp(1) - math.log(samples.shape[1]), energies[:, 0]

    def _layers(self, encoded: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        first = encoded.float()[:, None] + actions @ self.embed.T
        return first, linear(silu(first), self.mix, self.bias)


def _silu_slope(inputs: Tensor) -> Tensor:
    gate = inputs.sigmoid()
    return gate * (1 + inputs * (1 - gate))
