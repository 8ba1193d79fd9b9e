"""The task loop: settle a plan, then decide, act and observe until it is done."""

from collections import Counter
from collections.abc import Callable, Collection, Generator, Hashable, Iterator, Sequence

from .decision import Decider, OutOfReach
from .events import Decided, Event, Planned, TaskEnded
from .language import Reading
from .lookahead import Plan, best_plan
from .rehearsal import lasting, rehearse
from .robot import Robot
from .say import DONE, History, Step
from .settings import Settings
from .task import Task
from .triage import draft


class PlannedTask(Task):
    def __init__(
        self,
        robot: Robot,
        read: Callable[[str], Reading],
        settings: Settings,
        permitted: Collection[int],
        answers: Sequence[int],
        can_ask: bool,
        scene: str = "",
    ) -> None:
        super().__init__(robot, read, settings, scene)
        self._decider, self._answers, self._can_ask = Decider(robot, settings, permitted), answers, can_ask
        self._history: History = ()

    def _run(self, reading: Reading) -> Iterator[Event]:
        motion, decider = self._motion, self._decider
        # Affordances say little about an arm that was stopped halfway, but it is not moved for a request to decline.
        if not motion.view.ready:
            steps = draft(reading, self._settings.most_attempts, self._answers)
            if any(step.skill not in self._held_at_start for step in steps):
                yield from motion.get_ready()
        plan: Plan | None = rehearse(reading, decider, motion.state, self._answers, self._can_ask)
        while plan:
            self._intents = self._achieved() + plan.options[:-1]
            intents, forbidden = (
                tuple(map(decider.name, each)) for each in (plan.options[:-1], sorted(decider.forbidden))
            )
            yield Planned(intents, reading.reasoning, forbidden, reading.understood_as)
            plan = yield from self._follow(reading, plan)

    def _follow(self, reading: Reading, plan: Plan) -> Generator[Event, None, Plan | None]:
        """Returns another plan if this one turns out to be blocked and the request allows another."""
        motion, decider = self._motion, self._decider
        motion.observe()
        for position, choice in enumerate(plan.choices[:-1]):
            yield decider.explain(choice.say, motion.state, self._achieved(), choice.option)
            try:
                yield from self._achieve(choice.option)
            except OutOfReach:
                if other := self._other_plan(reading, plan, position):
                    return other
                raise
            self._history += (Step(choice.option),)
        finish = decider.explain(plan.choices[-1].say, motion.state, self._achieved(), DONE)
        pursued = Counter[int]()
        while True:
            due = [each for each in lasting(self._intents, decider) if each not in motion.undetected]
            if not (missing := [each for each in due if not motion.state.holds(each)]):
                yield finish
                return None
            decider.pursue_again(intent := missing[0], pursued)
            yield Decided(finish.candidates, decider.name(intent), "not done, as this was asked for and does not hold")
            yield from self._achieve(intent)

    def _achieve(self, intent: int) -> Iterator[Event]:
        """Keeps the intent until it is achieved or out of reach, running one step of its chain at a time."""
        motion, succeeded = self._motion, Counter[tuple[int, Hashable]]()
        self._decider.spent.clear()
        while not motion.state.holds(intent):
            if not motion.view.ready:
                yield from motion.get_ready()
                continue
            if len(motion.tried) >= self._settings.most_attempts:
                wish = self._decider.name(intent)
                raise TaskEnded("failed", f"I gave up on {wish!r} after trying {len(motion.tried)} skills.")
            skill, reason = self._next_step(intent)
            if succeeded[move := (skill, motion.state.situation())] >= self._settings.most_repeats:
                raise self._decider.going_in_circles(skill)
            if not (yield from motion.run(skill, reason)):
                self._decider.failures[skill] += 1
                if self._settings.feedback:
                    self._history += (Step(intent, failed=True, scene=motion.view.scene),)
                continue
            succeeded[move] += 1
            if skill == intent and (skill in motion.undetected or not self._skills[intent].lasts):
                return
            if skill in motion.undetected:
                self._decider.spent.add(skill)

    def _next_step(self, intent: int) -> tuple[int, str]:
        """The skill to run now, and why if it is not the intent itself."""
        state, wish = self._motion.state, self._decider.name(intent)
        if steps := self._decider.chain_to(intent, state, self._achieved()).steps:
            return steps[0], f"enables {wish!r} (can {state.can[intent]:.2f})"
        asked_away = {skill for each in self._intents for skill in self._skills[each].undoes}
        disturbed = self._held_at_start - self._motion.held() - asked_away
        kept = [each for each in lasting(self._intents, self._decider) if state.holds(each)]
        if (skill := self._decider.put_back_first(intent, state, sorted(disturbed), kept)) is not None:
            return skill, f"back as it was, before {wish!r} blocks that"
        return intent, ""

    def _other_plan(self, reading: Reading, plan: Plan, position: int) -> Plan | None:
        """The model plans on with the failures in its prompt. It must begin with what it had already found nearly as
        fitting, there or one step earlier, so a failure cannot lead to motion that the request never suggested."""
        nearby = range(max(position - 1, 0), position + 1)
        share = reading.spec.substitute_above
        substitutes = {rival for each in nearby for rival in plan.rivals(each, share)} - {DONE, *self._intents}
        if not substitutes or not self._motion.tried or share == 1:
            return None
        other = best_plan(reading, self._decider, Plan(self._history, self._motion.state), [sorted(substitutes)])
        return other if other.options[-1:] == [DONE] else None

    def _achieved(self) -> list[int]:
        return [step.skill for step in self._history if not step.failed]
