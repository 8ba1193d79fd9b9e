"""Teaching a diffusion policy to reach in one or two steps the chunk that it now reaches in many.

From given noise, DDIM is deterministic. The student learns that map (Luhman and Luhman 2021), so it keeps the choice
between ways of doing a task, which a sampler that just skips steps would average away.
"""

from collections.abc import Mapping
from dataclasses import replace

import torch
from torch import Tensor, nn

from ..core.errors import AffordantError
from ..skills.policies import DiffusionConfig, DiffusionPolicy, Policy

_MOST_TEACHER_STEPS = 10
_SMOOTH_BELOW = 0.02  # An absolute error keeps apart two chunks that like noise leads to. A square would blend them.


class Distillation(nn.Module):
    """Called as a policy is in training. It reads the observations, and none of the recorded actions."""

    def __init__(self, policy: Policy, steps: int) -> None:
        super().__init__()
        if not isinstance(policy, DiffusionPolicy):
            raise AffordantError(f"only a diffusion policy can be distilled; this one is {policy.config.family}")
        taken = min(len(policy.schedule.steps), _MOST_TEACHER_STEPS)
        if steps >= taken:
            raise AffordantError(f"the student must sample in fewer steps than its teacher's {taken}")
        teacher = _resampled(policy, replace(policy.config, noise_scheduler_type="DDIM", num_inference_steps=taken))
        visited = tuple(teacher.schedule.steps[index * taken // steps] for index in range(steps))
        self.teacher = teacher.requires_grad_(False)
        # Its answer is the chunk itself: to get that from predicted noise in one step would magnify every error.
        fewer = replace(teacher.config, num_inference_steps=steps, timesteps=visited, prediction_type="sample")
        self.student = _resampled(policy, fewer)
        self.student.keypoints.requires_grad_(False)

    def train(self, mode: bool = True) -> Distillation:
        """Dropout or a random crop would show the two of them different things."""
        return super().train(False)

    def forward(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor, jitter: float = 0) -> Tensor:
        seen, noise = self.student.jittered(observation, jitter), torch.randn_like(actions)[:, None]
        taught = self.teacher.denoised(seen, noise)
        return nn.functional.smooth_l1_loss(self.student.denoised(seen, noise), taught, beta=_SMOOTH_BELOW)


def _resampled(policy: DiffusionPolicy, config: DiffusionConfig) -> DiffusionPolicy:
    copy = DiffusionPolicy(config)
    copy.load_state_dict(policy.state_dict())
    return copy.eval()
