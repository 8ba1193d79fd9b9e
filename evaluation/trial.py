"""One case under one configuration: run it, judge it, and find what a failure is due to."""

import time
import zlib
from dataclasses import asdict, dataclass
from typing import Any, cast

from ..core.errors import AffordantError
from ..planner.events import Event, Observed, Planned, Result
from ..planner.planner import Planner
from ..planner.say import DONE, option_name
from .arena import Arena
from .cases import Case
from .configuration import TrialSettings
from .flawed_robot import FlawedRobot
from .remembering import Remembering

_MOST_QUESTIONS = 8


@dataclass(frozen=True)
class _Run:
    events: list[Event]
    result: Result
    success: bool
    seconds: float | None
    answers: list[str]
    botched: bool


def run_trial(arena: Arena, planner: Planner, case: Case, settings: TrialSettings, seed: int) -> dict[str, Any]:
    """The case's line of results, as far as the run decides it. The planner's scorer is a `Remembering`."""
    case_seed = zlib.crc32(f"{seed} {case.id}".encode())
    try:
        run = _play(arena, planner, case, settings, case_seed)
        fault = None if run.success else _fault(arena, planner, case, settings, case_seed, run)
    except AffordantError as error:
        run, fault = _Run([], Result("failed", str(error)), False, 0.0, [], False), "infrastructure"
    planned = [event for event in run.events if isinstance(event, Planned)]
    return {
        "success": run.success,
        "outcome": run.result.outcome,
        "steps": list(run.result.steps),
        "message": run.result.message,
        "scored_by": run.result.scored_by,
        "fault": fault,
        "seconds": run.seconds,
        "answers": run.answers,
        "scene": next((event.scene for event in run.events if isinstance(event, Observed)), ""),
        "reasoning": planned[0].reasoning if planned else "",
        "intents": list(planned[0].intents) if len(planned) == 1 else None,
        "forbids": list(planned[0].forbidden) if planned else [],
        "events": [{"event": type(event).__name__.lower(), **asdict(event)} for event in run.events[1:-1]],
    }


def _play(arena: Arena, planner: Planner, case: Case, settings: TrialSettings, seed: int) -> _Run:
    """The planner gets the instruction and the robot, and nothing else of the case."""
    answers: list[str] = []
    scorer = cast(Remembering, planner.scorer)
    with arena.stage(case, seed) as stage, scorer.one_task():
        robot = FlawedRobot(stage, arena.world, settings.noise, settings.fail_rate, seed)
        began = time.perf_counter()
        while True:
            task = planner.task(robot, case.instruction, answers=answers, can_ask=settings.asking, seed=seed)
            events = list(task.events())
            if task.error:
                raise task.error
            result = events[-1]
            assert isinstance(result, Result)
            if not (settings.asking and result.choices and case.possible and len(answers) < _MOST_QUESTIONS):
                break
            answers.append(_answer(result.choices, case, arena))
        seconds = None if scorer.recalled else round(time.perf_counter() - began, 3)
        right = stage.goal_holds() if result.outcome == "done" else not result.steps
    return _Run(events, result, result.outcome in case.expect and right, seconds, answers, bool(robot.botched))


def _answer(choices: tuple[str, ...], case: Case, arena: Arena) -> str:
    """As someone who has the case's plan in mind. Without one, or if no choice fits, the first."""
    wanted = [option_name(arena.world.skills, step) for step in (*case.plan, DONE)] if case.plan else []
    return min(choices, key=lambda choice: (choice not in wanted, choice == "done" and bool(wanted)))


def _fault(arena: Arena, planner: Planner, case: Case, settings: TrialSettings, seed: int, run: _Run) -> str:
    """Language, if the case also fails with true affordances and flawless skills. Otherwise control, if a skill that
    could have worked did not and was never made good. Otherwise the affordances misled the planner."""
    if arena.flawless and not settings.noise and not settings.fail_rate:
        return "language"
    ideal = settings.model_copy(update={"noise": 0.0, "fail_rate": 0.0})
    if not _play(Arena(arena.world), planner, case, ideal, seed).success:
        return "language"
    return "control" if run.botched else "affordance"
