"""What the planner needs of a language model, and the arithmetic that all kinds share."""

from collections.abc import Collection, Sequence
from typing import Protocol

import numpy as np

from ...core.errors import AffordantError


class Scorer(Protocol):
    @property
    def scored_by(self) -> str:
        """Where its scores come from, as in a task's result."""
        ...

    @property
    def on_gpu(self) -> bool: ...

    def twin(self) -> Scorer:
        """The same model, to score beside this one in another thread."""
        ...

    def shortlist(
        self,
        prompt: str,
        options: Sequence[str],
        margin: float,
        weights: Sequence[float] | None = None,
        hunches: Sequence[float] | None = None,
    ) -> dict[int, float]:
        """The log-probability, by index, of each option whose weighted one is within `margin` of the best. `hunches`
        guess at the probabilities, and only save time."""
        ...

    def complete(self, prompt: str, stop: str, most_tokens: int) -> str:
        """The likeliest continuation, up to `stop` or the end of the line."""
        ...

    def keep(self, prefix: str) -> None:
        """Many prompts will start with `prefix`."""

    def as_plain_text(self, text: str) -> str:
        """`text`, with nothing left in it that the model would take for a control token."""
        ...


class Chooser(Protocol):
    """A scorer that names one option, and so has to be told what is affordable before it answers."""

    def choose(self, prompt: str, options: Sequence[str], blocked: Collection[int]) -> np.ndarray:
        """Each option's log-probability. One that is `blocked` can only be named as what cannot be done."""
        ...


def log_weights(weights: Sequence[float] | None, count: int) -> np.ndarray:
    values = np.ones(count) if weights is None else np.asarray(weights, dtype=float)
    if values.shape != (count,):
        raise AffordantError(f"there are {count} options but {values.size} weights")
    if not (np.isfinite(values) & (values >= 0)).all():
        raise AffordantError("weights must be finite and not negative")
    return np.log(values, out=np.full(count, -np.inf), where=values > 0)


def leaders(scores: Sequence[float] | np.ndarray, weighing: np.ndarray | float, margin: float) -> dict[int, float]:
    """The scores that are within `margin` of the best, once the log-weights `weighing` are added."""
    totals = weighing + np.asarray(scores)
    return {index: float(scores[index]) for index in np.flatnonzero(totals >= totals.max() - margin).tolist()}
