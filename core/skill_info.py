"""What is known of a skill apart from how it moves. Skills refer to each other by their place in a robot's list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from .errors import unknown
from .text import folded

Enabling = Literal["auto", "ask", "never"]
AffordanceKind = Literal["probability", "familiarity", "none"]
"""What a skill's `can` is. Familiarity only says how like its demonstrations a state is; with none, it is always 1."""
AFFORDANCE_NAMES = {"probability": "probability", "familiarity": "familiarity", "none": "no value function"}


@dataclass(frozen=True)
class SkillInfo:
    texts: tuple[str, ...]
    """Its name, then other ways to say it."""
    enabling: Enabling
    side_effect: str = ""
    """How to report that it holds although nobody asked for it. Empty if that is not worth a word."""
    undoes: frozenset[int] = frozenset()
    lasts: bool = True
    """Whether, once asked for, it must still hold at the end. "Find the cup" need not."""
    affordance: AffordanceKind = "probability"
    detector: bool = True
    """Whether anything but an operator can tell that it has succeeded."""

    @property
    def name(self) -> str:
        return self.texts[0]


class SkillFinder:
    """Finds a skill by any of its texts, however `folded`."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        self._texts = list(texts)
        self.places = {folded(text): place for place, own in enumerate(self._texts) for text in own}

    def place(self, text: str) -> int:
        if (place := self.places.get(folded(text))) is None:
            raise unknown("skill", text, [own[0] for own in self._texts])
        return place
