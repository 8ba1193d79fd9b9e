"""What the scorers share whose model runs elsewhere."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Self

import numpy as np

from ...core.errors import AffordantError, ModelRefusal, one_line
from .protocol import leaders, log_weights

TOP_TOKENS = 20
UNSEEN = math.log(1e-15)
"""The score of an option for which the model gave none."""


class RemoteScorer(ABC):
    on_gpu = False

    def __init__(self, name: str, secrets: Iterable[str]) -> None:
        self.speaking = partial(speaking_to, name, list(secrets))

    def shortlist(
        self,
        prompt: str,
        options: Sequence[str],
        margin: float,
        weights: Sequence[float] | None = None,
        hunches: Sequence[float] | None = None,
    ) -> dict[int, float]:
        weighing = log_weights(weights, len(options))
        return leaders(self._scores(prompt, options, weighing, margin), weighing, margin)

    @abstractmethod
    def _scores(self, prompt: str, options: Sequence[str], weighing: np.ndarray, margin: float) -> np.ndarray:
        """Those that are more than `margin` behind the best, with the log-weights `weighing`, may be left unseen."""

    def twin(self) -> Self:
        return self

    def keep(self, prefix: str) -> None:  # noqa: B027
        """Servers cache prompts by themselves."""

    def as_plain_text(self, text: str) -> str:
        """The model's control tokens are not known here, but all in use are bracketed words."""
        return re.sub(r"([<\[])(?=\S)", r"\1 ", text)


@contextmanager
def speaking_to(name: str, secrets: Sequence[str]) -> Iterator[None]:
    """A server may quote the key in its complaint, so the cause is passed on without it, and is not chained."""
    try:
        yield
    except Exception as error:  # Each provider's client has types of its own.
        cause = str(error) or type(error).__name__
        for secret in (each for each in secrets if len(each) > 3):
            cause = cause.replace(secret, "[key]")
        if type(error).__name__.endswith(("Refusal", "RefusalError")):
            raise ModelRefusal(f"The model refused: {one_line(Exception(cause))}") from None
        raise AffordantError(f"the model {name} failed: {one_line(Exception(cause))}") from None
