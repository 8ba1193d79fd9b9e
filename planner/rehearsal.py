"""Settling a request before any motion: its plan, what it forbids, and any question about it."""

from collections import Counter
from collections.abc import Sequence

from .decision import Decider
from .events import TaskEnded
from .language import Reading
from .lookahead import Plan, best_plan
from .robot import Affordances
from .say import DONE
from .triage import MOST_CHOICES, question


def rehearse(reading: Reading, decider: Decider, state: Affordances, answers: Sequence[int], can_ask: bool) -> Plan:
    """A complete plan. Raises `TaskEnded` to decline, ask or give up. Each question uses up one of `answers`."""
    settled: list[int] = []
    unused = list(answers)
    while True:
        plan = best_plan(reading, decider, Plan((), state), [[option] for option in settled])
        if plan.ending:
            raise plan.ending()
        if plan.doubts is None and decider.forbid(reading.forbidden(plan.history)):
            continue
        if (doubt := _first_doubt(plan, len(settled), reading.spec.rival_above if can_ask else None)) is None:
            break
        position, choices = doubt
        if not unused:
            raise question(reading, choices)
        settled = [*plan.options[:position], unused.pop(0)]
    if not plan.history and not decider.forbidden:
        raise TaskEnded("declined", "I found nothing in that request that I could do.")
    _check_all_can_hold(plan, decider)
    return plan


def _check_all_can_hold(plan: Plan, decider: Decider) -> None:
    """A task pursues again what was undone by accident, and with wishes that exclude each other it would not end."""
    state, due, pursued = plan.state, lasting(plan.options, decider), Counter[int]()
    while missing := [intent for intent in due if not state.holds(intent)]:
        state = decider.after(intent := missing[0], decider.chain_to(intent, state))
        decider.pursue_again(intent, pursued)
        if not state.holds(intent):  # The effect model is at a loss, which is no sign of a conflict.
            due = [each for each in due if each != intent]


def lasting(intents: Sequence[int], decider: Decider) -> list[int]:
    """Those that must hold at the end: all that last, but for the ones that a later intent undoes on purpose."""
    skills = [(intent, decider.skills[intent]) for intent in intents if intent != DONE]
    return [
        intent
        for position, (intent, skill) in enumerate(skills)
        if skill.lasts and not any(intent in later.undoes for _, later in skills[position + 1 :])
    ]


def _first_doubt(plan: Plan, start: int, rival_above: float | None) -> tuple[int, list[int]] | None:
    """The first position from `start` whose set of candidates (Ren et al. 2023) holds more than one, and that set."""
    if plan.doubts is not None:
        return len(plan.choices), plan.doubts
    for position in range(start, len(plan.choices)):
        if rival_above and (rivals := plan.rivals(position, rival_above)):
            return position, [plan.options[position], *rivals][:MOST_CHOICES]
    return None
