"""Inputs that both sides draw alike, from a seed."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

import numpy as np
import torch

STATE, CAMERA, JOINTS = "observation.state", "observation.images.top", 6
STEPS = {"act": 100, "diffusion": 64}


def scene(family: str, size: list[int], seed: int = 0, batch: int = 1) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """An observation, and a chunk that serves as noise or as demonstrated actions."""
    random, lead = np.random.default_rng(seed), (batch, 2) if family == "diffusion" else (batch,)
    observation = {
        STATE: random.standard_normal((*lead, JOINTS), np.float32),
        CAMERA: random.integers(0, 256, (*lead, *size, 3), np.uint8),
    }
    return observation, random.standard_normal((batch, STEPS[family], JOINTS), np.float32)


@contextmanager
def fixed_draws() -> Iterator[None]:
    """The two sides draw their noise in different orders."""

    def normal(shape: tuple[int, ...], **_: object) -> torch.Tensor:
        return torch.from_numpy(np.random.default_rng(0).standard_normal(shape, np.float32))

    draws = {
        "randn": normal,
        "randn_like": lambda like: normal(like.shape),
        "randint": lambda *_, **__: torch.tensor([7, 60]),
    }
    with mock.patch.multiple(torch, **draws):
        yield


def loss_and_slope(loss: torch.Tensor, network: torch.nn.Module) -> list[float]:
    loss.backward()
    # In float32, the peer's torch gets a large layer's norm wrong by as much as 1e-3.
    slopes = [weight.grad.norm(dtype=torch.float64) for weight in network.parameters() if weight.dim() > 1]
    return [loss.item(), torch.stack(slopes).norm().item()]


def our_loss_and_slope(policy: torch.nn.Module, size: list[int]) -> list[float]:
    """Our policy's `loss_and_slope` on the two samples that LeRobot's is given."""
    observation, actions = scene(policy.config.family, size, batch=2)
    seen = {name: torch.from_numpy(value) / (255 if name == CAMERA else 1) for name, value in observation.items()}
    seen = {name: value[:, None] if policy.config.family == "act" else value for name, value in seen.items()}
    with fixed_draws():
        loss = policy(seen, torch.from_numpy(actions), torch.zeros(actions.shape[:2], dtype=torch.bool))
    return loss_and_slope(loss, policy)
