"""ACT's temporal ensembling: each action is an average over every chunk that predicted it."""

import numpy as np


class TemporalEnsemble:
    def __init__(self, coefficient: float) -> None:
        self._coefficient = coefficient
        self._pending: list[np.ndarray] = []  # What is left of each earlier chunk, oldest first.

    def next_action(self, chunk: np.ndarray) -> np.ndarray:
        """Takes the chunk (steps, action) predicted at this step. The i-th oldest weighs exp(-coefficient × i)."""
        self._pending.append(chunk)
        weights = np.exp(-self._coefficient * np.arange(len(self._pending)))
        action = np.average([pending[0] for pending in self._pending], axis=0, weights=weights)
        self._pending = [pending[1:] for pending in self._pending if len(pending) > 1]
        return action.astype(np.float32)
