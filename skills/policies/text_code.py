"""How a policy reads a skill's text: which words it has, and which word stands at each place."""

from collections.abc import Sequence

import numpy as np

from ...core.errors import unknown
from ...core.text import folded


class TextCode:
    """Texts that share words share inputs, so "put the red cube..." draws on every skill with the red cube."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._rows = {folded(text): row for row, text in enumerate(texts)}
        marks = [
            {mark for at, word in enumerate(folded(text).split()) for mark in (word, f"{at} {word}")} for text in texts
        ]
        telling = sorted(set.union(*marks) - set.intersection(*marks)) if marks else []
        self.table = np.array([[mark in own for mark in telling] for own in marks], dtype=np.float32)
        self.size = len(telling)

    def __contains__(self, text: str) -> bool:
        return folded(text) in self._rows

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, size). A text that the policy never learned is refused: nobody knows how it would move."""
        for text in (text for text in texts if text not in self):
            raise unknown("task for this policy:", text, self._rows)
        return self.table[[self._rows[folded(text)] for text in texts]]
