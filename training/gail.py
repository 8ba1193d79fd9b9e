"""GAIL (Ho and Ermon 2016): a discriminator tells the policy's steps from the expert's, and PPO learns to fool it.

The discriminator learns on the shared loop. PPO is Stable-Baselines3's, and its actor is kept as a `bc` policy.
"""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from torch import Tensor, nn

from ..core.errors import AffordantError
from ..core.features import ACTION
from ..core.fitting import Schedule, fit
from ..skills.checkpoints import load_policy
from ..skills.layers import perceptron
from ..skills.policies import CloningPolicy
from .environments import Environment
from .practice_run import PracticeRun

_MOVES_PER_ROUND, _STEPS_PER_ROUND = 512, 16
_CLONING_STEPS = 1000
_DISCOUNT = 0.9
_BLUR = 0.1  # Noise on all that the discriminator sees, or it would learn a few demonstrations by heart.


class Discriminator(nn.Module):
    """Called as a policy is in training. Its logit is that of "the expert did this"."""

    def __init__(self, policy: CloningPolicy) -> None:
        super().__init__()
        self._policy = (policy,)  # Not a part of this module, whose weights are all that the loop trains.
        self.network = perceptron([policy.config.frame_size + policy.config.action_size, 64, 64, 1])
        self.latest = torch.empty(0)
        """The policy's own observations and actions, side by side."""

    def forward(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor, jitter: float = 0) -> Tensor:
        (policy,) = self._policy
        seen = policy.frames(policy.jittered(observation, jitter))
        shown = torch.cat([seen, policy.normalizers.of(ACTION)(actions - policy.origin(observation))], -1)[:, 0]
        own = self.latest[torch.randint(len(self.latest), (len(shown),))].to(shown.device)
        expert, policy_made = (self.network(each + _BLUR * torch.randn_like(each)) for each in (shown, own))
        return nn.functional.softplus(-expert).mean() + nn.functional.softplus(policy_made).mean()

    @torch.no_grad()
    def reward(self, steps: Tensor) -> Tensor:
        """The log-odds (Fu et al. 2018). The paper's -log D(policy) is flat wherever the expert never went."""
        return self.network(steps)[..., 0]


class _Rewarded(gymnasium.Wrapper):
    """The environment in the policy's normalised units, with the discriminator's reward in place of its own."""

    def __init__(self, env: Environment, policy: CloningPolicy, discriminator: Discriminator) -> None:
        super().__init__(env)
        self._world, self._policy, self._discriminator = env, policy, discriminator
        self.observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (policy.config.frame_size,))
        self.action_space = gymnasium.spaces.Box(-1, 1, (policy.config.action_size,))
        self.steps: list[Tensor] = []

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[np.ndarray, dict]:
        return self._see(self.env.reset(seed=seed, options=options)[0]), {}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict]:
        """Every end counts as a cut, after which PPO imagines more. Else it would shun success to go on earning."""
        chosen = torch.tensor(action, device=self._policy.device)
        self.steps.append(torch.cat([self._seen, chosen]))
        raw = self._policy.normalizers.of(ACTION).undo(chosen) + self._policy.origin(self._raw)
        observation, _, terminated, truncated, _ = self.env.step(self._world.trimmed(raw.flatten().cpu().numpy()))
        reward = (1 - _DISCOUNT) * float(self._discriminator.reward(self.steps[-1]))  # So values stay small.
        return self._see(observation), reward, False, terminated or truncated, {}

    def _see(self, observation: Mapping[str, np.ndarray]) -> np.ndarray:
        policy = self._policy
        self._raw = {
            name: torch.tensor(observation[name], dtype=torch.float32, device=policy.device)[None, None]
            for name in policy.config.inputs
        }
        self._seen = policy.frames(policy.normalizers(self._raw)).flatten()
        return self._seen.cpu().numpy()


class GailRun(PracticeRun):
    """It starts from the cloned policy, as its authors suggest. A run that is resumed learns PPO's critic anew."""

    _ppo: PPO | None = None

    def _learner(self) -> nn.Module:
        policy = super()._learner()
        assert isinstance(policy, CloningPolicy)
        if policy.config.cameras or (policy.config.n_obs_steps, policy.config.chunk_size) != (1, 1):
            raise AffordantError(
                "GAIL reads vectors alone, of one step, and gives one action; choose them with --input"
            )
        frames, jitter = self.training, self._course.jitter
        schedule = Schedule(min(_CLONING_STEPS, 4 * self._course.steps))
        fit(policy, lambda rows: policy(*frames.batch(policy, rows), jitter), len(frames), schedule)
        self._discriminator = Discriminator(policy.to(self._accelerator.device))
        return self._discriminator

    def _is_milestone(self) -> bool:
        return False

    def _before_step(self) -> None:
        if self._ppo and self._descent.steps % _STEPS_PER_ROUND:
            return
        ppo = self._ppo = self._ppo or self._started()
        ppo.learn(_MOVES_PER_ROUND, reset_num_timesteps=False)
        self._discriminator.latest, self._rewarded.steps = torch.stack(self._rewarded.steps), []
        _copy(_actor(ppo), self.policy)

    def _started(self) -> PPO:
        policy = self.policy
        assert isinstance(policy, CloningPolicy)
        if self._descent.steps:
            policy.load_state_dict(load_policy(self.folder.path).state_dict())
        self._rewarded = _Rewarded(self._environment, policy, self._discriminator)
        networks = {"net_arch": {"pi": list(policy.config.encoder_dims), "vf": [64, 64]}, "activation_fn": nn.SiLU}
        ppo = PPO(
            "MlpPolicy", self._rewarded, learning_rate=1e-4, n_steps=_MOVES_PER_ROUND, batch_size=128, n_epochs=5,
            gamma=_DISCOUNT, target_kl=0.03, policy_kwargs=networks | {"log_std_init": -1.6}, device="cpu",
            seed=(self._course.seed + self._descent.steps) % 2**32,
        )  # fmt: skip
        _copy(policy, _actor(ppo))
        return ppo


def _actor(ppo: PPO) -> nn.Module:
    return nn.Sequential(ppo.policy.mlp_extractor.policy_net, ppo.policy.action_net)


@torch.no_grad()
def _copy(source: nn.Module, target: nn.Module) -> None:
    for given, taken in zip(source.parameters(), target.parameters(), strict=True):
        taken.copy_(given)
