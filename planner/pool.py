"""A pool of examples, and what it has to say about one request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import torch
from torch import Tensor

from ..core.skill_info import SkillInfo
from .examples import Example
from .habit_inputs import Lesson
from .habits import Habits, learned_habits
from .probe import Probes
from .prompt_file import PromptFile
from .say import ASK, DONE, OTHER, Say
from .text_encoder import Encoding, TextEncoder

FEWEST_FOR_HABITS = 1000


@dataclass(frozen=True)
class Advice:
    nearest: Sequence[Example] = ()
    """The nearest in meaning first."""
    forbids: bool = False
    unclear: bool = False
    """Whether the request's wording is like that of the prompt's examples with these fields."""
    habit: Callable[[Sequence[int]], Say] | None = None
    """From the steps so far, what the pool's habits say of the next."""


class Pool:
    """The prompt's own pool and a user's `extra` examples. Nothing is loaded or computed before it is needed."""

    def __init__(self, spec: PromptFile, skills: Sequence[SkillInfo], extra: Sequence[Example] = ()) -> None:
        self._spec, self._skills = spec, skills
        self._extra, self._good = extra, dict[str, Tensor]()
        self.examples = [*spec.pool, *spec.filed, *extra]

    def advise(self, request: str, scene: str, count: int, habits: bool, good: Sequence[Example] = ()) -> Advice:
        """`good` examples are retrieved as the pool's are, and win ties. They form no habits, so they may change."""
        if not (examples := [*good, *self.examples]):
            return Advice()
        (meaning,), (wording,) = self.encoder.encode([request])
        forbids, unclear = self._probes.scores(wording) if self._probes else (0, 0)
        nearest: dict[tuple[str, ...], Example] = {}
        groups = [self._good_meanings(good)] if good else []
        likeness = torch.cat([each @ meaning for each in groups + ([self._meanings] if self.examples else [])])
        for index in likeness.argsort(descending=True, stable=True).tolist():
            if len(nearest) == count:
                break
            example = examples[index]
            nearest.setdefault((example.request.casefold(), *example.steps), example)  # A copy teaches nothing.
        learned = self._habits if habits else None
        return Advice(
            list(nearest.values()),
            forbids > self._spec.forbid_above,
            unclear > self._spec.ask_above,
            partial(learned.following, request, scene, meaning) if learned else None,
        )

    def _good_meanings(self, good: Sequence[Example]) -> Tensor:
        """Never on disk, so that nothing is left of a run that is deleted."""
        known, requests = dict(self._good), [each.request for each in good]
        if new := [request for request in requests if request not in known]:
            known |= zip(new, self.encoder.encode(new).meaning, strict=True)
        self._good = {request: known[request] for request in requests}
        return torch.stack([known[request] for request in requests])

    @cached_property
    def encoder(self) -> TextEncoder:
        return TextEncoder(self._spec.embedder)

    @cached_property
    def _own(self) -> Encoding:
        return self.encoder.encode_through_disk([each.request for each in self._spec.examples + self._spec.pool])

    @cached_property
    def _meanings(self) -> Tensor:
        own = [self._own.meaning[len(self._spec.examples) :]] if self._spec.pool else []
        groups = [[each.request for each in group] for group in (self._spec.filed, self._extra) if group]
        return torch.cat([*own, *(self.encoder.encode_through_disk(group).meaning for group in groups)])

    @cached_property
    def _probes(self) -> Probes | None:
        """Fitted to the prompt's own examples alone, as those are what its thresholds were chosen for."""
        labels = [(bool(each.forbids), each.unclear) for each in self._spec.examples + self._spec.pool]
        return Probes(self._own.wording, labels) if any(map(any, labels)) else None

    @cached_property
    def _habits(self) -> Habits | None:
        if len(self.examples) < FEWEST_FOR_HABITS:
            return None
        places = {text: index for index, skill in enumerate(self._skills) for text in skill.texts}

        def lesson(example: Example) -> Lesson:
            steps = [*(places.get(text, OTHER) for text in example.steps), ASK if example.unclear else DONE]
            return Lesson(example.request, example.scene, steps[: steps.index(OTHER) + 1] if OTHER in steps else steps)

        names = [skill.name for skill in self._skills]
        return learned_habits(names, list(map(lesson, self.examples)), self._meanings, self.encoder.fingerprint)
