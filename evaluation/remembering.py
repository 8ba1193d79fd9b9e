"""A model's answers, kept for the rest of a sweep. Other seeds and most other settings put the same questions to it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core.files import digest
from ..planner.scoring.protocol import Scorer


class Remembering:
    """A scorer that answers at once what an earlier task has asked."""

    def __init__(self, scorer: Scorer, known: dict[str, Any] | None = None) -> None:
        self._scorer, self._known, self._new = scorer, {} if known is None else known, dict[str, Any]()
        self.recalled = False
        """Whether the latest task was spared some of the model's work."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._scorer, name)

    def twin(self) -> Remembering:
        return Remembering(self._scorer.twin(), self._known)

    @contextmanager
    def one_task(self) -> Iterator[None]:
        """Its answers are known only once it ends, so that a task which recalls none takes its true time."""
        self.recalled = False
        try:
            yield
        finally:
            self._known |= self._new
            self._new = {}

    def shortlist(
        self,
        prompt: str,
        options: Sequence[str],
        margin: float,
        weights: Sequence[float] | None = None,
        hunches: Sequence[float] | None = None,
    ) -> dict[int, float]:
        question = prompt, list(options), margin, None if weights is None else list(map(float, weights))
        return dict(self._answer(question, lambda: self._scorer.shortlist(prompt, options, margin, weights, hunches)))

    def complete(self, prompt: str, stop: str, most_tokens: int) -> str:
        return self._answer((prompt, stop, most_tokens), lambda: self._scorer.complete(prompt, stop, most_tokens))

    def _answer[Answer](self, question: object, ask: Callable[[], Answer]) -> Answer:
        if (key := digest(question)) in self._known:
            self.recalled = True
            return self._known[key]
        answer = self._new[key] = ask()
        return answer
