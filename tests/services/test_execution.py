"""Skills on connected robots: results, owners, and every way of halting."""

import gc
import time
import weakref

import grpc
import numpy as np
import pytest
import torch
from affordant.client import Controller, SkillClient
from affordant.client.skills import ending_name
from affordant.core.features import ACTION, STATE
from affordant.services.server import serving
from affordant.skills.library import Library
from affordant.v1 import skills_pb2 as pb
from affordant.worlds.tabletop.scene import CHANNELS, Scene
from rigs import ENDLESS, Arm, Statue, assert_holds_still, edit, edited_library, eventually, moves, refused


@pytest.fixture
def moving(skills, connect, background):
    """A robot in the middle of a skill, and the future of its result."""

    def moving(robot=None, **options):
        robot = robot or connect(Statue())
        before = moves(robot)
        result = background(skills.execute, robot.name, ENDLESS, **options)
        eventually(lambda: moves(robot) > before + 2)
        return robot, result

    return moving


def assert_halted(robot, result, ending):
    assert (ending_name(result), result.halt_confirmed, result.steps) == (ending, True, moves(robot))
    assert_holds_still(robot)


@pytest.mark.parametrize(("skill", "family"), [("put the cube by the drawer", "act"), ("open the window", "diffusion")])
def test_served_actions_equal_local_ones(library, skills, connect, skill, family):
    local, served, feedback = Arm(), connect(Arm(), seed=5, lockstep=True), []

    def act(actions):
        return [local.apply(action) or local.observe() for action in actions]

    ending = library.run(library.index(skill), local.observe(), act, torch.Generator().manual_seed(5))
    result = skills.execute(served.name, skill, on_feedback=feedback.append)
    assert (skills.describe(skill).family, ending.finished) == (family, True)
    assert (ending_name(result), result.steps) == ("succeeded", ending.steps)
    np.testing.assert_array_equal(served.actions, local.actions)
    steps = [each.steps for each in feedback]
    assert steps == sorted(steps)
    assert 0 < steps[-1] < result.steps


def test_robots_in_one_batch_get_their_own_actions_and_their_own_failures(skills, connect, background, thinking):
    wishes = ["open the window", "put the cube by the drawer", "unlock the drawer", "put the cube by the window"]
    arms = [connect(Arm(seed=seed), seed=seed, lockstep=True) for seed in range(4)]
    wild = connect(Statue(), lockstep=True)
    wild.sight[STATE] = np.full(6, 3e38)
    with thinking.shut():
        results = [background(skills.execute, arms[0].name, wishes[0])]
        assert thinking.reached.wait(30)
        results += [
            background(skills.execute, each.name, wish) for each, wish in zip(arms[1:], wishes[1:], strict=True)
        ]
        failed = background(skills.execute, wild.name, "open the window")
        eventually(lambda: all(robot.moving for robot in skills.robots()))
        time.sleep(0.5)  # For their first reports to queue up.
    assert [ending_name(result.result()) for result in results] == ["succeeded"] * 4
    assert (ending_name(failed.result()), wild.actions) == ("server_fault", [])
    assert max(len(queries) for (queries,) in thinking.calls) > 1
    ends = [{"window": "open"}, {"cube": "by the drawer"}, {"drawer_lock": "unlocked"}, {"cube": "by the window"}]
    assert [arm.scene for arm in arms] == [Scene(**end) for end in ends]


def test_an_impossible_skill_has_a_low_affordance_and_ends_at_its_step_limit(skills, connect):
    arm = connect(Arm(), lockstep=True)
    assert skills.affordances(arm.name).affordances.can[0] < 0.1
    result = skills.execute(arm.name, "open the drawer")
    assert (ending_name(result), result.steps, len(arm.actions)) == ("step_limit", 100, 100)


def test_success_that_does_not_outlast_the_halt_is_not_reported(skills, connect):
    class Flickering(Statue):
        """Sees an open window in its fourth step's report only."""

        glimpse = Arm(Scene(window="open")).observe()

        def observe(self):
            return vars(self).pop("once", self.sight)

        def apply(self, action):
            super().apply(action)
            if len(self.actions) == 4:
                self.once = self.glimpse

    robot = connect(Flickering(), lockstep=True)
    result = skills.execute(robot.name, "open the window")
    assert (ending_name(result), result.steps, len(robot.actions)) == ("step_limit", 100, 100)


