"""Enabling steps: a bounded search over predicted affordances for what would make a skill possible."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from .robot import Affordances, Robot

_BEAM = 64  # Every step from this many chains of each length is tried.
# A chain must lift a skill's `can` by this much, or noise in the effect model would justify any motion.
_LEAST_GAIN = 0.25


@dataclass(frozen=True)
class Chain:
    steps: tuple[int, ...]
    probability: float
    """That every step succeeds; in a chain found for a skill, that skill included."""
    state: Affordances
    """Predicted after the enabling steps."""


def find_chains(
    robot: Robot,
    start: Affordances,
    targets: Collection[int],
    usable: Collection[int],
    threshold: float,
    longest: int,
    earlier: Sequence[int] = (),
) -> dict[int, Chain]:
    """For each target within reach, the shortest chain of `usable` steps.

    Of equally short ones it is that which undoes least of the `earlier` intents, latest first, and then the likeliest:
    at a closed fridge, the way to put something down is to open the fridge, not to walk to the table.
    A target that can run now has the empty chain. No chain is less likely than `threshold`.
    """
    kept = [intent for intent in reversed(earlier) if start.holds(intent)]
    found: dict[int, Chain] = {}
    level, seen = [Chain((), 1.0, start)], {start.situation()}
    for length in range(longest + 1):
        if length:
            level = _extend(robot, level[:_BEAM], usable, threshold, seen)
        for target in set(targets) - found.keys():
            needed = start.can[target] + _LEAST_GAIN if length else 0.0
            chains = [
                Chain(path.steps, path.probability * float(path.state.can[target]), path.state)
                for path in level
                if path.state.can[target] >= needed and target not in path.steps
            ]
            if likely := [chain for chain in chains if chain.probability >= threshold]:
                found[target] = max(likely, key=lambda chain: (*map(chain.state.holds, kept), chain.probability))
        if not level or len(found) == len(targets):
            break
    return found


def _extend(
    robot: Robot, level: list[Chain], usable: Collection[int], threshold: float, seen: set[Hashable]
) -> list[Chain]:
    among = np.fromiter(usable, dtype=int)
    moves = [
        (path.probability * float(path.state.can[skill]), path, skill)
        for path in level
        for skill in among[(path.state.can[among] >= threshold) & (path.state.achieved[among] <= 0.5)].tolist()
    ]
    moves = sorted((move for move in moves if move[0] >= threshold), key=lambda move: -move[0])
    states = robot.imagine([(path.state, skill) for _, path, skill in moves]) if moves else []
    longer = []
    for (probability, path, skill), state in zip(moves, states, strict=True):
        if (situation := state.situation()) not in seen:
            seen.add(situation)
            longer.append(Chain((*path.steps, skill), probability, state))
    return longer
