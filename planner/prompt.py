"""Composing a prompt: a fixed prefix that stays cached, then retrieved examples, then what varies."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.example_selectors import SemanticSimilarityExampleSelector
from langchain_core.prompts import PromptTemplate
from langchain_core.vectorstores import InMemoryVectorStore

from .probe import Probe
from .prompt_file import Example, PromptFile
from .text_encoder import TextEncoder


@dataclass(frozen=True)
class Signs:
    """What a request's wording has in common with the examples that have these fields."""

    forbids: bool
    unclear: bool


class Prompt:
    """Each piece is filled once and then joined, so braces in a user's text are never read as a template."""

    def __init__(self, spec: PromptFile, skills: Sequence[str]) -> None:
        self.spec = spec
        preamble, self._request, self._step, self._failed_step = map(
            PromptTemplate.from_template, (spec.preamble, spec.request, spec.step, spec.failed_step)
        )
        listing = "\n".join(f"- {skill}" for skill in skills)
        self.prefix = preamble.format(skills=listing) + "".join(map(self._example, spec.examples))
        self._selector = self._encoder = None
        if spec.pool:
            self._encoder = encoder = TextEncoder(spec.embedder)
            examples = spec.examples + spec.pool
            wordings = encoder.embed_wording([example.request for example in examples])
            self._forbids = Probe(wordings, [bool(example.forbids) for example in examples])
            self._unclear = Probe(wordings, [example.unclear for example in examples])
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

    def signs(self, request: str) -> Signs:
        if self._encoder is None:
            return Signs(forbids=False, unclear=False)
        (wording,) = self._encoder.embed_wording([request])
        return Signs(
            self._forbids.score(wording) > self.spec.forbid_above, self._unclear.score(wording) > self.spec.ask_above
        )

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
