"""A simulator at the speed of life, for a person to watch."""

import time
from typing import Any

import numpy as np

from .simulated import Simulator


class Paced:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._due = simulator, 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._simulator, name)

    def apply(self, action: np.ndarray) -> None:
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = time.monotonic() + 1 / self._simulator.rate
        self._simulator.apply(action)
