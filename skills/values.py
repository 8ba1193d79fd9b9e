"""Value functions and success detectors: one network for every skill, so that one pass answers for all."""

import torch
from torch import Tensor, nn

from .layers import perceptron
from .normalizer import Normalizer

RECOVERED, READY = -2, -1
"""The detectors after the skills' own: recovery is complete; the arm is where a skill may start or end."""


class ValueFunctions(nn.Module):
    calibration: Tensor

    def __init__(self, feature_size: int, skill_count: int) -> None:
        super().__init__()
        self.normalizer = Normalizer(feature_size)
        self.detector = perceptron([feature_size, 192, 192, skill_count + 2])
        # Rollouts are few. Reading the detectors lets the critic learn preconditions from those few.
        self.critic = perceptron([feature_size + skill_count + 2, 96, 96, skill_count])
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))  # Platt's slope and intercept.

    def detector_logits(self, features: Tensor) -> Tensor:
        return self.detector(self.normalizer(features))

    def critic_logits(self, features: Tensor, detected: Tensor) -> Tensor:
        """Uncalibrated log-odds that each skill, not yet achieved, would succeed from here."""
        return self.critic(torch.cat([self.normalizer(features), 8 * detected - 4], dim=-1))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """`can` (batch, skills) and the detectors (batch, skills + 2), as probabilities."""
        detected = self.detector_logits(features).sigmoid()
        slope, intercept = self.calibration
        by_acting = (slope * self.critic_logits(features, detected) + intercept).sigmoid()
        achieved = detected[:, :RECOVERED]
        return achieved + (1 - achieved) * by_acting, detected
