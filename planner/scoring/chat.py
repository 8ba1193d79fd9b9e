"""Any LangChain chat model as a scorer: it continues the prompt by naming one of the options."""

import base64
import json
import math
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.utils.json import parse_json_markdown
from pydantic import SecretStr

from ...core.errors import AffordantError, ModelRefusal
from ...core.requests import LONGEST_SCENE
from ...core.text import folded
from .remote import UNSEEN, RemoteScorer

NONE = "none of these"
_BLOCKED = "blocked: "
_MOST_LISTED = 1000, 15_000  # The values and characters that OpenAI takes in an enum.
_TASK = "The user's message is a text that breaks off. "
_CHOOSE = (
    _TASK + 'Reply with only the JSON {{"next": CHOICE}}, where CHOICE is what comes next in that text. If that is '
    f'something which the robot cannot do now, take its choice that starts with "{_BLOCKED.strip()}". If it is not '
    f'listed at all, take "{NONE}". The choices:\n{{choices}}'
)
_CONTINUE = _TASK + "Reply with only the rest of its last line."
_DESCRIBE = (
    "These are a robot's cameras. In at most five short sentences, say which objects are there, where they are, and "
    "whether they are open or closed. Say only what you see."
)


class ChatScorer(RemoteScorer):
    """Its choice has all of the probability, unless the model was made with `logprobs` and `top_logprobs`."""

    scored_by = "constrained choice"

    def __init__(self, model: BaseChatModel, structured: bool = True) -> None:
        """Without `structured`, no schema is sent. An answer that is no option counts as none of them either way."""
        secrets = [each.get_secret_value() for each in vars(model).values() if isinstance(each, SecretStr)]
        name = getattr(model, "model_name", None) or getattr(model, "model", None) or type(model).__name__
        super().__init__(str(name), secrets)
        self._model, self._structured = model, structured

    def _scores(self, prompt: str, options: Sequence[str], weighing: np.ndarray, margin: float) -> np.ndarray:
        return self.choose(prompt, options, ())

    def choose(self, prompt: str, options: Sequence[str], blocked: Collection[int]) -> np.ndarray:
        labels = [_BLOCKED * (index in blocked) + _bare(option) for index, option in enumerate(options)]
        with self.speaking():
            reply, answer = self.ask(prompt, [*dict.fromkeys(labels), NONE])
        tokens = (reply.response_metadata.get("logprobs") or {}).get("content") or []
        if shares := dict(_shares(tokens, answer, labels)):
            self.scored_by = "chat log-probabilities"
        else:
            named = folded(_bare(answer.removeprefix(_BLOCKED)))
            shares = {index: 1.0 for index, option in enumerate(options) if folded(_bare(option)) == named}
            shares = dict(list(shares.items())[:1])
        return np.array([math.log(shares[at]) if shares.get(at) else UNSEEN for at in range(len(options))])

    def ask(self, prompt: str, choices: Sequence[str]) -> tuple[AIMessage, str]:
        """The reply and the choice in it. The client's own errors pass."""
        messages = [SystemMessage(_CHOOSE.format(choices="\n".join(choices))), HumanMessage(prompt)]
        structured: Any = None
        if self._structured:
            with suppress(NotImplementedError):
                structured = self._model.with_structured_output(_schema(choices), include_raw=True)
        whole = structured.invoke(messages) if structured else {"raw": self._model.invoke(messages), "parsed": None}
        reply, parsed = _unrefused(whole["raw"]), whole["parsed"]
        with suppress(ValueError):
            parsed = parsed or parse_json_markdown(reply.text, parser=json.loads)
        return reply, str(parsed.get("next", "")) if isinstance(parsed, dict) else reply.text

    def complete(self, prompt: str, stop: str, most_tokens: int) -> str:
        with self.speaking():
            reply = _unrefused(self._model.invoke([SystemMessage(_CONTINUE), HumanMessage(prompt)]))
        return reply.text.strip().partition("\n")[0].partition(stop)[0][: 8 * most_tokens]

    def describe(self, pictures: Sequence[bytes]) -> str:
        """The scene in JPEG pictures, in words (Socratic Models, Zeng et al. 2022)."""
        if not pictures:
            raise AffordantError("the scene cannot be described from a camera, as the library has none")
        blocks: list[Any] = [
            {"type": "image", "base64": base64.b64encode(each).decode(), "mime_type": "image/jpeg"} for each in pictures
        ]
        with self.speaking():
            reply = _unrefused(self._model.invoke([HumanMessage([*blocks, {"type": "text", "text": _DESCRIBE}])]))
        if len(scene := " ".join(reply.text.split())) > LONGEST_SCENE:
            raise AffordantError(f"the model described the scene in more than {LONGEST_SCENE} characters")
        return scene


def _bare(option: str) -> str:
    return option.strip(" \t\n,;.\"'")


def _schema(choices: Sequence[str]) -> dict[str, Any]:
    fits = len(choices) <= _MOST_LISTED[0] and sum(map(len, choices)) <= _MOST_LISTED[1]
    return {
        "title": "next_step",
        "description": "What comes next.",
        "type": "object",
        "properties": {"next": {"type": "string", **({"enum": list(choices)} if fits else {})}},
        "required": ["next"],
        "additionalProperties": False,
    }


def _unrefused(reply: AIMessage) -> AIMessage:
    stopped = {reply.response_metadata.get(key) for key in ("finish_reason", "stop_reason")}
    if (refusal := reply.additional_kwargs.get("refusal")) or stopped & {"refusal", "content_filter"}:
        raise ModelRefusal(refusal or reply.text or "it gave no reason")
    return reply


def _shares(tokens: Sequence[dict[str, Any]], answer: str, labels: Sequence[str]) -> Iterator[tuple[int, float]]:
    """Each label's probability, from the tokens that the model weighed as it wrote `answer`. One that it passed over is
    shared among the labels that it could have begun. Under a grammar, a server reports what the model would have
    written without, so tokens that begin no label are left out."""
    text, endings = "".join(each["token"] for each in tokens), [f'{label}"' for label in (*labels, NONE)]
    found = re.search(rf'"next"\s*:\s*"(?={re.escape(answer)}")', text)
    if not found or answer not in labels:
        return
    start, place, left, shares = found.end(), 0, 1.0, np.zeros(len(endings))
    for each in tokens:
        before, place = text[:place], place + len(each["token"])
        if place <= start or len(before) >= start + len(answer) + 1:
            continue
        weighed = {other["token"]: other["logprob"] for other in each.get("top_logprobs") or ()}
        ways = {
            token: (math.exp(score), fitting)
            for token, score in (weighed | {each["token"]: each["logprob"]}).items()
            if len(written := before + token) > start and written[:start] == text[:start] and token
            if (fitting := [at for at, end in enumerate(endings) if _agree(end, written[start:])])
        }
        total = sum(probability for probability, _ in ways.values()) or 1.0
        taken, _ = ways.pop(each["token"])
        for probability, fitting in ways.values():
            shares[fitting] += left * probability / total / len(fitting)
        left *= taken / total
    shares[labels.index(answer)] += left
    yield from enumerate(shares[:-1].tolist())


def _agree(first: str, second: str) -> bool:
    return first.startswith(second) or second.startswith(first)
