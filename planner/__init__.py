"""Scorers, search and the task loop. The planner sees a robot only through `robot.Robot`."""

from .scoring.scorer import LocalScorer

__all__ = ["LocalScorer"]
