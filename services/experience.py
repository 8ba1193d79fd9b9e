"""How a connected robot's latest tries went."""

import time
from collections import deque

from ..skills.library import Library
from ..skills.values.adaptation import Outcome

_MOST_OUTCOMES = 32


class Experience:
    """Outcomes expire: a skill that they hold back is not tried, so nothing else would show that it works again."""

    def __init__(self) -> None:
        self._outcomes = deque[tuple[float, str, Outcome]](maxlen=_MOST_OUTCOMES)

    def add(self, library: Library, outcome: Outcome) -> None:
        self._outcomes.append((time.monotonic(), library.hash, outcome))

    def recent(self, library: Library) -> list[Outcome]:
        since = time.monotonic() - library.manifest.remember_seconds
        return [outcome for when, hashed, outcome in self._outcomes if when > since and hashed == library.hash]
