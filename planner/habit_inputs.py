"""Requests, scenes and plans as the numbers that `Habits` reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from ..core.text import words_of
from .say import ASK, DONE, OTHER

ENDINGS = (OTHER, ASK, DONE)
"""They follow the skills, in the order of their negative numbers."""

_STRANGE = 1  # The number of a word that the pool does not have. 0 is padding.


@dataclass(frozen=True)
class Lesson:
    request: str
    scene: str
    steps: Sequence[int]
    """Skills, and last one of `ENDINGS`."""


class Inputs(NamedTuple):
    """Each has a row for each lesson."""

    steps: Tensor
    terms: Tensor
    """The request's, and a few of the scene's, in no order."""
    words: Tensor
    """The request's, in order: (lessons, words, 2), whole and as a stem."""
    named: Tensor
    """For each word, its stem's number among the skills' terms, or their count."""
    shared: Tensor
    """(lessons, 3, options): how much of each option's text is in the request, in the scene, and in those sentences of
    the scene that the request refers to."""


class Vocabulary:
    def __init__(self, skills: Sequence[str], lessons: Sequence[Lesson]) -> None:
        self._skill_terms = _numbered(term for skill in skills for term in _terms(skill))
        counts = Counter(term for lesson in lessons for term in self._bag(lesson))
        self._request_terms = _numbered((term for term, count in counts.items() if count > 1), start=2)
        self.request_size, self.option_count = len(self._request_terms) + 2, len(skills) + len(ENDINGS)
        self.contains = self._present([*skills, *[""] * len(ENDINGS)])
        """(options, terms). It is sparse, as both grow with the skills."""
        # A term that few skills have says most about which one is meant.
        rarity = self.contains * (self.option_count / self.contains.sum(0).to_dense()).log()
        self.signature = (rarity * rarity.sum(1).to_dense().clamp(min=1e-6).reciprocal()[:, None]).coalesce()
        self._by_term = self.signature.T.coalesce()

    def options_named(self, terms: Tensor) -> Tensor:
        """From weights on the skills' terms, (rows, terms), how much each row says of each option."""
        return (self.signature @ terms.T.contiguous()).T

    def terms_naming(self, options: Tensor) -> Tensor:
        """The reverse: from weights on the options, (rows, options), those on their terms."""
        return (self._by_term @ options.T.contiguous()).T

    def encode(self, lessons: Sequence[Lesson]) -> Inputs:
        known, sentences = self._request_terms, [words_of(each.request) or [""] for each in lessons]
        strange = [[_STRANGE for word in words if word not in known] for words in sentences]
        terms = [sorted(known[term] for term in self._bag(each) if term in known) for each in lessons]
        whole = [[known.get(word, _STRANGE) for word in words] for words in sentences]
        stems = [[known.get(_stem(word), _STRANGE) for word in words] for words in sentences]
        none = len(self._skill_terms)
        texts = zip(*((each.request, each.scene, _referred_to(each)) for each in lessons), strict=True)
        return Inputs(
            _padded([[step % self.option_count for step in each.steps] for each in lessons], -1),
            _padded([[0, *some, *others] for some, others in zip(strange, terms, strict=True)], 0),
            torch.stack([_padded(whole, 0), _padded(stems, 0)], dim=2),
            _padded([[self._skill_terms.get(_stem(word), none) for word in words] for words in sentences], none),
            torch.stack([self.options_named(self._present(each).to_dense()) for each in texts], dim=1),
        )

    def _bag(self, lesson: Lesson) -> set[str]:
        """Of the scene, only words such as "holding". The things in it would let the network learn rooms by heart."""
        remarks = {word for word in words_of(lesson.scene) if word not in self._skill_terms}
        return _terms(lesson.request) | {f"scene: {word}" for word in remarks}

    def _present(self, texts: Sequence[str]) -> Tensor:
        """For each text, which of the skills' terms it has."""
        known = self._skill_terms
        columns = {text: [known[term] for term in _terms(text) if term in known] for text in set(texts)}
        places = [(row, column) for row, text in enumerate(texts) for column in columns[text]]
        indices, size = torch.tensor(places, dtype=torch.long).reshape(-1, 2).T, (len(texts), len(known))
        return torch.sparse_coo_tensor(indices, torch.ones(len(places)), size, check_invariants=False).coalesce()


def _referred_to(lesson: Lesson) -> str:
    """The scene's sentences that share a word with the request that no other sentence has."""
    sentences = {sentence: set(words_of(sentence)) for sentence in lesson.scene.split(". ")}
    counts = Counter(word for words in sentences.values() for word in words)
    telling = {word for word in words_of(lesson.request) if counts[word] == 1}
    return ". ".join(sentence for sentence, words in sentences.items() if words & telling)


def _stem(word: str) -> str:
    """A word's beginning, which survives a plural or a slip of the finger."""
    return f"{word[:4]}-"


def _terms(text: str) -> set[str]:
    words = words_of(text)
    return {*words, *map(_stem, words), *(" ".join(pair) for pair in pairwise(words))}


def _numbered(items: Iterable[str], start: int = 0) -> dict[str, int]:
    return {item: number for number, item in enumerate(sorted(set(items)), start)}


def _padded(rows: list[list[int]], filler: int) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])
