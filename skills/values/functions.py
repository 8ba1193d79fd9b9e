"""Value functions and success detectors: one network for every skill, so that one pass answers for all."""

import torch
from torch import Tensor, nn

from ..layers import perceptron
from ..normalizer import Normalizer
from .novelty import Novelty

RECOVERED, READY = -2, -1
"""The detectors after the skills' own: recovery is complete; the arm is where a skill may start or end."""
DETECTED_ABOVE = 0.5


class ValueFunctions(nn.Module):
    calibration: Tensor
    trusted: Tensor

    def __init__(self, feature_size: int, output_count: int) -> None:
        super().__init__()
        self.normalizer, self.novelty = Normalizer(feature_size), Novelty(feature_size)
        self.detector = perceptron([feature_size, 192, 192, output_count + 2])
        # Rollouts are few. Reading the detectors lets the critic learn preconditions from those few.
        self.critic = perceptron([feature_size + output_count + 2, 96, 96, output_count])
        # Each output's slope and intercept.
        self.register_buffer("calibration", torch.tensor([[1.0], [0.0]]).repeat(1, output_count))
        self.register_buffer("trusted", torch.ones(output_count), persistent=False)  # Else a detector never fires.

    def detector_logits(self, features: Tensor) -> Tensor:
        return self.detector(self.normalizer(features))

    def critic_logits(self, features: Tensor, detected: Tensor) -> Tensor:
        """Uncalibrated log-odds that each skill, not yet achieved, would succeed from here."""
        return self._criticise(self.normalizer(features), detected)

    def _criticise(self, normalized: Tensor, detected: Tensor) -> Tensor:
        return self.critic(torch.cat([normalized, 8 * detected - 4], dim=-1))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """`can` (batch, outputs) and the detectors (batch, outputs + 2). Where the observation is unlike the training
        data, no skill can run and none is achieved."""
        normalized = self.normalizer(features)
        detected = self.detector(normalized).sigmoid()
        slope, intercept = self.calibration
        by_acting = (slope * self._criticise(normalized, detected) + intercept).sigmoid()
        achieved, known = detected[:, :RECOVERED] * self.trusted, self.novelty(normalized)
        can = achieved + (1 - achieved) * by_acting
        return known * can, torch.cat([known * achieved, detected[:, RECOVERED:]], dim=1)
