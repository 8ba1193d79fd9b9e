"""The schema of a world file, and its templates."""

from string import Formatter

from pydantic import BaseModel

from ...core.errors import AffordantError, unknown
from ...core.skill_info import Enabling

FORMAT = 1


class SkillEntry(BaseModel, extra="forbid"):
    text: str
    aliases: list[str] = []
    enabling: Enabling = "auto"
    lasts: bool = True


class WorldFile(BaseModel, extra="forbid"):
    """Paths are relative to the file."""

    domain: str
    problem: str
    skills: dict[str, str | SkillEntry]
    """By action."""
    facts: dict[str, str] = {}
    """By predicate. The others are not shown to the language model."""
    names: dict[str, str] = {}
    """By object. The others are called by their own name, with spaces for hyphens."""
    prompt: str | None = None
    examples: list[str] = []


def check_template(template: str, parameters: list[str]) -> None:
    try:
        fields = [(name, spec or conversion) for _, name, spec, conversion in Formatter().parse(template)]
    except ValueError as error:
        raise AffordantError(f"{template!r} is not a valid template: {error}") from error
    for name, formatting in fields:
        if name is not None and (formatting or name.lower() not in parameters):
            raise unknown("parameter", name, parameters or ["none"])


def fill(template: str, words: dict[str, str]) -> str:
    parts = (text + ("" if name is None else words[name.lower()]) for text, name, *_ in Formatter().parse(template))
    return " ".join("".join(parts).split())
