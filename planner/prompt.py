"""Composing a prompt: a fixed prefix that stays cached, then retrieved examples, then what varies."""

from collections.abc import Callable, Sequence
from functools import cache

from langchain_core.prompts import PromptTemplate

from .examples import Example
from .prompt_file import PromptFile
from .settings import Settings

_template = cache(PromptTemplate.from_template)


class Prompt:
    """Each piece is filled once and then joined, so braces in a user's text are never read as a template."""

    def __init__(
        self, spec: PromptFile, skills: Sequence[str], settings: Settings, as_plain_text: Callable[[str], str]
    ) -> None:
        self.spec, self._as_plain_text = spec, as_plain_text
        self._scene = spec.scene if settings.scene else None
        self._reasoning = spec.reasoning if settings.reasoning else None
        listing = "\n".join(f"- {self._plain(skill)}" for skill in skills)
        self.prefix = _template(spec.preamble).format(skills=listing) + "".join(map(self._example, spec.examples))

    def opening(
        self, request: str, scene: str, nearest: Sequence[Example], reason: Callable[[str], str] | None = None
    ) -> tuple[str, str]:
        """Everything before the first step, and the reasoning in it, which `reason` writes as a continuation.

        The nearest example comes last, where it counts for most. The model reasons only if that one does.
        """
        text = self.prefix + "".join(map(self._example, reversed(nearest))) + self._question(request, scene)
        reasoning = ""
        if reason and self._reasoning and any(each.reasoning for each in nearest[:1] or self.spec.examples):
            lead = self._fill(self._reasoning, reasoning="\0").partition("\0")[0]
            reasoning = reason(text + lead.rstrip(" ")).strip()
        return text + self._lead_in(reasoning), reasoning

    def step(self, text: str) -> str:
        return self._fill(self.spec.step, skill=text)

    def failed_step(self, text: str, scene: str) -> str:
        return self._fill(self.spec.failed_step, skill=text, scene=scene if self._scene else "")

    def parts(self, example: Example) -> tuple[str, str]:
        """What the model is given of an example, and what it is to write."""
        answer = [
            self._lead_in(example.reasoning),
            *(self.failed_step(text, example.scene) for text in example.steps[: example.failed_first]),
            *map(self.step, example.steps),
            *(self.spec.forbid + self.step(text) for text in example.forbids),
            self.spec.ask if example.unclear else self.spec.done,
            self.spec.separator,
        ]
        return self._question(example.request, example.scene), "".join(answer)

    def _example(self, example: Example) -> str:
        return "".join(self.parts(example))

    def _question(self, request: str, scene: str) -> str:
        shown = self._fill(self._scene, scene=scene) if self._scene and scene else ""
        return shown + self._fill(self.spec.request, request=request)

    def _lead_in(self, reasoning: str) -> str:
        shown = self._fill(self._reasoning, reasoning=reasoning) if self._reasoning and reasoning else ""
        return shown + self.spec.answer

    def _fill(self, template: str, **texts: str) -> str:
        return _template(template).format(**{name: self._plain(text) for name, text in texts.items()})

    def _plain(self, text: str) -> str:
        """On one line and without control tokens, a text cannot pose as another turn of the dialogue."""
        return self._as_plain_text(" ".join(text.split()))
