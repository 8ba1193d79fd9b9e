"""The auto-conditioned recurrent mixture density network (Zhang et al. 2019), and its trajectory smoothing."""

import math
from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn

from ..layers import in_float32

_LEAST_SPREAD = 0.03  # Of a usual step. A channel that never moves would otherwise take all of the loss.
_JOURNEY = 4  # In usual steps: the scale of the way travelled.


class TransitionModel(nn.Module):
    """An LSTM gives a mixture of Gaussians over the state's next step. A path is counted in usual steps from the
    present state, so its first row is zero."""

    def __init__(self, state_size: int, context_size: int, width: int, components: int) -> None:
        super().__init__()
        self._components, self._state_size = components, state_size
        self.wake = nn.Linear(context_size, 2 * width)
        self.cell = nn.LSTMCell(2 * state_size + context_size, width)
        self.head = nn.Linear(width, components * (1 + 2 * state_size))

    def surprise(self, context: Tensor, last_step: Tensor, path: Tensor, own_fed: Callable[[int], bool]) -> Tensor:
        """The negative log-likelihood (batch, steps) of a demonstrated path, for each channel.

        Where `own_fed` holds of a step, the next starts from the model's own state. Its target is still the
        demonstration's, so it learns to make up for its own errors.
        """
        surprises = []
        walk = self._walk(context, last_step, path.shape[1] - 1, lambda at: None if own_fed(at) else path[:, at + 1])
        for at, (weights, means, spreads, _) in enumerate(walk):
            misses = (path[:, at + 1, None] - means) / spreads
            densities = -(misses.square() / 2 + spreads.log() + math.log(2 * math.pi) / 2).sum(-1)
            surprises.append(-(weights + densities).logsumexp(1) / self._state_size)
        return torch.stack(surprises, dim=1)

    def imagine(self, context: Tensor, last_step: Tensor, steps: int) -> Tensor:
        """A path (batch, 1 + steps, state) along the likeliest component."""
        places = [place for *_, place in self._walk(context, last_step, steps, lambda _: None)]
        return torch.stack([torch.zeros_like(last_step), *places], dim=1)

    def _walk(
        self, context: Tensor, step: Tensor, steps: int, truth: Callable[[int], Tensor | None]
    ) -> Iterator[tuple[Tensor, Tensor, Tensor, Tensor]]:
        """The log-weights, means and deviations of each next state, and the state that is fed back."""
        place, (hidden, memory) = torch.zeros_like(step), in_float32(self.wake, context).chunk(2, dim=-1)
        hidden = hidden.tanh()
        for at in range(steps):
            inputs = torch.cat([place / _JOURNEY, step, context], dim=-1)
            hidden, memory = in_float32(lambda given, state=(hidden, memory): self.cell(given, state), inputs)
            mixture = in_float32(self.head, hidden).unflatten(1, (self._components, -1))
            logits, steps_ahead, spreads = mixture.split([1, self._state_size, self._state_size], dim=-1)
            means = place[:, None] + steps_ahead
            if (following := truth(at)) is None:
                following = means.take_along_dim(logits.argmax(1, keepdim=True), 1)[:, 0].detach()
            place, step = following, following - place
            yield logits[..., 0].log_softmax(1), means, nn.functional.softplus(spreads) + _LEAST_SPREAD, place


def smoother(steps: int, gamma: float) -> Tensor:
    """The matrix that takes a path q̃ of 1 + `steps` states to the q that minimises
    Σ ‖q_t - q̃_t‖² + γ ‖q_t+1 - q_t‖² and still starts where the robot is."""
    identity = torch.eye(1 + steps, dtype=torch.float64)
    differences = identity.diff(dim=0)
    normal_equations = identity + gamma * differences.T @ differences
    normal_equations[0] = identity[0]
    return normal_equations.inverse().float()
