"""Drawing from a file of phrases, for composing examples."""

import random
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.documents import read_yaml

_TYPO_CHANCE = 0.02


class Phrases:
    def __init__(self, name: str) -> None:
        self._content, self.random = read_yaml(Path(__file__).parent / "phrases" / f"{name}.yaml"), random.Random(0)

    def __getitem__(self, key: str) -> Any:
        return self._content[key]

    def one(self, key: str, inner: Any = None) -> str:
        return self.pick(self[key] if inner is None else self[key][str(inner)])

    def pick(self, alternatives: str) -> str:
        return self.random.choice(alternatives.split("|")).strip()

    def weighted[Item](self, weights: Mapping[Item, float]) -> Item:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def sentence(self, clause: str, before: str = "") -> str:
        """The clause as someone might type it."""
        framed = self.one("frames").format(clause)
        text = re.sub(r"\ba (?=[aeiou])", "an ", f"{before} {framed[0].upper()}{framed[1:]}".strip())
        return re.sub(r"[a-z]{4,}", lambda word: self._mistyped(word[0]), text)

    def _mistyped(self, word: str) -> str:
        if not self.chance(_TYPO_CHANCE):
            return word
        at = self.random.randrange(1, len(word) - 1)
        return word[:at] + word[at + 1] + word[at] * self.chance(0.5) + word[at + 2 :]
