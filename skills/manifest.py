"""The schema of `library.yaml`."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ..core.actions import ActionChannel, ActionSpace
from ..core.features import ACTION

FORMAT = 1

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\r\n]*$")]
Pixels = Annotated[int, Field(gt=0, le=4096)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Term(_Strict):
    """Part of a network's input: `of` - `minus` + `offset`, over channels of the observation."""

    of: list[str] = []
    minus: list[str] = []
    offset: list[float] = []
    period: float | None = Field(default=None, gt=0)
    """Wraps the value, for the angle of a symmetric shape."""
    squash: float | None = Field(default=None, gt=0)
    """Also gives tanh(value / squash), which magnifies the last centimetres."""

    @property
    def size(self) -> int:
        return max(len(self.of), len(self.minus), len(self.offset))

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if self.size == 0 or not {len(self.of), len(self.minus), len(self.offset)} <= {0, self.size}:
            raise ValueError("a term needs `of`, `minus` or `offset`, and those given must be equally long")
        return self


class Motion(_Strict):
    """A policy, and how to run it."""

    policy: str = Field(pattern=r"^\w[\w.-]*$")
    """A folder under `policies/`. Skills may share one."""
    step_limit: int = Field(gt=0, le=1_000_000)
    features: dict[str, Annotated[list[Term], Field(min_length=1)]]


class SkillEntry(Motion):
    texts: list[Text] = Field(min_length=1)
    """The skill's name, then other ways to say it."""
    value: int
    """Its output in the value functions and the effect model."""
    enabling: Literal["auto", "ask", "never"] = "ask"
    """Whether it may run unasked, to make another skill possible."""
    side_effect: Text
    """What to report if it was brought about unasked."""
    undoes: list[Text] = []
    """Skills that are no longer achieved after this one."""


class Manifest(_Strict):
    name: Text
    rate: float = Field(gt=0, le=1000)
    """Actions a second, as in the policies' training data."""
    channels: dict[str, list[str]]
    cameras: dict[str, tuple[Pixels, Pixels]] = {}
    """The height and width of each picture that a robot must send."""
    units: dict[str, str] = {}
    """By channel."""
    actions: dict[str, ActionChannel]
    """The meaning and limits of each channel of `action`, for every skill."""
    value_features: list[Term] = Field(min_length=1)
    skills: list[SkillEntry] = Field(min_length=1)
    recovery: Motion
    """Brings a stalled or interrupted arm back to where skills start."""

    def action_space(self) -> ActionSpace:
        return ActionSpace({name: self.actions[name] for name in self.channels[ACTION]}, self.channels)

    @model_validator(mode="after")
    def _check_channels(self) -> Self:
        if not self.channels.get(ACTION):
            raise ValueError(f"channels lacks `{ACTION}`")
        if sorted(self.actions) != sorted(self.channels[ACTION]):
            raise ValueError(f"`actions` must describe each of {', '.join(self.channels[ACTION])}, and nothing else")
        observed = {name for feature, names in self.channels.items() if feature != ACTION for name in names}
        for name in {channel.measured_by for channel in self.actions.values()} - {"", *observed}:
            raise ValueError(f"`measured_by` names {name!r}, which is no observed channel")
        for name in self.units.keys() - observed - self.actions.keys():
            raise ValueError(f"`units` names {name!r}, which is no channel")
        for name in self.cameras.keys() & self.channels.keys():
            raise ValueError(f"{name} is in both `cameras` and `channels`")
        return self

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for text, count in Counter(text for skill in self.skills for text in skill.texts).items():
            if count > 1:
                raise ValueError(f"the text {text!r} is used {count} times")
        if sorted(skill.value for skill in self.skills) != list(range(len(self.skills))):
            raise ValueError(f"the skills' `value` must be 0 to {len(self.skills) - 1}, each once")
        names = {skill.texts[0] for skill in self.skills}
        for name in {name for skill in self.skills for name in skill.undoes} - names:
            raise ValueError(f"`undoes` names {name!r}, which is no skill")
        return self
