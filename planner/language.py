"""The `say` of SayCan: what the language model makes of one request."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import cast

from ..core.skill_info import SkillInfo
from .events import TaskEnded
from .pool import Advice
from .prompt import Prompt
from .say import ASK, DONE, History, Say, Step, blended, corrected, likeliest, scaled
from .scoring.protocol import Chooser, Scorer, leaders
from .settings import Settings

_FORBID = -4
_LEAST_SHARE = 0.01  # Options this far behind the likeliest change no decision, and are not scored.
_MOST_PROHIBITIONS = 32
_MOST_ECHOES = 3  # Of prohibitions that name nothing new.
_FORBIDDEN_SHARE = 1 / 3  # "Leave the locks alone" spreads over several skills, and rules out each.
_MOST_REASONING_TOKENS = 96
_MOST_STEP_TOKENS = 16


class Reader:
    """What stays the same from one request to the next."""

    def __init__(self, scorer: Scorer, prompt: Prompt, skills: Sequence[SkillInfo], settings: Settings) -> None:
        self.scorer, self.prompt, self.skills = scorer, prompt, skills
        self.chooser = cast(Chooser, scorer) if hasattr(scorer, "choose") else None
        self.texts = [text for skill in skills for text in skill.texts]
        self.owners = [index for index, skill in enumerate(skills) for _ in skill.texts]
        self.steps = [prompt.step(text) for text in self.texts]
        scorer.keep(prompt.prefix)
        self.corrections = [math.exp(settings.length_bonus * len(skill.name.split())) for skill in skills]
        if settings.prior_correction:
            priors = [0.0] * len(skills)
            for index, score in scorer.shortlist(prompt.opening("N/A", "", ())[0], self.steps, math.inf).items():
                priors[self.owners[index]] += math.exp(score)
            for skill, prior in enumerate(priors):
                self.corrections[skill] /= max(prior, 1e-30) ** settings.prior_correction


@dataclass(frozen=True)
class _Position:
    """A point in the model's answer, where a step may come."""

    text: str
    probabilities: dict[int, float]
    """Of each likely option's wording, by its index."""
    forbidden: frozenset[int]
    """What the answer has ruled out so far."""


