"""Scorers, search and the task loop. The planner sees a robot only through `robot.Robot`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scoring.scorer import LocalScorer

__all__ = ["LocalScorer"]


def __getattr__(name: str) -> object:
    """transformers takes seconds to import, and this package's events and settings need none of it."""
    if name != "LocalScorer":
        raise AttributeError(name)
    from .scoring.scorer import LocalScorer

    return LocalScorer