def test_a_retry_never_moves_the_robot_twice(server, skills, connect):
    arm = connect(Arm(), lockstep=True)
    first = skills.execute(arm.name, "open the window", "once")
    skills.execute(arm.name, "close the window")
    with SkillClient(server.address) as reconnected:
        assert reconnected.execute(arm.name, "open the window", "once") == first
        assert reconnected.execution(arm.name, "once").result == first
    assert arm.scene.window == "closed"
    with refused("ALREADY_EXISTS", "was of 'open the window'"):
        skills.execute(arm.name, "close the window", "once")
    with refused("NOT_FOUND", "no execution 'never'"):
        skills.execution(arm.name, "never")


def test_a_second_caller_joins_and_the_last_to_leave_halts_it(skills, connect):
    robot = connect(Statue())
    request = pb.ExecuteSkillRequest(robot_id=robot.name, skill=ENDLESS, execution_id="shared")
    calls = [skills._stub.ExecuteSkill(request) for _ in range(2)]
    assert all(next(call).HasField("feedback") for call in calls)
    calls[0].cancel()
    eventually(lambda: skills.execution(robot.name, "shared").feedback.steps > 8)
    calls[1].cancel()
    eventually(lambda: skills.execution(robot.name, "shared").HasField("result"))
    assert_halted(robot, skills.execution(robot.name, "shared").result, "cancelled")


def test_cancel_halts_and_may_come_first(skills, moving):
    robot, result = moving(execution_id="now")
    assert skills.cancel(robot.name, "now") == result.result()
    assert_halted(robot, result.result(), "cancelled")

    skills.cancel(robot.name, "later")
    late = skills.execute(robot.name, ENDLESS, "later")
    assert (ending_name(late), late.steps, moves(robot)) == ("cancelled", 0, result.result().steps)


def test_a_time_limit_or_a_deadline_halts(skills, connect):
    limited, overdue = connect(Statue()), connect(Statue())
    assert_halted(limited, skills.execute(limited.name, ENDLESS, time_limit=1), "deadline")

    request = pb.ExecuteSkillRequest(robot_id=overdue.name, skill=ENDLESS, execution_id="slow")
    with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
        list(skills._stub.ExecuteSkill(request, timeout=1))
    eventually(lambda: skills.execution(overdue.name, "slow").HasField("result"))
    assert_halted(overdue, skills.execution(overdue.name, "slow").result, "deadline")


def test_a_stop_does_not_wait_for_inference_and_stays_until_released(skills, connect, moving, thinking):
    (robot, result), (other, going_on) = moving(), moving(execution_id="other")
    with thinking.shut():
        assert thinking.reached.wait(30)
        assert list(skills.stop(robot.name).confirmed) == [robot.name]
        assert_halted(robot, result.result(30), "stopped")
    assert (robot.controller.stopped, other.controller.stopped, going_on.done()) == (True, False, False)

    robot.controller.close()
    eventually(lambda: len(skills.robots()) == 1)
    connect(robot)
    with refused("FAILED_PRECONDITION", "latched stop"):
        skills.execute(robot.name, ENDLESS)
    skills.release(robot.name)
    assert_holds_still(robot)
    moving(robot)


def test_stopping_everything_includes_robots_that_come_later(skills, connect, moving):
    running = [moving(), moving()]
    assert len(skills.stop().confirmed) == 2
    for robot, result in running:
        assert_halted(robot, result.result(), "stopped")
    late = connect(Statue())
    for call in (lambda: skills.execute(late.name, ENDLESS), lambda: skills.claim(late.name, "me")):
        with refused("FAILED_PRECONDITION", "latched stop"):
            call()
    with refused("FAILED_PRECONDITION", "released together"):
        skills.release(late.name)
    assert list(skills.stop("misspelt").unconfirmed) == ["misspelt"]
    skills.release_all()
    moving(late)


def test_a_robot_has_one_controller_one_owner_and_one_skill(server, skills, connect, moving):
    robot = connect(Statue())
    with refused("ALREADY_EXISTS", "already connected"):
        Controller(server.address, robot.name, Statue())
    with skills.claim(robot.name, "the night shift") as claim:
        for call in (lambda: skills.execute(robot.name, ENDLESS), lambda: skills.claim(robot.name, "me")):
            with refused("FAILED_PRECONDITION", "owned by the night shift"):
                call()
        _, result = moving(robot, lease=claim.lease)
        with refused("FAILED_PRECONDITION", "running another skill"):
            skills.execute(robot.name, None, lease=claim.lease)
    assert_halted(robot, result.result(), "cancelled")
    with refused("FAILED_PRECONDITION", "no longer yours"):
        skills.execute(robot.name, ENDLESS, lease=claim.lease)


