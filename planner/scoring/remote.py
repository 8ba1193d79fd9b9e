"""What the scorers share whose model runs elsewhere."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from ...core.errors import AffordantError, ModelRefusal, one_line

TOP_TOKENS = 20
UNSEEN = math.log(1e-15)
"""The score of an option for which the model gave none."""


class RemoteScorer:
    on_gpu = False

    def __init__(self, name: str, secrets: Iterable[str]) -> None:
        self._name, self._secrets = name, [each for each in secrets if len(each) > 3]

    def twin(self) -> Self:
        return self

    def keep(self, prefix: str) -> None:
        """Servers cache prompts by themselves."""

    def as_plain_text(self, text: str) -> str:
        """The model's control tokens are not known here, but all in use are bracketed words."""
        return re.sub(r"([<\[])(?=\S)", r"\1 ", text)

    @contextmanager
    def speaking(self) -> Iterator[None]:
        """A server may quote the key in its complaint, so the cause is passed on without it, and is not chained."""
        try:
            yield
        except Exception as error:  # Each provider's client has types of its own.
            cause = str(error) or type(error).__name__
            for secret in self._secrets:
                cause = cause.replace(secret, "[key]")
            if type(error).__name__.endswith(("Refusal", "RefusalError")):
                raise ModelRefusal(f"The model refused: {one_line(Exception(cause))}") from None
            raise AffordantError(f"the model {self._name} failed: {one_line(Exception(cause))}") from None
