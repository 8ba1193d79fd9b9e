"""The skill library, its policies and its value functions."""

from .checkpoints import load_policy
from .policies.policy import Policy

__all__ = ["Policy", "load_policy"]
