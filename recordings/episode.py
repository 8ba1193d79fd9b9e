"""One recorded try of one task."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

SUCCESS = "next.success"
LABELLED = "next.labelled"
"""Where it is false, nobody knows whether the episode succeeded."""
ACHIEVED = "achieved"
"""An optional vector whose channels are skills' texts: 1 at each frame where that skill's aim holds, else 0."""
INTERVENTION = "intervention"
"""An optional flag, as LeRobot records it: a person has taken over from the policy."""
LABELS = (ACHIEVED, INTERVENTION)
"""Vectors that say something about a frame, and that no network reads."""


@dataclass(frozen=True)
class Episode:
    index: int
    task: str
    success: bool | None
    """A dataset that records no successes is taken to hold demonstrations, which succeeded."""
    vectors: dict[str, np.ndarray]
    """Each (frames, channels). A frame's action was applied after its observation."""
    pictures: Callable[[str], Iterator[np.ndarray]]
    """A camera's frames in turn, each uint8 (height, width, 3) in RGB, decoded as they are asked for."""

    def __len__(self) -> int:
        return len(next(iter(self.vectors.values())))

    def corrections(self) -> list["Episode"]:
        """Each stretch in which a person had taken over. Nobody knows whether one completes the task."""
        edges = np.flatnonzero(np.diff(self.vectors[INTERVENTION][:, 0] > 0.5, prepend=False, append=False))
        return [self._part(start, end) for start, end in edges.reshape(-1, 2).tolist()]

    def _part(self, start: int, end: int) -> "Episode":
        vectors = {name: rows[start:end] for name, rows in self.vectors.items()}
        return Episode(self.index, self.task, None, vectors, lambda camera: islice(self.pictures(camera), start, end))
