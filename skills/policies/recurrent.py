"""A policy that plans states, not actions (Zhang et al. 2019): a recurrent mixture density network imagines the
state's path, that is smoothed, and a learned inverse dynamics model gives the actions that follow it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...core.errors import AffordantError
from ...core.features import ACTION, DYNAMICS, LATER, STATE
from ..function_encoder import Dynamics
from ..layers import in_float32, perceptron
from .flat import ChunkConfig, FlatPolicy
from .transitions import TransitionModel, smoother

FEWEST_FRAMES = 10


@dataclass(frozen=True, kw_only=True)
class RecurrentConfig(ChunkConfig):
    family = "mdn"

    n_obs_steps: int = 2
    context_size: int = 64
    lstm_width: int = 96
    components: int = 3
    own_steps: int = 3
    true_steps: int = 1
    """In training, the network is fed `own_steps` of its own states, then this many demonstrated ones, in turn."""
    smoothing: float = 0.3
    basis_functions: int = 0
    """With any, the inverse dynamics also read the coefficients of a function encoder, as the input `dynamics`."""

    @property
    def later_steps(self) -> int:
        return self.chunk_size

    @property
    def hints(self) -> dict[str, int]:
        return {DYNAMICS: self.basis_functions} if self.basis_functions else {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if STATE not in self.inputs or self.n_obs_steps < 2:
            raise AffordantError(f"an mdn policy plans the path of {STATE}, and needs n_obs_steps of at least 2")
        if min(self.own_steps, self.true_steps, self.smoothing, self.basis_functions) < 0 or not (
            self.own_steps + self.true_steps
        ):
            raise AffordantError(
                "no count of steps or bases, nor smoothing, may be negative, and some step must be fed"
            )


class RecurrentPolicy(FlatPolicy):
    config: RecurrentConfig
    step_size: Tensor
    smoother: Tensor

    def __init__(self, config: RecurrentConfig) -> None:
        super().__init__(config)
        state, context, bases = config.inputs[STATE], config.context_size, config.basis_functions
        self.encoder = perceptron([config.n_obs_steps * config.frame_size, *config.encoder_dims, context])
        self.transitions = TransitionModel(state, context, config.lstm_width, config.components)
        self.inverse = perceptron([context + 3 * state + bases, 128, 128, config.action_size])
        self.dynamics = Dynamics(state, config.action_size + state, bases).requires_grad_(False) if bases else None
        self.register_buffer("step_size", torch.ones(state))
        self.register_buffer("smoother", smoother(config.chunk_size, config.smoothing), persistent=False)

    def fit_scales(self, observation: Mapping[str, Tensor]) -> None:
        usual = (observation[LATER + STATE][:, 0] - observation[STATE][:, -1]).square().mean(0).sqrt()
        self.step_size.copy_(torch.where(usual > 1e-4, usual, 1.0))
        if self.dynamics:
            self.dynamics.step_size.copy_(self.step_size)

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        (context, last_step), present = self._situation(observation), observation[STATE][:, -1:]
        path = (torch.cat([present, observation[LATER + STATE]], dim=1) - present) / self.step_size
        own, cycle = self.config.own_steps, self.config.own_steps + self.config.true_steps
        surprise = self.transitions.surprise(context, last_step, path, lambda at: at % cycle < own)
        error = (self._actions(observation, context, last_step, path) - actions).abs().mean(-1)
        return (surprise + 10 * error)[~padding].mean()

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        context, last_step = self._situation(observation)
        path = in_float32(self.smoother.matmul, self.transitions.imagine(context, last_step, self.config.chunk_size))
        return self._actions(observation, context, last_step, path).clamp(-1, 1)

    def transitions_in(self, states: np.ndarray, actions: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        """Of raw frames in a row, what `dynamics` reads and predicts. The step before stands for the velocity."""
        raw, acted = (torch.tensor(each, dtype=torch.float32, device=self.device) for each in (states, actions))
        seen = self.normalizers.of(STATE)(raw)
        acted = self.normalizers.of(ACTION)(acted - raw if self.config.relative_actions else acted)
        steps = seen.diff(dim=0) / self.step_size
        return seen[1:-1], torch.cat([acted[1:-1], steps[:-1]], dim=-1), steps[1:]

    @torch.no_grad()
    def identify(self, *motions: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        """The input `dynamics`, from stretches of states (frames, size), each with the actions applied after them."""
        if self.dynamics is None:
            raise AffordantError("this policy has no model of its dynamics; train it with --set basis_functions=4")
        sizes = [(self.config.inputs[STATE],), (self.config.action_size,)]
        for motion in motions:
            if [np.shape(each)[1:] for each in motion] != sizes or len(motion[0]) != len(motion[1]):
                raise AffordantError(f"each frame needs a state of {sizes[0][0]} and an action of {sizes[1][0]}")
            if not all(np.isfinite(each).all() for each in motion):
                raise AffordantError("the motion holds a value that is not finite")
        parts = [self.transitions_in(*motion) for motion in motions if len(motion[0]) > 2]
        if sum(len(states) + 2 for states, *_ in parts) < FEWEST_FRAMES:
            raise AffordantError(f"it takes at least {FEWEST_FRAMES} frames of motion to identify the dynamics")
        return self.dynamics.identify(*map(torch.cat, zip(*parts, strict=True))).cpu().numpy()

    def _situation(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """All that was seen, which holds for the whole chunk, and the state's latest step."""
        context = in_float32(self.encoder, self.frames(observation).flatten(1))
        return context, (observation[STATE][:, -1] - observation[STATE][:, -2]) / self.step_size

    def _actions(self, observation: Mapping[str, Tensor], context: Tensor, last_step: Tensor, path: Tensor) -> Tensor:
        steps = torch.cat([last_step[:, None], path.diff(dim=1)], dim=1)
        # Normalised, coefficients that nobody gave are those of the average robot.
        held = [context[:, None], *(observation[name].nan_to_num() for name in self.config.hints)]
        parts = [
            path[:, :-1] / 4,
            steps[:, :-1],
            steps[:, 1:],
            *(each.expand(-1, path.shape[1] - 1, -1) for each in held),
        ]
        return in_float32(self.inverse, torch.cat(parts, dim=-1))
