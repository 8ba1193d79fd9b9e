"""The shipped affordances on a tabletop with changed physics."""

import numpy as np
import pytest
from adaptation import pursue
from affordant.services.remote_robot import RemoteRobot
from affordant.skills.values.adaptation import Outcome
from affordant.v1 import skills_pb2 as pb
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.wear import Wear
from rigs import Arm, refused


@pytest.fixture
def worn(connect, skills, stack):
    def worn(start="closed", **wear):
        arm = Arm()
        arm.wear = Wear(**wear)
        arm.reset(Scene(drawer=start, drawer_lock="unlocked"), 0)
        connect(arm, lockstep=True)
        return arm, RemoteRobot(skills, arm.name, stack.enter_context(skills.claim(arm.name, "test")))

    return worn


def can(robot, library, *names):
    return robot.observe().affordances.can[[*map(library.index, names)]]


def test_a_stuck_drawer_gets_two_tries_and_then_no_plan_counts_on_it(worn, library, monkeypatch):
    (arm, robot), (_, other) = worn(drawer=2000), worn()
    assert pursue(robot, library.index("open the drawer")) == (False, 2)
    moved = len(arm.actions)
    assert pursue(robot, library.index("put the cube in the drawer")) == (False, 0)
    assert len(arm.actions) == moved
    assert (can(robot, library, "open the window", "put the cube by the window", "lock the drawer") > 0.5).all()
    assert can(other, library, "open the drawer") > 0.9

    # Locking and unlocking it is not imagined to help.
    state = robot.observe().affordances
    for name in ("lock the drawer", "unlock the drawer"):
        (state,) = robot.imagine([(state, library.index(name))])
    assert state.can[0] < 0.5 < 0.9 < state.usual_can[0]

    monkeypatch.setattr(library, "manifest", library.manifest.model_copy(update={"remember_seconds": 1e-3}))
    assert can(robot, library, "open the drawer") > 0.9


def test_a_weak_grip_on_the_way_to_one_place_counts_against_the_others(worn, library):
    _, robot = worn("open", grip=0.0)
    assert not pursue(robot, library.index("put the cube in the drawer"))[0]
    elsewhere, button = can(robot, library, "put the cube by the drawer", "lock the window")
    assert elsewhere < 0.7 < 0.8 < button


def test_a_failure_outweighs_earlier_successes_and_a_success_an_earlier_failure(worn, library):
    state = library.assess_each([worn()[0].observe()])[0].stacked

    def after(*outcomes):
        correction = library.judge.correction([Outcome(0, state, each) for each in outcomes])
        return library.judge.corrected(state[None], np.array([correction]))[0, 0]

    assert after(*[True] * 20, False, False) < 0.5 < 0.7 < after(False, False, True)
    assert library.judge.correction([Outcome(0, state, False)]) == []


@pytest.mark.parametrize("correction", [[1.0], [float("nan")] * 8])
def test_a_malformed_correction_is_refused(skills, correction):
    before = pb.Affordances(can=[1] * 12, achieved=[0] * 12, correction=correction)
    with refused("INVALID_ARGUMENT", "8 finite numbers"):
        skills.predict_effects([pb.Transition(before=before, skill="open the drawer")])
