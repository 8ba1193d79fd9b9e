"""Enabling steps: a bounded search over predicted affordances for what would make a skill possible."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from .robot import Affordances, Robot

_BEAM = 64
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
    robot: Robot, start: Affordances, targets: Collection[int], usable: Collection[int], threshold: float, longest: int
) -> dict[int, Chain]:
    """For each target within reach, the shortest chain of `usable` steps, and the likeliest of that length.

    A target that can run now has the empty chain. No chain is less likely than `threshold`.
    """
    found: dict[int, Chain] = {}
    level, seen = [Chain((), 1.0, start)], {_situation(start, threshold)}
    for length in range(longest + 1):
        if length:
            level = _extend(robot, level, usable, threshold, seen)
        for target in set(targets) - found.keys():
            needed = start.can[target] + _LEAST_GAIN if length else 0.0
            chains = [
                Chain(path.steps, path.probability * float(path.state.can[target]), path.state)
                for path in level
                if path.state.can[target] >= needed and target not in path.steps
            ]
            best = max(chains, key=lambda chain: chain.probability, default=None)
            if best and best.probability >= threshold:
                found[target] = best
        if not level or len(found) == len(targets):
            break
    return found


def _extend(
    robot: Robot, level: list[Chain], usable: Collection[int], threshold: float, seen: set[bytes]
) -> list[Chain]:
    moves = [
        (path.probability * float(path.state.can[skill]), path, skill)
        for path in level
        for skill in usable
        if not path.state.holds(skill)
    ]
    moves = sorted((move for move in moves if move[0] >= threshold), key=lambda move: -move[0])
    states = robot.imagine([(path.state, skill) for _, path, skill in moves]) if moves else []
    longer = []
    for (probability, path, skill), state in zip(moves, states, strict=True):
        if (situation := _situation(state, threshold)) not in seen:
            seen.add(situation)
            longer.append(Chain((*path.steps, skill), probability, state))
    return longer[:_BEAM]


def _situation(state: Affordances, threshold: float) -> bytes:
    return np.packbits([state.can >= threshold, state.achieved > 0.5]).tobytes()
