"""One SayCan decision among a caller's own options."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..core.errors import AffordantError
from ..core.requests import check_request, check_scene
from .examples import Example
from .prompt import Prompt
from .scoring.protocol import Scorer

MOST_OPTIONS = 256
MOST_STEPS = 40
LONGEST_TEXT = 200


@dataclass(frozen=True)
class Choice:
    request: str
    options: Sequence[tuple[str, float]]
    """Each text, with the probability that it would succeed now. "done" means that nothing is left to do."""
    steps: Sequence[str] = ()
    """What has been done so far."""
    scene: str = ""

    def __post_init__(self) -> None:
        check_request(self.request)
        if not 1 <= len(self.options) <= MOST_OPTIONS or len(self.steps) > MOST_STEPS:
            raise AffordantError(f"give from 1 to {MOST_OPTIONS} options, and at most {MOST_STEPS} steps")
        check_scene(self.scene)
        texts = [text for text, _ in self.options]
        if not all(len(text) <= LONGEST_TEXT and text.strip() for text in (*texts, *self.steps)):
            raise AffordantError(f"each option and step must have from 1 to {LONGEST_TEXT} characters")
        if len({" ".join(text.split()) for text in texts}) < len(texts):
            raise AffordantError("two options have the same text")
        for text, can in self.options:
            if not 0 <= can <= 1:
                raise AffordantError(f"the `can` of {text!r} must be from 0 to 1, not {can}")


@dataclass(frozen=True)
class Ranked:
    text: str
    say: float
    can: float
    score: float


def rank(choice: Choice, scorer: Scorer, prompt: Prompt, nearest: Sequence[Example] = ()) -> list[Ranked]:
    """By falling say × can, and of equals the first given."""
    opening, _ = prompt.opening(choice.request, choice.scene, nearest)
    done_so_far = "".join(map(prompt.step, choice.steps))
    wordings = [prompt.spec.done if text == "done" else prompt.step(text) for text, _ in choice.options]
    scores = scorer.shortlist(opening + done_so_far, wordings, math.inf)
    says = [math.exp(scores[index]) for index in range(len(wordings))]
    ranked = [Ranked(text, say, can, say * can) for (text, can), say in zip(choice.options, says, strict=True)]
    return sorted(ranked, key=lambda each: -each.score)
