"""The task loop: decide, act, observe, until an honest ending."""

import threading
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import numpy as np

from ..core.errors import AffordantError
from .decision import Decider, Settings
from .events import Decided, Event, Observed, Planned, Result, Started, Stopped, TaskEnded
from .language import DONE, History, Reading, Step
from .rehearsal import lasting, rehearse
from .robot import Affordances, Robot, View
from .triage import MOST_INTENTS, triage


class Task:
    def __init__(
        self, robot: Robot, read: Callable[[str], Reading], permitted: Collection[int], settings: Settings
    ) -> None:
        self._robot, self._read, self._permitted, self._settings = robot, read, permitted, settings
        self._cancelled = threading.Event()
        self._view = View(Affordances(np.zeros(len(robot.skills)), np.zeros(len(robot.skills))), "", ready=False)
        self._held_at_start: set[int] = set()
        self._intents: list[int] = []
        self._history: History = ()
        self._tried: list[int] = []

    def cancel(self) -> None:
        """Safe from any thread."""
        self._cancelled.set()
        self._robot.stop()

    def events(self) -> Iterator[Event]:
        """Runs the task as it is iterated. The last event is its one `Result`."""
        try:
            yield from self._run()
            result = Result("done", "Every step of the plan holds." if self._tried else "Nothing needed to move.")
        except TaskEnded as ending:
            result = ending.result
        except AffordantError as error:
            result = Result("failed", str(error))
        if self._cancelled.is_set() and result.outcome != "done":
            result = Result("cancelled", "Stopped on request.")
        steps = tuple(self._robot.skills[skill].name for skill in self._tried)
        yield replace(result, steps=steps, side_effects=self._side_effects())

    def _run(self) -> Iterator[Event]:
        self._observe()
        self._held_at_start = self._held()
        yield Observed(self._view.scene)
        reading = self._read(self._view.scene)
        draft, forbidden = triage(reading)
        self._decider = decider = Decider(self._robot, self._settings, forbidden, self._permitted)
        if any(step.skill not in self._held_at_start for step in draft):
            yield from self._get_ready()  # Affordances say little about an arm that was stopped halfway.
        self._intents = rehearse(self._robot, reading, decider, self._view.affordances)
        yield Planned(tuple(map(decider.name, self._intents)))
        yield from self._follow(reading)

    def _follow(self, reading: Reading) -> Iterator[Event]:
        decider = self._decider
        for _ in range(2 * MOST_INTENTS + self._settings.most_attempts):
            state = self._observe()
            # Failures change the prompt. They may reorder what was checked before any motion, but not add to it.
            say = {option: p for option, p in reading.say(self._history).items() if option in (*self._intents, DONE)}
            intent, decided = decider.decide(say or {DONE: 0.0}, state)
            if intent != DONE:
                yield replace(decided, note="already achieved" if state.holds(intent) else "")
                yield from self._achieve(intent)
            elif missing := [each for each in lasting(self._intents, self._robot.skills) if not state.holds(each)]:
                yield Decided(
                    decided.candidates, decider.name(missing[0]), "not done, as this was asked for and does not hold"
                )
                yield from self._achieve(missing[0], restoring=True)
            else:
                yield decided
                return
        raise TaskEnded("failed", "The plan does not come to an end.")

    def _achieve(self, intent: int, restoring: bool = False) -> Iterator[Event]:
        """Keeps the intent until it is achieved or out of reach, running one step of its chain at a time."""
        name, failures = self._decider.name, self._decider.failures
        while not self._view.affordances.holds(intent):
            if not self._view.ready:
                yield from self._get_ready()
                continue
            if len(self._tried) >= self._settings.most_attempts:
                raise TaskEnded("failed", f"I gave up on {name(intent)!r} after trying {len(self._tried)} skills.")
            skill, reason = self._next_step(intent)
            yield Started(name(skill), reason)
            self._check_cancelled()
            self._tried.append(skill)
            attempt = self._robot.execute(skill)
            yield Stopped(name(skill), attempt.succeeded, attempt.steps)
            if not attempt.succeeded:
                failures[skill] += 1
                self._history += () if restoring else (Step(intent, failed=True),)
                yield from self._recover("a stalled arm would only stall again")
            self._observe()
        self._history += () if restoring else (Step(intent),)

    def _next_step(self, intent: int) -> tuple[int, str]:
        """The skill to run now, and why if it is not the intent itself."""
        state, wish = self._view.affordances, self._decider.name(intent)
        if steps := self._decider.chain_to(intent, state).steps:
            return steps[0], f"enables {wish!r} (can {state.can[intent]:.2f})"
        asked_away = {skill for each in self._intents for skill in self._robot.skills[each].undoes}
        disturbed = self._held_at_start - self._held() - asked_away
        if (skill := self._decider.put_back_first(intent, state, sorted(disturbed))) is not None:
            return skill, f"back as it was, before {wish!r} blocks that"
        return intent, ""

    def _get_ready(self) -> Iterator[Event]:
        if not self._view.ready:
            yield from self._recover("it is not where a skill can start")

    def _recover(self, reason: str) -> Iterator[Event]:
        yield Started("", reason)
        self._check_cancelled()
        attempt = self._robot.recover()
        yield Stopped("", attempt.succeeded, attempt.steps)
        self._observe()
        if not self._view.ready:
            raise TaskEnded("failed", "The arm is stuck, and recovery did not free it.")

    def _observe(self) -> Affordances:
        self._check_cancelled()
        self._view = self._robot.observe()
        return self._view.affordances

    def _check_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise TaskEnded("cancelled", "")

    def _held(self) -> set[int]:
        return {skill for skill in range(len(self._robot.skills)) if self._view.affordances.holds(skill)}

    def _side_effects(self) -> tuple[str, ...]:
        """What holds now, did not at the start, and was not asked for."""
        unasked = self._held() - self._held_at_start - set(self._intents)
        return tuple(self._robot.skills[skill].side_effect for skill in sorted(unasked))
