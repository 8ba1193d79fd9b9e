"""A request that leans on the one before, such as "now close it again", is written out in full before it is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..prompts import FOLLOW_UPS
from .scoring.protocol import Scorer

LONGEST_FOLLOW_UP = 200
_MOST_TOKENS = 128


@dataclass(frozen=True)
class Turn:
    request: str
    """In full."""
    steps: Sequence[str]


def in_full(request: str, earlier: Turn, scorer: Scorer) -> str:
    """`request` itself if it stands alone, or stays unclear."""
    if len(request) > LONGEST_FOLLOW_UP:
        return request
    scorer.keep(prefix := FOLLOW_UPS.read_text("utf-8"))
    before, did, new = (
        scorer.as_plain_text(" ".join(text.split())) for text in (earlier.request, ", ".join(earlier.steps), request)
    )
    prompt = f"{prefix}\nBefore: {before}\nThe robot did: {did}\nNew: {new}\nIn full:"
    full = scorer.complete(prompt, "\n", _MOST_TOKENS).strip()
    return request if full in ("", new) else full
