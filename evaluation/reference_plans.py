"""Plans to judge by, found with full knowledge of a world."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from ..core.errors import AffordantError
from ..planner.chains import find_chains
from ..planner.settings import Settings
from ..services.symbolic_robot import SymbolicRobot
from ..worlds.symbolic import SymbolicWorld

MOST_TRANSITIONS = 1_000_000


def end_of_steps(world: SymbolicWorld[Any], start: Hashable, steps: Sequence[int]) -> Hashable:
    """Where expected steps lead. They may leave out enabling steps, as the planner's own intents do."""
    robot, settings = SymbolicRobot(world, start), Settings()
    usable = [index for index, skill in enumerate(world.skills) if skill.enabling == "auto"]
    for position, step in enumerate(steps):
        for _ in range(settings.most_attempts):
            if world.achieved(robot.state, step) or robot.execute(step).succeeded:
                break
            state, earlier = robot.observe().affordances, steps[:position]
            if not (chains := find_chains(robot, state, [step], usable, 0.5, settings.longest_chain, earlier)):
                raise AffordantError(f"the expected step {world.skills[step].name!r} cannot run")
            robot.execute(chains[step].steps[0])
    return robot.state


def shortest_length(
    world: SymbolicWorld[Any],
    start: Hashable,
    goal_holds: Callable[[Any], bool],
    ways_on: Callable[[Any], Iterable[int]],
) -> int | None:
    """By breadth-first search. `None` if there is no plan, or none was found within `MOST_TRANSITIONS`."""
    level, seen, length, budget = [start], {start}, 0, MOST_TRANSITIONS
    while level:
        if any(map(goal_holds, level)):
            return length
        following = []
        for state in level:
            for skill in ways_on(state):
                if (budget := budget - 1) < 0:
                    return None
                if (after := world.apply(state, skill)) is not None and after not in seen:
                    seen.add(after)
                    following.append(after)
        level, length = following, length + 1
    return None
