"""One point of a sweep: everything, but the case and the seed, that a result depends on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from ..core.errors import AffordantError, unknown
from ..core.precision import Precision
from ..core.validation import validated
from ..planner.models import is_remote
from ..planner.settings import Settings


class TrialSettings(Settings, frozen=True):
    """The planner's settings, and the conditions that it works under."""

    precision: Precision = "float32"
    noise: float = Field(default=0.0, ge=0, le=1)
    """The standard deviation of what is added to each observed `can`."""
    fail_rate: float = Field(default=0.0, ge=0, le=1)
    """The chance that a skill does nothing, and reports that it failed."""
    asking: bool = False
    """Whether someone answers questions, by the case's `plan`."""


def parse_settings(text: str) -> TrialSettings:
    """From `name=value` pairs, such as "beam=1 scene=false". "default" has none."""
    values = {}
    for pair in [] if text == "default" else text.replace(",", " ").split():
        name, equals, value = pair.partition("=")
        if not equals:
            raise AffordantError(f"--settings: {pair!r} is not of the form name=value")
        if (name := name.replace("-", "_")) not in TrialSettings.model_fields:
            raise unknown("setting", name, TrialSettings.model_fields)
        if name in values:
            raise AffordantError(f"--settings: {name} is set twice; give --settings again for another configuration")
        values[name] = value
    return validated(TrialSettings, values, "--settings")


@dataclass(frozen=True)
class Configuration:
    model: str
    prompt: str
    settings: TrialSettings
    provenance: dict[str, Any]
    """Revisions and hashes. Configurations that agree in these are the same, whatever their files are called."""

    @property
    def label(self) -> str:
        changes = [
            f"{name}={str(value).lower()}" for name, value in self.settings.model_dump(exclude_defaults=True).items()
        ]
        examples = [f"+{self.provenance['examples']} examples"] if self.provenance["examples"] else []
        model = self.model if is_remote(self.model) else Path(self.model).name
        return " · ".join([model, Path(self.prompt).stem, *examples, *changes])
