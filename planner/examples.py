"""Examples: requests with their plans. They are read from any format of cases, or from an evaluation's results."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, zip_longest
from pathlib import Path

from pydantic import BaseModel

from ..core.errors import AffordantError, located
from ..core.records import Record, check_spelling, read_records
from ..core.requests import check_request
from ..core.skill_info import SkillInfo
from ..core.text import folded
from ..core.validation import validated
from .events import Outcome


class Example(BaseModel, extra="forbid", frozen=True):
    request: str
    scene: str = ""
    reasoning: str = ""
    steps: list[str] = []
    forbids: list[str] = []
    """Skills that the request rules out."""
    failed_first: bool = False
    """Shows the first step failing once before it works."""
    unclear: bool = False
    """The answer is a question, not steps."""


class _Verdict(BaseModel):
    """Of a case, or of a result."""

    success: bool = True
    outcome: list[Outcome] = []
    expect: list[Outcome] = ["done"]


_FIELDS = ("instruction", "plan", "intents", *Example.model_fields, *_Verdict.model_fields)


def read_examples(
    paths: Sequence[Path], skills: Sequence[SkillInfo] = (), scene_of: Callable[[Record], str] = lambda _: ""
) -> list[Example]:
    """`scene_of` describes the start of a record that has no `scene`. Of results, only the successes are taken."""
    texts, examples = {text for skill in skills for text in skill.texts}, []
    for path in paths:
        found = []
        for place, record in read_records(path):
            with located(place):
                if _is_to_be_copied(record):
                    found.append(_example(record, scene_of))
        found = respelled(found, skills)
        if skills and not any(step in texts for example in found for step in (*example.steps, *example.forbids)):
            raise AffordantError(f"{path} has no successful plan with a step that is one of this robot's skills")
        examples += found
    return examples


def respelled(examples: Sequence[Example], skills: Sequence[SkillInfo]) -> list[Example]:
    """In the skills' own spelling. A step in any other would teach the model to decline."""
    spellings = {folded(text): text for skill in skills for text in skill.texts}
    spelled = cache(lambda step: spellings.get(folded(step), step))
    return [
        each.model_copy(update={"steps": [*map(spelled, each.steps)], "forbids": [*map(spelled, each.forbids)]})
        if any(spelled(step) != step for step in (*each.steps, *each.forbids))
        else each
        for each in examples
    ]


def with_skill_examples(
    examples: Sequence[Example], frames: Sequence[str], skills: Sequence[SkillInfo]
) -> list[Example]:
    """Each frame takes the next skills in turn. One that has several texts is asked for by its last."""
    turns, made = cycle(skills[:: max(len(skills) // 8, 1)]), []
    for frame in (frame for frame in frames if frame.count("{}") <= len(skills)):
        opening, *rest = frame.split("{}")
        asked = [next(turns) for _ in rest]
        request = opening + "".join(
            skill.texts[-1].rstrip(".") + words for skill, words in zip(asked, rest, strict=True)
        )
        made.append(Example(request=request[:1].upper() + request[1:], steps=[skill.name for skill in asked]))
    return [example for pair in zip_longest(made, examples) for example in pair if example]


def _is_to_be_copied(record: Record) -> bool:
    check_spelling(record, _FIELDS)
    verdict = validated(_Verdict, record)
    return verdict.success and (verdict.outcome or verdict.expect) == ["done"]


def _example(record: Record, scene_of: Callable[[Record], str]) -> Example:
    fields = {name: record[name] for name in Example.model_fields if name in record}
    if "instruction" not in record or not record.keys() & {"plan", "forbids", "unclear"}:
        raise AffordantError("an example needs an `instruction` and a `plan`")
    # Results list the intents too. Their steps include enabling ones and retries, which are not the model's to say.
    fields |= {"request": record["instruction"], "steps": record.get("intents", record.get("plan", []))}
    example = validated(Example, fields | {"scene": fields.get("scene") or scene_of(record)})
    check_request(example.request)
    return example
