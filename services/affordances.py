"""Affordances as messages: after imagined skills, and corrected by a robot's experience. These are inference jobs."""

from collections.abc import Sequence

import numpy as np
from affordant.v1 import skills_pb2 as pb

from ..core.errors import AffordantError
from ..skills.library import Library
from ..skills.values.adaptation import Outcome


def effects(library: Library, batches: Sequence[Sequence[pb.Transition]]) -> list[pb.PredictEffectsResponse]:
    """The effect model knows only the usual robot, so a correction is taken off before it, and put back after."""
    (transitions,) = batches
    before, skills = (
        _usual(library, [each.before for each in transitions]),
        [library.index(each.skill) for each in transitions],
    )
    can, achieved = library.predict_effects(before[:, 0], before[:, 1], skills)
    rows = zip(can.tolist(), achieved.tolist(), transitions, strict=True)
    after = [pb.Affordances(can=row[0], achieved=row[1], correction=row[2].before.correction) for row in rows]
    _correct(library, [each for each in after if each.correction])
    return [pb.PredictEffectsResponse(after=after)]


def corrected_by(
    library: Library, outcomes: Sequence[Outcome], states: Sequence[pb.Affordances]
) -> Sequence[pb.Affordances]:
    if library.judge and (correction := library.judge.correction(outcomes)):
        for state in states:
            state.correction[:] = correction
        _correct(library, states)
    return states


def _correct(library: Library, states: Sequence[pb.Affordances]) -> None:
    if not states:
        return
    corrections = [list(state.correction) for state in states]
    if not library.judge or {*map(len, corrections)} != {library.basis_count} or not np.isfinite(corrections).all():
        raise AffordantError(f"a `correction` must hold {library.basis_count} finite numbers")
    for state, can in zip(states, library.judge.corrected(_usual(library, states), np.array(corrections)), strict=True):
        state.usual_can[:], state.can[:] = list(state.can), can.tolist()


def _usual(library: Library, states: Sequence[pb.Affordances]) -> np.ndarray:
    """(batch, 2, skills)."""
    pairs, count = [(state.usual_can or state.can, state.achieved) for state in states], len(library.skills)
    if any(len(part) != count for pair in pairs for part in pair):
        raise AffordantError(f"`can` and `achieved` must each hold {count} numbers")
    usual = np.array(pairs).reshape(-1, 2, count)
    if not ((usual >= 0) & (usual <= 1)).all():
        raise AffordantError("`can` and `achieved` must be probabilities")
    return usual