def test_the_controller_halts_on_its_own_word(skills, moving):
    robot, result = moving()
    robot.controller.halt()
    assert_halted(robot, result.result(), "stopped")
    again = skills.execute(robot.name, ENDLESS)
    assert (ending_name(again), again.steps) == ("stopped", 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"channels": CHANNELS | {STATE: CHANNELS[STATE][::-1]}}, f"the library needs {STATE}"),
        ({"channels": CHANNELS | {ACTION: CHANNELS[ACTION][:4]}}, "the library needs action"),
        ({"action_kind": ["delta"] * 4 + ["absolute"]}, "grip is delta, but the robot takes it as absolute"),
        ({"rate": 30}, "runs at 20 Hz, but the robot at 30 Hz"),
        ({"name": "two\nlines"}, "printable"),
    ],
)
def test_a_robot_that_does_not_fit_is_refused(connect, changes, cause):
    with refused("INVALID_ARGUMENT", cause):
        connect(Statue(**changes))


def test_a_sensor_that_fails_in_motion_leaves_the_robot_holding(moving):
    robot, result = moving()
    robot.sight[STATE] = np.full(6, np.nan)
    assert ending_name(result.result()) == "robot_lost"
    assert "not finite" in str(robot.controller.failure)
    assert_holds_still(robot)


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"low": -0.01, "high": 0.01}, "outside its range of -0.01 to 0.01"),
        ({"low": -2, "high": 2, "jump": 0.001}, "its limit is 0.001"),
        (None, "not finite"),
    ],
)
def test_an_unsafe_action_never_reaches_a_robot(tmp_path, stack, limits, cause):
    def change(content):
        if limits:
            content["actions"]["move.z"] = {"kind": "delta", **limits}

    library = Library.load(edited_library(tmp_path, change))
    if not limits:
        library.recovery.policy.head.bias.data[2] = np.nan
    address, robot = stack.enter_context(serving(lambda: library)).address, Statue()
    skills = stack.enter_context(SkillClient(address))
    stack.enter_context(Controller(address, robot.name, robot))
    result = skills.execute(robot.name, ENDLESS)
    assert (ending_name(result), result.steps, robot.actions) == ("unsafe_action", 0, [])
    assert cause in result.message
    with refused("ABORTED", cause):
        skills.predict(ENDLESS, robot.sight)


class TestReloading:
    @pytest.fixture
    def folder(self, tmp_path):
        return edited_library(tmp_path)

    def test_a_running_skill_keeps_its_library_and_then_lets_it_go(self, server, skills, connect, background, folder):
        arm, old = connect(Arm(pause_at=5), lockstep=True), skills.list_skills().library_hash
        first = weakref.ref(server._shelf.get())
        result = background(skills.execute, arm.name, "open the window")
        assert arm.paused.wait(30)
        edit(folder / "library.yaml", lambda content: [skill.update(step_limit=8) for skill in content["skills"]])
        assert old != skills.reload() == skills.list_skills().library_hash
        arm.resume.set()
        assert (ending_name(result.result()), arm.scene.window) == ("succeeded", "open")
        assert skills.execute(arm.name, "close the window").steps == 8
        gc.collect()
        assert first() is None
        with refused("FAILED_PRECONDITION", "list its skills again"):
            skills.affordances(arm.name, old)

    def test_a_broken_library_leaves_the_old_one_serving(self, skills, folder):
        before = skills.list_skills()
        (folder / "values" / "tabletop" / "model.safetensors").write_bytes(b"half")
        with refused("FAILED_PRECONDITION", "cannot load the skill library"):
            skills.reload()
        assert skills.list_skills() == before

    def test_a_robot_that_no_longer_fits_does_not_move(self, skills, connect, folder):
        robot = connect(Statue())
        edit(folder / "library.yaml", lambda content: content.update(rate=50))
        skills.reload()
        with refused("INVALID_ARGUMENT", "runs at 50 Hz"):
            skills.execute(robot.name, ENDLESS)
        assert not robot.actions
