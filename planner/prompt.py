"""Composing a prompt: a fixed prefix that stays cached, then retrieved examples, then what varies."""

from collections.abc import Sequence

from langchain_core.example_selectors import SemanticSimilarityExampleSelector
from langchain_core.prompts import PromptTemplate
from langchain_core.vectorstores import InMemoryVectorStore

from .prohibition_probe import ProhibitionProbe
from .prompt_file import Example, PromptFile
from .text_encoder import TextEncoder


class Prompt:
    """Each piece is filled once and then joined, so braces in a user's text are never read as a template."""

    def __init__(self, spec: PromptFile, skills: Sequence[str]) -> None:
        self.spec = spec
        preamble, self._request, self._step, self._failed_step = map(
            PromptTemplate.from_template, (spec.preamble, spec.request, spec.step, spec.failed_step)
        )
        listing = "\n".join(f"- {skill}" for skill in skills)
        self.prefix = preamble.format(skills=listing) + "".join(map(self._example, spec.examples))
        self._selector = self._probe = None
        if spec.pool:
            encoder = TextEncoder(spec.embedder)
            if any(example.forbids for example in spec.pool):
                self._probe = ProhibitionProbe(encoder, spec.examples + spec.pool)
            self._selector = SemanticSimilarityExampleSelector.from_examples(
                [{"request": example.request, "text": self._example(example)} for example in spec.pool],
                encoder,
                InMemoryVectorStore,
                k=spec.retrieved,
                input_keys=["request"],
            )

    def opening(self, request: str, scene: str) -> str:
        """Everything before the first step. The nearest example comes last, where it counts for most."""
        nearest = self._selector.select_examples({"request": request}) if self._selector else []
        retrieved = "".join(example["text"] for example in reversed(nearest))
        return self.prefix + retrieved + self._request.format(request=request, scene=scene)

    def suggests_prohibition(self, request: str) -> bool:
        return self._probe is not None and self._probe.score(request) > self.spec.forbid_above

    def step(self, text: str, failed: bool = False) -> str:
        return (self._failed_step if failed else self._step).format(skill=text)

    def _example(self, example: Example) -> str:
        answer = [
            *(self.step(text, failed=True) for text in example.steps[: example.failed_first]),
            *map(self.step, example.steps),
            *(self.spec.forbid + self.step(text) for text in example.forbids),
            self.spec.ask if example.unclear else self.spec.done,
        ]
        return (
            self._request.format(request=example.request, scene=example.scene) + "".join(answer) + self.spec.separator
        )