class Reading:
    understood_as = ""
    """The request in full, if it refers to an earlier one."""

    def __init__(self, reader: Reader, request: str, scene: str, advice: Advice) -> None:
        self.skills, self.spec, self.advice = reader.skills, reader.prompt.spec, advice
        self._reader, self._scorer, self._prompt = reader, reader.scorer, reader.prompt
        self._opening, self.reasoning = self._prompt.opening(
            request, scene, advice.nearest, lambda text: self._scorer.complete(text, "\n", _MOST_REASONING_TOKENS)
        )
        # A suspected prohibition may be put in any words. Otherwise it must name a skill, because the model also
        # starts one in order to refuse ("do not water the plants"), and that has to count as leaving the skills.
        prohibitions = [self.spec.forbid] if advice.forbids else [self.spec.forbid + step for step in reader.steps]
        self._wordings = [*reader.steps, self.spec.done, self.spec.ask, *prohibitions]
        self._meanings = [*reader.owners, DONE, ASK, *[_FORBID] * len(prohibitions)]
        self._margin = -math.log(min(_LEAST_SHARE, self.spec.substitute_above, self.spec.rival_above))
        self._positions: dict[History, _Position] = {}
        self._habits: dict[History, Say] = {}
        self._affordable: dict[History, Callable[[], Collection[int]]] = {}

    @property
    def scored_by(self) -> str:
        return self._scorer.scored_by

    def offer(self, history: History, affordable: Callable[[], Collection[int]]) -> None:
        """The skills within reach after `history`. That takes a search, which only a `Chooser` needs."""
        if self._reader.chooser:
            self._affordable[history] = affordable

    def say(self, history: History) -> Say:
        """A skill's texts pool their probability. A mere echo of the last step passes its own on to the others."""
        pooled = self._pooled(self._position(history).probabilities)
        echo = history[-1].skill if history and not history[-1].failed else None
        kept = {option: probability for option, probability in pooled.items() if option not in (echo, _FORBID)}
        say = corrected(scaled(kept or {DONE: 1.0}, sum(pooled.values())), self._reader.corrections)
        return blended(say, habit, self.spec.habits) if (habit := self._habit(history)) else say

    def forbidden(self, plan: History) -> frozenset[int]:
        """The skills that the request rules out, read along with the steps of `plan`."""
        position = self._position(plan)
        if not position.forbidden and self.advice.forbids:
            position = self._read_on(*self._read_prohibition(position))
        return position.forbidden

    def skills_meant(self, history: History) -> Say:
        """The likeliest skills, given that the next step is one. They may be far too unlikely to show in `say`."""
        return self._pooled(self._score(self._position(history).text, self._reader.steps))

    def plain_say(self, history: History, weights: Sequence[float]) -> Say:
        """The model's own probabilities for the skills and "done" that lead when the skills have these weights."""
        owners = self._reader.owners
        wording_weights = [*(weights[skill] for skill in owners), 1.0]
        scores = self._scorer.shortlist(
            self._plain_text(history), self._wordings[: len(owners) + 1], math.log(10), wording_weights
        )
        return self._pooled(_probabilities(scores))

    def free_step(self, history: History) -> str:
        """The next step in whatever words the model likes."""
        terminator = self._prompt.step("\0").partition("\0")[2]
        return self._scorer.complete(self._plain_text(history), terminator, _MOST_STEP_TOKENS).strip()

    def _habit(self, history: History) -> Say:
        if self.advice.habit and history not in self._habits:
            self._habits[history] = self.advice.habit([step.skill for step in history if not step.failed])
        return self._habits.get(history, {})

    def _plain_text(self, history: History) -> str:
        return self._opening + "".join(self._written(step, self.skills[step.skill].name) for step in history)

    def _written(self, step: Step, text: str) -> str:
        return self._prompt.failed_step(text, step.scene) if step.failed else self._prompt.step(text)

    def _position(self, history: History) -> _Position:
        if history not in self._positions:
            text, forbidden = self._opening, frozenset[int]()
            if history:
                before, step = self._position(history[:-1]), history[-1]
                text = before.text + self._written(step, self._preferred_text(step.skill, before.probabilities))
                forbidden = before.forbidden
            self._positions[history] = self._read_on(text, forbidden, history=history)
        return self._positions[history]

    def _read_on(self, text: str, forbidden: frozenset[int], history: History | None = None) -> _Position:
        """Scores what follows `text`, first taking down any prohibitions that the model puts there."""
        position, echoes = _Position(text, self._score_step(text, history), forbidden), 0
        while echoes < _MOST_ECHOES:
            pooled = self._pooled(position.probabilities)
            if likeliest(pooled) != _FORBID or sum(pooled.values()) < self.spec.decline_below:
                break
            text, forbidden = self._read_prohibition(position)
            if len(forbidden) > _MOST_PROHIBITIONS:
                raise TaskEnded("declined", f"The request reads as more than {_MOST_PROHIBITIONS} prohibitions.")
            echoes += forbidden == position.forbidden
            position = _Position(text, self._score_step(text, None), forbidden)
        return position

    def _read_prohibition(self, position: _Position) -> tuple[str, frozenset[int]]:
        text = position.text + self.spec.forbid
        probabilities = self._score(text, self._reader.steps)
        shares = scaled(self._pooled(probabilities))
        named = likeliest(shares)
        forbidden = position.forbidden.union([named], (skill for skill in shares if shares[skill] >= _FORBIDDEN_SHARE))
        return text + self._prompt.step(self._preferred_text(named, probabilities)), forbidden

    def _preferred_text(self, skill: int, probabilities: dict[int, float]) -> str:
        own = [index for index, owner in enumerate(self._reader.owners) if owner == skill]
        return self._reader.texts[max(own, key=lambda index: probabilities.get(index, 0.0))]

    def _score_step(self, text: str, history: History | None) -> dict[int, float]:
        if self._reader.chooser and history is not None and history in self._affordable:
            affordable = self._affordable[history]()
            blocked = {index for index, skill in enumerate(self._reader.owners) if skill not in affordable}
            return _probabilities(leaders(self._reader.chooser.choose(text, self._wordings, blocked), 0, self._margin))
        habit = {} if history is None else self._habit(history)
        return self._score(text, self._wordings, [habit.get(each, 0.0) for each in self._meanings] if habit else None)

    def _score(self, text: str, wordings: Sequence[str], hunches: Sequence[float] | None = None) -> dict[int, float]:
        return _probabilities(self._scorer.shortlist(text, wordings, self._margin, hunches=hunches))

    def _pooled(self, probabilities: dict[int, float]) -> Say:
        pooled: Say = defaultdict(float)
        for index, probability in probabilities.items():
            pooled[self._meanings[index]] += probability
        return dict(pooled)


def _probabilities(scores: dict[int, float]) -> dict[int, float]:
    return {index: math.exp(score) for index, score in sorted(scores.items())}
