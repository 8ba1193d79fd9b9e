"""The schema of a prompt file."""

from pathlib import Path
from typing import Annotated

from langchain_core.prompts import PromptTemplate
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ..core.errors import unknown
from ..core.files import read_document
from ..prompts import FOLDER

FORMAT = 1


def _template(*required: str, optional: tuple[str, ...] = ()) -> AfterValidator:
    def check(text: str) -> str:
        used = set(PromptTemplate.from_template(text).input_variables)
        for name in set(required) - used:
            raise ValueError(f"the template lacks {{{name}}}")
        for name in used - {*required, *optional}:
            raise ValueError(f"the template has {{{name}}}, but may use only: {', '.join((*required, *optional))}")
        return text

    return AfterValidator(check)


def _terminated(step: str) -> str:
    if step.endswith("{skill}"):
        raise ValueError('something must follow {skill}, or "cup" would take the probability of "cupboard"')
    return step


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Example(_Strict):
    request: str
    scene: str = ""
    steps: list[str] = []
    forbids: list[str] = []
    """Skills that the request rules out."""
    failed_first: bool = False
    """Shows the first step failing once before it works."""
    unclear: bool = False
    """The answer is a question, not steps."""


class PromptFile(_Strict):
    preamble: Annotated[str, _template(optional=("skills",))]
    request: Annotated[str, _template("request", optional=("scene",))]
    step: Annotated[str, _template("skill"), AfterValidator(_terminated)]
    failed_step: Annotated[str, _template("skill")]
    forbid: str = Field(pattern=r"\S")
    """Put before a step, it says that the step must not be taken."""
    done: str = Field(pattern=r"\S")
    ask: str = Field(pattern=r"\S")
    separator: str = "\n"
    decline_below: float = Field(ge=0, le=1)
    """A request is declined if, at any step, less probability than this stays on the options."""
    forbid_above: float = Field(default=0.45, gt=0, le=1)
    """Above this score of the prohibition probe, the model is made to say what the request forbids."""
    ask_above: float = Field(default=0.33, gt=0, le=1)
    """Above this score of the ambiguity probe, the request is asked about."""
    examples: list[Example] = []
    """Always shown."""
    pool: list[Example] = []
    """The `retrieved` of these that are nearest to the request in meaning are shown last."""
    retrieved: int = Field(default=8, ge=0)
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"


def load_prompt(name_or_path: str | Path) -> PromptFile:
    """A shipped prompt by name, or a file."""
    shipped = {path.stem: path for path in FOLDER.glob("*.yaml")}
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.suffix and not path.is_file():
        raise unknown("prompt", str(name_or_path), [*shipped, "or give a YAML file"])
    return read_document(path, PromptFile, FORMAT)
