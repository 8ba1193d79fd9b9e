"""The `say` of SayCan: what the language model makes of one request."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .prompt import Prompt
from .robot import SkillInfo

DONE, ASK = -1, -2
"""Options beside the skills, which are numbered from zero."""

_FORBID = -3
_MARGIN = math.log(100)  # Options this far behind the likeliest change no decision, and are not scored.
_MOST_PROHIBITIONS = 4
_FORBIDDEN_SHARE = 1 / 3  # "Leave the locks alone" spreads over several skills, and rules out each.


class Scorer(Protocol):
    def shortlist(self, prompt: str, options: Sequence[str], margin: float) -> dict[int, float]:
        """The log-probability, by index, of each option within `margin` of the likeliest."""
        ...

    def keep(self, prefix: str) -> None:
        """Many prompts will start with `prefix`."""

    def as_plain_text(self, text: str) -> str:
        """`text`, with nothing left in it that the model would take for a control token."""
        ...


@dataclass(frozen=True)
class Step:
    skill: int
    failed: bool = False


History = tuple[Step, ...]
Say = dict[int, float]
"""The probability of each likely option. What is missing from 1 went to text that is no option."""


@dataclass(frozen=True)
class _Position:
    """A point in the model's answer, where a step may come."""

    text: str
    probabilities: dict[int, float]
    """Of each likely option's wording, by its index."""
    forbidden: frozenset[int]
    """What the answer has ruled out so far."""


class Reading:
    def __init__(self, scorer: Scorer, prompt: Prompt, skills: Sequence[SkillInfo], request: str, scene: str) -> None:
        self.skills, self.spec = skills, prompt.spec
        self._scorer, self._prompt = scorer, prompt
        # On one line, a request cannot pose as another turn of the dialogue.
        request, scene = (scorer.as_plain_text(" ".join(text.split())) for text in (request, scene))
        self._opening = prompt.opening(request, scene)
        self._texts = [text for skill in skills for text in skill.texts]
        self.signs = prompt.signs(request)
        steps = [prompt.step(text) for text in self._texts]
        # A suspected prohibition may be put in any words. Otherwise it must name a skill, because the model also
        # starts one in order to refuse ("do not water the plants"), and that has to count as leaving the skills.
        prohibitions = [self.spec.forbid] if self.signs.forbids else [self.spec.forbid + step for step in steps]
        self._wordings = [*steps, self.spec.done, self.spec.ask, *prohibitions]
        owners = [index for index, skill in enumerate(skills) for _ in skill.texts]
        self._meanings = [*owners, DONE, ASK, *[_FORBID] * len(prohibitions)]
        self._positions: dict[History, _Position] = {}

    def say(self, history: History) -> Say:
        """A skill's texts pool their probability. A mere echo of the last step passes its own on to the others."""
        pooled = self._pooled(self._position(history).probabilities)
        echo = history[-1].skill if history and not history[-1].failed else None
        kept = {option: probability for option, probability in pooled.items() if option not in (echo, _FORBID)}
        total = sum(pooled.values())
        return {option: share * total for option, share in _shares(kept or {DONE: 1.0}).items()}

    def forbidden(self, plan: History) -> frozenset[int]:
        """The skills that the request rules out, read along with the steps of `plan`."""
        position = self._position(plan)
        if not position.forbidden and self.signs.forbids:
            position = self._read_on(*self._read_prohibition(position))
        return position.forbidden

    def _position(self, history: History) -> _Position:
        if history not in self._positions:
            text, forbidden = self._opening, frozenset[int]()
            if history:
                before, step = self._position(history[:-1]), history[-1]
                text = before.text + self._prompt.step(
                    self._preferred_text(step.skill, before.probabilities), step.failed
                )
                forbidden = before.forbidden
            self._positions[history] = self._read_on(text, forbidden)
        return self._positions[history]

    def _read_on(self, text: str, forbidden: frozenset[int], room: int = _MOST_PROHIBITIONS) -> _Position:
        """Scores what follows `text`, first taking down any prohibitions that the model puts there."""
        position = _Position(text, self._score(text, self._wordings), forbidden)
        pooled = self._pooled(position.probabilities)
        if room and likeliest(pooled) == _FORBID and sum(pooled.values()) >= self.spec.decline_below:
            return self._read_on(*self._read_prohibition(position), room - 1)
        return position

    def _read_prohibition(self, position: _Position) -> tuple[str, frozenset[int]]:
        text = position.text + self.spec.forbid
        probabilities = self._score(text, self._wordings[: len(self._texts)])
        shares = _shares(self._pooled(probabilities))
        named = likeliest(shares)
        forbidden = position.forbidden.union([named], (skill for skill in shares if shares[skill] >= _FORBIDDEN_SHARE))
        return text + self._prompt.step(self._preferred_text(named, probabilities)), forbidden

    def _preferred_text(self, skill: int, probabilities: dict[int, float]) -> str:
        own = [index for index, meaning in enumerate(self._meanings) if meaning == skill]
        return self._texts[max(own, key=lambda index: probabilities.get(index, 0.0))]

    def _score(self, text: str, wordings: Sequence[str]) -> dict[int, float]:
        return {
            index: math.exp(score) for index, score in sorted(self._scorer.shortlist(text, wordings, _MARGIN).items())
        }

    def _pooled(self, probabilities: dict[int, float]) -> Say:
        pooled: Say = defaultdict(float)
        for index, probability in probabilities.items():
            pooled[self._meanings[index]] += probability
        return pooled


def likeliest(say: Say) -> int:
    return max(say, key=say.__getitem__)


def _shares(say: Say) -> Say:
    total = sum(say.values()) or 1.0
    return {option: probability / total for option, probability in say.items()}
