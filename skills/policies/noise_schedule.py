"""Adding noise, and removing it by DDPM (Ho et al. 2020) or DDIM (Song et al. 2021)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor

from ...core.errors import AffordantError, unknown

_CHOICES = {
    "noise_scheduler_type": ("DDIM", "DDPM"),
    "beta_schedule": ("squaredcos_cap_v2", "linear"),
    "prediction_type": ("epsilon", "sample"),
}


@dataclass(frozen=True, kw_only=True)
class ScheduleConfig:
    noise_scheduler_type: str = "DDIM"
    num_train_timesteps: int = 100
    num_inference_steps: int | None = None
    timesteps: tuple[int, ...] | None = None
    """Those that a distilled sampler visits. Any other spreads `num_inference_steps` evenly."""
    beta_schedule: str = "squaredcos_cap_v2"
    beta_start: float = 1e-4
    beta_end: float = 0.02
    prediction_type: str = "epsilon"
    clip_sample: bool = True
    clip_sample_range: float = 1.0


class NoiseSchedule:
    """A chunk at step t is √ᾱ_t × clean + √(1 - ᾱ_t) × noise. `signal` holds ᾱ."""

    def __init__(self, config: ScheduleConfig) -> None:
        for setting, choices in _CHOICES.items():
            if getattr(config, setting) not in choices:
                raise unknown(setting, getattr(config, setting), choices)
        total = config.num_train_timesteps
        used = total if config.num_inference_steps is None else config.num_inference_steps
        if not 1 <= used <= total:
            raise AffordantError(f"num_inference_steps must be between 1 and {total}")
        self.config = config
        self.signal = torch.cumprod(1 - _betas(config), dim=0)
        self.steps = list(config.timesteps or [index * (total // used) for index in reversed(range(used))])
        if len(self.steps) != used or not all(a > b for a, b in pairwise([total, *self.steps, -1])):
            raise AffordantError(f"timesteps must be {used} falling numbers below {total}")
        self._levels = [*self.signal[self.steps].tolist(), 1.0]
        self.fresh_draws = used - 1 if config.noise_scheduler_type == "DDPM" else 0

    def corrupt(self, clean: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Chunks noised to random steps, those steps, and what the denoiser should answer."""
        steps = torch.randint(len(self.signal), (len(clean),))
        signal = self.signal[steps][:, None, None].to(clean.device)
        noise = torch.randn_like(clean)
        target = noise if self.config.prediction_type == "epsilon" else clean
        return signal.sqrt() * clean + (1 - signal).sqrt() * noise, steps.to(clean.device), target

    def denoise(self, draws: Tensor, denoiser: Callable[[Tensor, int], Tensor]) -> Tensor:
        """To a clean chunk, from pure noise (batch, 1 + fresh_draws, horizon, action)."""
        chunk, *fresh = draws.unbind(1)
        for step, (now, then) in zip(self.steps, pairwise(self._levels), strict=True):
            answer = denoiser(chunk, step)
            if self.config.prediction_type == "epsilon":
                clean, noise = (chunk - math.sqrt(1 - now) * answer) / math.sqrt(now), answer
            else:
                clean, noise = answer, (chunk - math.sqrt(now) * answer) / math.sqrt(1 - now)
            if self.config.clip_sample:
                clipped = clean.clamp(-self.config.clip_sample_range, self.config.clip_sample_range)
                # A student that overshoots must still get a gradient.
                clean = clean + (clipped - clean).detach() if clean.requires_grad else clipped
            if self.config.noise_scheduler_type == "DDIM":
                chunk = math.sqrt(then) * clean + math.sqrt(1 - then) * noise
            else:
                beta = 1 - now / then
                mean = (math.sqrt(then) * beta * clean + math.sqrt(1 - beta) * (1 - then) * chunk) / (1 - now)
                chunk = mean + math.sqrt(beta * (1 - then) / (1 - now)) * fresh.pop(0) if step else mean
        return chunk


def _betas(config: ScheduleConfig) -> Tensor:
    total = config.num_train_timesteps
    if config.beta_schedule == "linear":
        return torch.linspace(config.beta_start, config.beta_end, total)
    # The cosine schedule of Nichol and Dhariwal 2021.
    signal = torch.cos((torch.linspace(0, 1, total + 1, dtype=torch.float64) + 0.008) / 1.008 * math.pi / 2) ** 2
    return (1 - signal[1:] / signal[:-1]).clamp(max=0.999).float()
