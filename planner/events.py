"""What a task reports as it goes. `planner.proto` describes each field."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["done", "declined", "needs_answer", "failed", "cancelled"]


@dataclass(frozen=True)
class Observed:
    scene: str


@dataclass(frozen=True)
class Planned:
    intents: tuple[str, ...]
    reasoning: str = ""
    forbidden: tuple[str, ...] = ()
    understood_as: str = ""


@dataclass(frozen=True)
class Candidate:
    skill: str
    say: float
    can: float
    weight: float
    chain: tuple[str, ...]
    affordance: str = "probability"


@dataclass(frozen=True)
class Decided:
    candidates: tuple[Candidate, ...]
    choice: str
    note: str = ""


@dataclass(frozen=True)
class Started:
    skill: str
    reason: str


@dataclass(frozen=True)
class Stopped:
    skill: str
    succeeded: bool
    steps: int
    judged_by: str = "detector"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    message: str
    steps: tuple[str, ...] = ()
    side_effects: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    permission: str = ""
    unverified: tuple[str, ...] = ()
    unassessed: tuple[str, ...] = ()
    scored_by: str = ""


CANCELLED = Result("cancelled", "Stopped on request.")

Event = Observed | Planned | Decided | Started | Stopped | Result


class TaskEnded(Exception):
    """Ends a task from any depth. The task adds its steps and side effects to the result."""

    def __init__(self, outcome: Outcome, message: str, choices: tuple[str, ...] = (), permission: str = "") -> None:
        super().__init__(message)
        self.result = Result(outcome, message, choices=choices, permission=permission)
