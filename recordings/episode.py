"""One recorded try of one task."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

SUCCESS = "next.success"
LABELLED = "next.labelled"
"""Where it is false, nobody knows whether the episode succeeded."""
ACHIEVED = "achieved"
"""An optional vector whose channels are skills' texts: 1 at each frame where that skill's aim holds, else 0."""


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
