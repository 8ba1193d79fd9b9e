"""What is known of a skill apart from how it moves. Skills refer to each other by their place in a robot's list."""

from dataclasses import dataclass
from typing import Literal

Enabling = Literal["auto", "ask", "never"]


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

    @property
    def name(self) -> str:
        return self.texts[0]
