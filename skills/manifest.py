"""The schema of `library.yaml`."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ..core.actions import ActionChannel, ActionSpace
from ..core.features import ACTION
from ..core.skill_info import Enabling
from ..core.text import folded

FORMAT = 1
MANIFEST = "library.yaml"
MOST_SKILLS = 10_000

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\p{Cc}]*$")]
Pixels = Annotated[int, Field(gt=0, le=4096)]
FolderName = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]

_ARGUMENT = re.compile(r"\{(\w+)\}")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Term(Strict):
    """Part of a network's input: `of` - `minus` + `offset`, over channels of the observation."""

    of: list[str] = []
    minus: list[str] = []
    offset: list[float] = []
    period: float | None = Field(default=None, gt=0)
    """Wraps the value, for the angle of a symmetric shape."""
    squash: float | None = Field(default=None, gt=0)
    """Also gives tanh(value / squash), which magnifies the last centimetres."""
    distance: bool = False
    """Gives the length of the whole, in place of its parts."""
    nearest: list[str] = []
    """Objects. `of` then holds endings such as ".x", and is of whichever object makes the term smallest."""

    @property
    def size(self) -> int:
        return max(len(self.of), len(self.minus), len(self.offset))

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if self.size == 0 or not {len(self.of), len(self.minus), len(self.offset)} <= {0, self.size}:
            raise ValueError("a term needs `of`, `minus` or `offset`, and those given must be equally long")
        if self.nearest and not (self.of and self.minus):
            raise ValueError("`nearest` needs `of` and `minus`")
        return self


class Motion(Strict):
    """A policy, and how to run it."""

    policy: FolderName
    """A folder under `policies/`. Skills may share one."""
    step_limit: int = Field(gt=0, le=1_000_000)
    features: dict[str, Annotated[list[Term], Field(min_length=1)]] = {}
    """The terms of each of the policy's inputs. One that has none is the observed feature of its name."""


class SkillEntry(Motion):
    """With arguments such as {cube} in its name, it stands for a skill for each choice of different objects."""

    texts: list[Text] = Field(min_length=1)
    """The skill's name, then other ways to say it."""
    value: bool = False
    """Whether the library's value functions cover it."""
    own_value: bool = False
    """Whether, without those, its policy's own affordance is used."""
    value_features: list[Term] = []
    """In place of the library's. With them, all its choices of objects share one value function."""
    enabling: Enabling = "ask"
    """Whether it may run unasked, to make another skill possible."""
    side_effect: Text | None = None
    """What to report if it was brought about unasked."""

    @property
    def name(self) -> str:
        return self.texts[0]

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(_ARGUMENT.findall(self.name)))


class Expansion(NamedTuple):
    entry: SkillEntry
    """With its arguments filled in."""
    template: int
    """The place of the entry that it came from."""
    arguments: tuple[str, ...]


class Manifest(Strict):
    version: int | None = None
    name: Text
    rate: float = Field(gt=0, le=1000)
    """Actions a second, as in the policies' training data."""
    channels: dict[str, list[str]] = {}
    cameras: dict[str, tuple[Pixels, Pixels]] = {}
    """The height and width of each picture that a robot must send."""
    units: dict[str, str] = {}
    """By channel."""
    actions: dict[str, ActionChannel] = {}
    """The meaning and limits of each channel of `action`, for every skill."""
    derived_actions: str | None = None
    """A hash of `actions` as they were derived. Limits that someone has edited since are never widened."""
    objects: dict[str, Annotated[list[Text], Field(min_length=1)]] = {}
    """What each argument of a skill may be."""
    values: FolderName | None = None
    """A folder under `values/`."""
    value_features: list[Term] = []
    remember_seconds: float = Field(default=300, ge=0)
    """How long a robot's try corrects its affordances, where the value functions can adapt."""
    skills: list[SkillEntry] = []
    recovery: Motion | None = None
    """Brings a stalled or interrupted arm back to where skills start."""

    @property
    def motions(self) -> list[Motion]:
        return [*self.skills, *filter(None, [self.recovery])]

    def action_space(self) -> ActionSpace:
        return ActionSpace({name: self.actions[name] for name in self.channels[ACTION]}, self.channels)

    def expanded(self) -> Iterator[Expansion]:
        for template, entry in enumerate(self.skills):
            if not (parameters := entry.parameters):
                yield Expansion(entry, template, ())
                continue
            for chosen in product(*(self.objects[name] for name in parameters)):
                if len(set(chosen)) == len(chosen):
                    filled = _filled(
                        entry.model_dump(exclude_defaults=True), dict(zip(parameters, chosen, strict=True))
                    )
                    yield Expansion(SkillEntry(**filled), template, chosen)

    @model_validator(mode="after")
    def _check_channels(self) -> Self:
        acted = self.channels.get(ACTION, [])
        if self.motions and not acted:
            raise ValueError(f"channels lacks `{ACTION}`")
        if sorted(self.actions) != sorted(acted):
            raise ValueError(f"`actions` must describe each of {', '.join(acted)}, and nothing else")
        observed = {name for feature, names in self.channels.items() if feature != ACTION for name in names}
        for name in {channel.measured_by for channel in self.actions.values()} - {"", *observed}:
            raise ValueError(f"`measured_by` names {name!r}, which is no observed channel")
        for name in self.units.keys() - observed - self.actions.keys():
            raise ValueError(f"`units` names {name!r}, which is no channel")
        for name in self.cameras.keys() & self.channels.keys():
            raise ValueError(f"{name} is in both `cameras` and `channels`")
        return self

    @model_validator(mode="after")
    def _check_skills(self) -> Self:
        for entry in self.skills:
            for name in sorted(set(entry.parameters) - self.objects.keys()):
                raise ValueError(f"{entry.name!r} has the argument {{{name}}}, but no objects are given for it")
            for text in (text for text in entry.texts if set(_ARGUMENT.findall(text)) != set(entry.parameters)):
                raise ValueError(f"{text!r} must have the same arguments as {entry.name!r}")
            if entry.value and not self.values:
                raise ValueError(f"{entry.name!r} has `value: true`, but the library names no `values`")
        if sum(math.prod(len(self.objects[name]) for name in entry.parameters) for entry in self.skills) > MOST_SKILLS:
            raise ValueError(f"with every choice of objects there are more than the limit of {MOST_SKILLS} skills")
        skills = list(self.expanded())
        for template in sorted(set(range(len(self.skills))) - {skill.template for skill in skills}):
            raise ValueError(f"{self.skills[template].name!r} has too few objects to give each argument another")
        for text, count in Counter(folded(text) for skill in skills for text in skill.entry.texts).items():
            if count > 1:
                raise ValueError(f"the text {text!r} is used {count} times")
            if text == "done":
                raise ValueError("'done' is how a plan ends, and cannot be a skill's text")
        return self


def _filled(content: Any, arguments: Mapping[str, str]) -> Any:
    match content:
        case str():
            return _ARGUMENT.sub(lambda found: arguments.get(found[1], found[0]), content)
        case list():
            return [_filled(each, arguments) for each in content]
        case dict():
            return {key: _filled(each, arguments) for key, each in content.items()}
    return content
