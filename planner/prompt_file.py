"""The schema of a prompt file."""

from pathlib import Path
from typing import Annotated

from langchain_core.prompts import PromptTemplate
from pydantic import AfterValidator, BaseModel, Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from ..core.documents import read_document
from ..core.errors import unknown
from ..prompts import POOLS, shipped_prompts
from .examples import Example, read_examples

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


class PromptFile(BaseModel, extra="forbid", frozen=True):
    preamble: Annotated[str, _template(optional=("skills",))]
    scene: Annotated[str, _template("scene")] | None = None
    request: Annotated[str, _template("request")]
    reasoning: Annotated[str, _template("reasoning")] | None = None
    answer: str = Field(pattern=r"\S")
    """What comes before the first step."""
    step: Annotated[str, _template("skill"), AfterValidator(_terminated)]
    failed_step: Annotated[str, _template("skill", optional=("scene",))]
    forbid: str = Field(pattern=r"\S")
    """Put before a step, it says that the step must not be taken."""
    done: str = Field(pattern=r"\S")
    ask: str = Field(pattern=r"\S")
    separator: str = "\n"
    decline_below: float = Field(ge=0, le=1)
    """A request is declined if, at any step, less probability than this stays on the options."""
    substitute_above: float = Field(default=1.0, gt=0, le=1)
    """If the model's first choice is out of reach, another plan must be this likely beside it, or the task fails."""
    rival_above: float = Field(default=0.3, gt=0, le=1)
    """Where someone can answer, an option this likely beside the best is asked about. See `affordant calibrate`."""
    forbid_above: float = Field(default=0.45, gt=0, le=1)
    """Above this score of the prohibition probe, the model is made to say what the request forbids."""
    ask_above: float = Field(default=0.33, gt=0, le=1)
    """Above this score of the ambiguity probe, the request is asked about."""
    examples: list[Example] = []
    """Always shown."""
    skill_examples: list[str] = []
    """Requests in which each {} is one of the robot's skills, and the plan is those skills. They stand between the
    `examples`, for a prompt that has none with this robot's own."""
    pool: list[Example] = []
    """The `retrieved` of these that are nearest to the request in meaning are shown last."""
    pool_files: list[str] = []
    """More for the pool: shipped ones by name, or paths relative to the prompt file."""
    filed: SkipJsonSchema[list[Example]] = Field(default=[], max_length=0)
    """What `pool_files` hold, once `load_prompt` has read them."""
    retrieved: int = Field(default=8, ge=0)
    habits: float = Field(default=0.4, ge=0, le=1)
    """The share of `say`, on a log scale, that comes from the habits of a large pool."""
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"

    @field_validator("*")
    @classmethod
    def _with_plain_spaces(cls, value: object) -> object:
        """A no-break space, as pasted from a page, looks the same and is another token to the model."""
        return value.replace("\xa0", " ") if isinstance(value, str) else value


def load_prompt(name_or_path: str | Path) -> PromptFile:
    """A shipped prompt by name, or a file."""
    shipped = shipped_prompts()
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.suffix and not path.is_file():
        raise unknown("prompt", str(name_or_path), [*shipped, "or give a YAML file"])
    spec = read_document(path, PromptFile, FORMAT)
    pools = {pool.name.partition(".")[0]: pool for pool in POOLS.iterdir()}
    filed = read_examples([pools.get(name, path.parent / name) for name in spec.pool_files])
    return spec.model_copy(update={"filed": filed})
