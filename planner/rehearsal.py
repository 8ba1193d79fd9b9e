"""Playing a request through on predicted affordances, so that one which cannot be finished is not begun."""

from collections.abc import Sequence

from .decision import Decider
from .language import DONE, History, Reading, Step
from .robot import Affordances, Robot, SkillInfo
from .triage import understood


def rehearse(robot: Robot, reading: Reading, decider: Decider, state: Affordances) -> list[int]:
    """The intents that the request comes to, in order. Raises `TaskEnded` if one is out of reach."""

    def after(intent: int, before: Affordances) -> Affordances:
        return before if before.holds(intent) else robot.imagine([(decider.chain_to(intent, before).state, intent)])[0]

    plan: History = ()
    while (intent := decider.decide(understood(reading, plan), state)[0]) != DONE:
        state = after(intent, state)
        plan += (Step(intent),)
    intents = [step.skill for step in plan]
    for intent in lasting(intents, robot.skills):
        state = after(intent, state)
    return intents


def lasting(intents: Sequence[int], skills: Sequence[SkillInfo]) -> list[int]:
    """Those that must hold at the end: all but the ones that a later intent undoes on purpose."""
    return [
        intent
        for position, intent in enumerate(intents)
        if not any(intent in skills[later].undoes for later in intents[position + 1 :])
    ]
