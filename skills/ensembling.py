"""ACT's temporal ensembling: each action is an average over every chunk that predicted it."""

import numpy as np


class TemporalEnsemble:
    def __init__(self, coefficient: float) -> None:
        self._coefficient, self._step = coefficient, 0
        self._pending: list[np.ndarray] = []  # What is left of each chunk from `_step` on, oldest first.

    def add(self, step: int, chunk: np.ndarray) -> np.ndarray:
        """Averages the chunk predicted at `step` with the others. An action's i-th weighs exp(-coefficient × i)."""
        passed, self._step = step - self._step, step
        self._pending = [*(pending[passed:] for pending in self._pending if len(pending) > passed), chunk]
        total, weights, ranks = np.zeros(chunk.shape), np.zeros((len(chunk), 1)), np.zeros((len(chunk), 1))
        for pending in self._pending:
            covered = slice(len(pending))
            weight = np.exp(-self._coefficient * ranks[covered])
            total[covered] += weight * pending
            weights[covered] += weight
            ranks[covered] += 1
        return (total / weights).astype(np.float32)
