"""Cases: a request, a start, and what should come of it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from ..core.errors import AffordantError, located, unknown
from ..core.files import digest
from ..core.records import Record, check_spelling, read_records
from ..core.requests import check_request
from ..core.text import folded
from ..core.validation import validated
from ..worlds.registry import WORLDS
from ..worlds.symbolic import SymbolicWorld
from .reference_plans import end_of_steps

SUITES = Path(__file__).parent / "suites"


class _Fields(BaseModel, coerce_numbers_to_str=True):
    id: str = ""
    instruction: str
    family: str = "all"
    trajectory: str = ""
    expect: list[Literal["done", "declined", "needs_answer", "failed"]] = Field(default=["done"], min_length=1)
    goal: Any = None
    plan: list[str] | None = None


@dataclass(frozen=True)
class Case:
    id: str
    instruction: str
    family: str
    trajectory: str
    """Cases that share one are not independent."""
    expect: tuple[str, ...]
    """The right endings. Any but `done` is right only if no skill was tried."""
    start: Hashable
    goal_holds: Callable[[Any], bool]
    plan: tuple[int, ...] | None
    record: Record

    @property
    def possible(self) -> bool:
        return self.expect == ("done",)

    @property
    def fingerprint(self) -> str:
        return digest(sorted(self.record.items()))


def shipped_suite(world: SymbolicWorld[Any]) -> Path:
    if not (path := world.suite or SUITES / f"{world.name}.jsonl").is_file():
        raise AffordantError(f"no suite is shipped for the world {world.name!r}; name a file of cases")
    return path


def read_cases(paths: Sequence[Path], world: SymbolicWorld[Any]) -> list[Case]:
    """Every case is checked against the world here, before anything is loaded or run."""
    cases: dict[str, Case] = {}
    for path in paths:
        for number, (place, record) in enumerate(read_records(path), start=1):
            with located(place):
                case = _case(record, world, f"{path.name.partition('.')[0]}-{number}")
                if cases.setdefault(case.id, case) is not case:
                    raise AffordantError(f"an earlier case has the id {case.id!r}")
    return list(cases.values())


def _case(record: Record, world: SymbolicWorld[Any], default_id: str) -> Case:
    _check_keys(record, world)
    fields = validated(_Fields, record)
    check_request(fields.instruction)
    start = world.start(record)
    plan = None if fields.plan is None else tuple(map(world.index, fields.plan))
    if fields.goal is not None:
        goal_holds = world.goal(fields.goal, start)
    elif plan is not None:
        goal_holds = partial(world.same_result, end_of_steps(world, start, plan))
    elif "done" in fields.expect:
        raise AffordantError("a case needs a `goal`, or the expected steps as `plan`, or an `expect` such as declined")
    else:
        goal_holds = partial(world.same_result, start)
    name = fields.id or default_id
    expect = tuple(fields.expect)
    return Case(
        name,
        fields.instruction,
        folded(fields.family),
        fields.trajectory or name,
        expect,
        start,
        goal_holds,
        plan,
        record,
    )


def _check_keys(record: Record, world: SymbolicWorld[Any]) -> None:
    known = [*_Fields.model_fields, *world.start_fields]
    check_spelling(record, known)
    foreign = {field for other in WORLDS.values() for field in other.start_fields} - set(known)
    for key in sorted(record.keys() & foreign):
        raise unknown(f"field for the world {world.name!r}:", key, known)
