"""Beam search over whole plans, on predicted affordances. A request that cannot be finished is not begun."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from .decision import Decider
from .events import TaskEnded
from .language import Reading
from .robot import Affordances
from .say import DONE, History, Say, Step, likeliest
from .triage import doubts, understood


@dataclass(frozen=True)
class Choice:
    option: int
    say: Say
    products: dict[int, float]
    situation: Hashable


@dataclass(frozen=True)
class Plan:
    history: History
    state: Affordances
    """Predicted after the history."""
    choices: tuple[Choice, ...] = ()
    """Those made in this search. A complete plan's last is "done"."""
    score: float = 0.0
    ending: Callable[[], TaskEnded] | None = None
    """Why it goes no further, if it is declined or blocked. Naming a blocker takes a search, so it is put off."""
    blocked: int | None = None
    """The wish that is out of reach, if that is why."""
    doubts: list[int] | None = None
    """What to ask about, if it goes no further without an answer."""

    @property
    def options(self) -> list[int]:
        return [choice.option for choice in self.choices]

    @property
    def over(self) -> bool:
        return self.ending is not None or self.doubts is not None or self.options[-1:] == [DONE]

    def rivals(self, position: int, share: float) -> list[int]:
        """The other options there whose product is this share of the chosen one's, the best first.

        One that the plan takes later anyway is no rival: "close both" may start with either.
        """
        choice, later = self.choices[position], {*self.options[position + 1 :]} - {DONE}
        least = share * choice.products[choice.option]
        ranked = sorted(choice.products, key=lambda option: -choice.products[option])
        return [each for each in ranked if choice.products[each] >= least and each not in (choice.option, *later)]


def best_plan(reading: Reading, decider: Decider, start: Plan, allowed: Sequence[Collection[int]] = ()) -> Plan:
    """The best way on from `start`, whose first steps are each among those `allowed`.

    Plans are followed up best first. Giving up competes with them: it is as likely as the wish that is blocked, times
    the prompt's `substitute_above`. So a likely plan is never traded for an unlikely one just because that can be done.
    A plan that keeps every wish, and only adds a step that the model skipped, may be less likely by that much again.
    """
    share = reading.spec.substitute_above
    plan = _search(reading, decider, start, allowed, share)
    if plan.blocked is not None and share < 1:
        mended = _search(reading, decider, start, allowed, share**2)
        if {*plan.options, plan.blocked, DONE} <= {*mended.options}:
            return mended
    return plan


def _search(reading: Reading, decider: Decider, start: Plan, allowed: Sequence[Collection[int]], share: float) -> Plan:
    order, followed = count(), Counter[int]()
    heap = [(0.0, next(order), start)]
    while not (plan := heapq.heappop(heap)[-1]).over:
        length = len(plan.choices)
        followed[length] += 1
        if followed[length] <= decider.settings.beam:
            among = allowed[length] if length < len(allowed) else None
            for longer in _continuations(reading, decider, plan, among, share):
                heapq.heappush(heap, (-longer.score, next(order), longer))
    return plan


def _continuations(
    reading: Reading, decider: Decider, plan: Plan, allowed: Collection[int] | None, share: float
) -> Iterator[Plan]:
    settings, situation = decider.settings, plan.state.situation()
    reading.offer(plan.history, partial(decider.within_reach, plan.state))
    try:
        say = understood(reading, plan.history, settings.most_attempts)
    except TaskEnded as declined:
        yield replace(plan, ending=partial(lambda ending: ending, declined))
        return
    if allowed is not None:
        say = {option: say.get(option, 1e-6) for option in allowed}
    elif (unsettled := doubts(reading, plan.history)) is not None:
        yield replace(plan, doubts=unsettled)
        return

    repeats = Counter(choice.option for choice in plan.choices if choice.situation == situation)
    stale = {option for option in repeats if repeats[option] >= settings.most_repeats}
    earlier = [step.skill for step in plan.history if not step.failed]
    weights, chains = decider.weigh(say, plan.state, earlier, stale)
    products = {option: say[option] * weights[option] for option in say if weights[option]}
    wanted = likeliest(say)
    best = max(products.values()) if wanted in products else say[wanted]

    def score(product: float) -> float:
        return plan.score + _log(product) - settings.plan_length_correction * _log(best)

    if wanted not in products:
        why = (
            partial(decider.going_in_circles, wanted)
            if wanted in stale
            else partial(decider.out_of_reach, wanted, plan.state)
        )
        yield replace(plan, score=score(best * share), ending=why, blocked=wanted)
    for option in sorted(products, key=lambda option: -products[option])[: settings.beam]:
        choices = (*plan.choices, Choice(option, say, products, situation))
        if option == DONE:
            yield Plan(plan.history, plan.state, choices, score(products[option]))
        else:
            state = decider.after(option, chains[option])
            yield Plan((*plan.history, Step(option)), state, choices, score(products[option]))


def _log(probability: float) -> float:
    return math.log(max(probability, 1e-300))
