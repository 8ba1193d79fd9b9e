"""BESO (Reuss et al. 2023): goal-conditioned score diffusion, with a causal transformer and few sampling steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from ...core.errors import AffordantError, unknown
from ...core.features import GOAL
from ..layers import in_float32, perceptron
from .flat import ChunkConfig, FlatPolicy
from .policy import Randoms, given_noise
from .transformer import Transformer, TransformerConfig

_NOISE_SCALE = 0.5  # Of the log-logistic distribution that training draws σ from.


@dataclass(frozen=True, kw_only=True)
class BesoConfig(ChunkConfig, TransformerConfig):
    family = "beso"

    pre_norm: bool = True
    dim_feedforward: int = 128
    n_layers: int = 2
    actions_per_token: int = 4
    goal_feature: str = ""
    """The observed vector of which a later value may be given as `goal`."""
    goal_dropout: float = 0.5
    """The share of training without a goal."""
    guidance: float = 1.25
    """How far a prediction goes from the one without a goal: at 1, just to the one with it."""
    num_inference_steps: int = 3
    sigma_data: float = 0.5
    sigma_min: float = 0.05
    sigma_max: float = 4.0

    @property
    def hints(self) -> dict[str, int]:
        return {GOAL: self.inputs[self.goal_feature]} if self.goal_feature else {}

    @property
    def goal_of(self) -> str:
        return self.goal_feature

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.goal_feature not in ("", *self.observed):
            raise unknown("goal_feature", self.goal_feature, self.observed)
        if self.actions_per_token < 1 or self.chunk_size % self.actions_per_token:
            raise AffordantError("chunk_size must be a multiple of actions_per_token")
        if not (0 < self.sigma_min < self.sigma_max and self.sigma_data > 0 and self.num_inference_steps > 0):
            raise AffordantError("each sigma and num_inference_steps must be above 0, and sigma_min below sigma_max")


class BesoPolicy(FlatPolicy):
    """The tokens are the goal, each observation, and the noisy actions. Each attends to those before it."""

    config: BesoConfig
    future: Tensor

    def __init__(self, config: BesoConfig) -> None:
        super().__init__(config)
        size, token = config.dim_model, config.actions_per_token * config.action_size
        length = 1 + config.n_obs_steps + config.chunk_size // config.actions_per_token
        self.no_goal = nn.Parameter(torch.zeros(1, 1, size))
        self.embed_goal = perceptron([config.hints[GOAL], 2 * size, size]) if config.hints else None
        self.embed_frame = perceptron([config.frame_size, *config.encoder_dims, size])
        self.embed_noise, self.embed_actions = perceptron([1, size, size]), nn.Linear(token, size)
        self.positions = nn.Parameter(0.02 * torch.randn(length, size))
        self.transformer = Transformer(config, config.n_layers)
        self.head = nn.Linear(size, token)
        self.register_buffer("future", torch.ones(length, length, dtype=torch.bool).triu(1), persistent=False)

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """The denoising error over c_out², which gives every level of noise the same weight."""
        config, rows = self.config, len(actions)
        bounds = (actions.new_tensor([config.sigma_min, config.sigma_max]) / config.sigma_data).log() / _NOISE_SCALE
        low, high = bounds.sigmoid()
        drawn = low + (high - low) * torch.rand(rows, 1, 1, device=actions.device)
        sigma = config.sigma_data * (_NOISE_SCALE * drawn.logit()).exp()
        shown = torch.rand(rows, 1, 1, device=actions.device) >= config.goal_dropout
        context = torch.cat([self._goal(observation, shown), self._seen(observation)], dim=1)
        error = self.denoised(actions + sigma * torch.randn_like(actions), sigma, context) - actions
        return (error.square() * (sigma**-2 + config.sigma_data**-2)).mean()

    def draw_noise(self, rows: int, start: np.ndarray | None, randoms: Randoms) -> Tensor:
        return given_noise(start, rows, (self.config.chunk_size, self.config.action_size), randoms)

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """DDIM over noise levels that fall exponentially, with classifier-free guidance."""
        config, seen = self.config, self._seen(observation)
        contexts = torch.cat(
            [
                torch.cat([self._goal(observation, seen.new_full((len(seen), 1, 1), shown, dtype=torch.bool)), seen], 1)
                for shown in (False, True)[: 1 + bool(config.hints)]
            ]
        )
        levels = np.geomspace(config.sigma_max, config.sigma_min, config.num_inference_steps).tolist()
        chunk, copies = config.sigma_max * noise, len(contexts) // len(seen)
        for sigma, lower in pairwise([*levels, 0]):
            both = self.denoised(chunk.repeat(copies, 1, 1), chunk.new_full((len(contexts), 1, 1), sigma), contexts)
            clean = both[: len(seen)].lerp(both[-len(seen) :], config.guidance).clamp(-1, 1)
            chunk = clean.lerp(chunk, lower / sigma)
        return chunk

    def denoised(self, noisy: Tensor, sigma: Tensor, context: Tensor) -> Tensor:
        """D = c_skip a + c_out F(c_in a, ln σ / 4), as preconditioned by Karras et al. 2022."""
        data = self.config.sigma_data
        c_in = (sigma**2 + data**2).rsqrt()
        grouped = (c_in * noisy).reshape(len(noisy), -1, self.config.actions_per_token * self.config.action_size)
        # The present observation is added to each action, which learns faster than attention alone does.
        actions = in_float32(self.embed_actions, grouped) + self.embed_noise(sigma.log() / 4) + context[:, -1:]
        tokens = self.transformer(torch.cat([context, actions], dim=1) + self.positions, 0, self.future)
        inner = in_float32(self.head, tokens[:, context.shape[1] :]).reshape_as(noisy)
        return (data * c_in) ** 2 * noisy + sigma * data * c_in * inner

    def _seen(self, observation: Mapping[str, Tensor]) -> Tensor:
        return in_float32(self.embed_frame, self.frames(observation))

    def _goal(self, observation: Mapping[str, Tensor], shown: Tensor) -> Tensor:
        if self.embed_goal is None:
            return self.no_goal.expand(len(shown), -1, -1)
        goal = observation[GOAL]
        return torch.where(shown & ~goal[..., :1].isnan(), in_float32(self.embed_goal, goal.nan_to_num()), self.no_goal)
