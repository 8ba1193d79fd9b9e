"""What a controller needs of a robot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..core.features import Channels, Observation


class Hardware(Protocol):
    """A robot, real or simulated. Its methods are called from one thread, the controller's."""

    @property
    def rate(self) -> float:
        """Actions a second."""
        ...

    @property
    def channels(self) -> Channels:
        """For each observed vector and for "action", the names of its components."""
        ...

    @property
    def action_kind(self) -> str | Sequence[str]:
        """How it reads an action: "absolute", "delta" or "velocity", for all channels or for each."""
        ...

    def observe(self) -> Observation:
        """Vectors, and pictures as uint8 (height, width, 3) in RGB. It may reuse its arrays."""
        ...

    def apply(self, action: np.ndarray, /) -> object:
        """Starts one action. It need not wait: the controller keeps the time."""

    def describe(self) -> str:
        """The scene in words, or an empty text."""
        ...


@dataclass(frozen=True)
class SimpleHardware:
    """`Hardware` from two functions. `channels` and `action_kind` let a server refuse a robot of another make."""

    observe: Callable[[], Observation]
    apply: Callable[[np.ndarray], object]
    rate: float
    channels: Channels
    action_kind: str | Sequence[str]
    describe: Callable[[], str] = str
