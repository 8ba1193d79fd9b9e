"""How close a call must be to be asked about: split conformal prediction over whole plans, as in KnowNo."""

import math
from collections.abc import Sequence
from typing import Any

from ..core.errors import AffordantError
from ..planner.decision import Decider
from ..planner.planner import Planner
from ..planner.say import ASK, DONE, History, Step
from ..services.symbolic_robot import SymbolicRobot
from ..worlds.symbolic import SymbolicWorld
from .cases import Case


def conformity(planner: Planner, world: SymbolicWorld[Any], case: Case) -> float:
    """Along the case's plan, the lowest ratio of a right step's product to the best.

    Any step of the plan that is still to come is right, as the planner does not ask about order.
    """
    robot = SymbolicRobot(world, case.start)
    view, decider = robot.observe(), Decider(robot, planner.settings, ())
    reading, state = planner.read(case.instruction, view.scene), view.affordances
    history: History = ()
    remaining, lowest = list(case.plan or ()), 1.0
    while True:
        say = {option: each for option, each in reading.say(history).items() if option != ASK} or {DONE: 0.0}
        weights, chains = decider.weigh(say, state, [step.skill for step in history])
        products = {option: say[option] * weights[option] for option in say}
        ends = [] if any(not state.holds(step) for step in remaining) else [DONE]
        right = max([*remaining, *ends], key=lambda option: products.get(option, 0.0))
        if not products.get(right):
            return 0.0
        lowest = min(lowest, products[right] / max(products.values()))
        if right == DONE:
            return lowest
        remaining.remove(right)
        state, history = decider.after(right, chains[right]), (*history, Step(right))


def rival_threshold(conformities: Sequence[float], coverage: float) -> float:
    """With this as `rival_above`, a new case like these has a right step in each of its sets of candidates with at
    least the probability `coverage`."""
    check_enough(len(conformities), coverage)
    return sorted(conformities, reverse=True)[_rank(len(conformities), coverage) - 1]


def check_enough(count: int, coverage: float) -> None:
    if _rank(count, coverage) > count:
        needed = math.ceil(round(coverage / (1 - coverage), 9))
        raise AffordantError(f"a coverage of {coverage:g} takes {needed} cases with a `plan`, and there are {count}")


def _rank(count: int, coverage: float) -> int:
    return math.ceil(round((count + 1) * coverage, 9))
