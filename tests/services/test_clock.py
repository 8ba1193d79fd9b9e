"""Control against the clock, over a slow or broken network."""

import time

import numpy as np
import pytest
from affordant.client import Controller, SimpleHardware, SkillClient
from affordant.client.skills import ending_name
from affordant.services.endpoint import Endpoint
from affordant.services.server import serving
from affordant.v1 import control_pb2
from affordant.worlds.tabletop.scene import CHANNELS
from delay import run_chain
from rigs import ENDLESS, Arm, Gate, Statue, assert_holds_still, edited_library, eventually, free_port, moves, refused
from slow_link import slow_link


@pytest.fixture
def link(server):
    with slow_link(server.address) as link:
        yield link


def test_the_tabletop_succeeds_with_100_ms_of_delay(link, skills):
    link.round_trip = 0.1
    assert run_chain(link.address, skills, 0, ["unlock the drawer", "open the drawer", ENDLESS])["done"]


def test_a_starved_robot_holds_still_and_then_goes_on(skills, connect, background, thinking):
    robot = connect(Statue(), stale_after=30)
    result = background(skills.execute, robot.name, ENDLESS, "hungry")
    eventually(lambda: moves(robot) > 5)
    with thinking.shut():
        eventually(lambda: not np.any(robot.actions[-30:]))  # Longer than its patience: heartbeats keep it alive.
        before = moves(robot)
    eventually(lambda: moves(robot) > before + 8)
    assert skills.cancel(robot.name, "hungry") == result.result()
    assert (result.result().steps, result.result().starved >= 30) == (moves(robot), True)


def test_chunks_that_come_too_late_are_never_played(link, skills, connect):
    robot = connect(Statue(), link.address, stale_after=0.1)
    link.round_trip = 0.2
    result = skills.execute(robot.name, ENDLESS)
    assert (ending_name(result), robot.actions) == ("robot_lost", [])
    assert "`stale_after` is 0.1 s" in result.message


def test_a_cut_cable_halts_both_ends_and_nothing_resumes(link, skills, connect, background):
    robot = connect(Statue(), link.address)
    result = background(skills.execute, robot.name, ENDLESS)
    eventually(lambda: moves(robot) > 3)
    link.cut, before = True, moves(robot)
    assert (ending_name(result.result()), result.result().halt_confirmed) == ("robot_lost", False)
    assert "silent for 1 s" in result.result().message
    time.sleep(0.3)
    assert_holds_still(robot)
    assert moves(robot) <= before + 9  # No more than the chunk in hand.

    link.cut = False
    eventually(lambda: robot.controller.connected and skills.robots())
    assert_holds_still(robot)
    eventually(lambda: robot.controller.connected)
    assert skills.execute(robot.name, ENDLESS, time_limit=0.5).steps > 0


def test_hardware_that_hangs_loses_its_heartbeat_and_its_queued_actions(link, skills, connect, background):
    arm = connect(Arm(pause_at=2), link.address)
    result = background(skills.execute, arm.name, "open the window")
    assert arm.paused.wait(30)
    link.cut = True  # The halt is lost, and the last reply before it is still unread.
    arm.controller._driver.inbox.put(control_pb2.ControlResponse(heartbeat=control_pb2.Heartbeat()))
    assert ending_name(result.result()) == "robot_lost"
    arm.resume.set()
    eventually(lambda: len(arm.actions) > 2)
    assert_holds_still(arm)
    assert moves(arm) == 2


@pytest.mark.parametrize("meanwhile", ["stop", "halt", "silence"])
def test_no_action_follows_a_slow_sensor_once_the_motion_is_over(skills, connect, background, meanwhile):
    robot = Statue()
    robot.observe = sensor = Gate(robot.observe)
    result = background(skills.execute, connect(robot).name, "open the window")
    eventually(lambda: moves(robot) > 3)
    with sensor.shut():
        assert sensor.reached.wait(30)
        before = moves(robot)
        {"stop": skills.stop, "halt": robot.controller.halt, "silence": result.result}[meanwhile]()
    assert ending_name(result.result()) in ("stopped", "robot_lost")
    eventually(lambda: not robot.actions[-1].any())
    assert moves(robot) == before


def test_a_caller_whose_cable_is_cut_does_not_leave_the_robot_running(link, skills, connect, background):
    robot = connect(Statue())
    with SkillClient(link.address) as caller:
        call = background(caller.execute, robot.name, ENDLESS, "orphan")
        eventually(lambda: moves(robot) > 3)
        link.cut = True
        eventually(lambda: skills.execution(robot.name, "orphan").HasField("result"))
        with refused("UNAVAILABLE", "cannot reach"):
            call.result()
    assert ending_name(skills.execution(robot.name, "orphan").result) == "cancelled"
    assert_holds_still(robot)


def test_a_controller_tells_a_restarted_server_what_it_must_not_do(library, stack):
    endpoint, robot = Endpoint(port=(port := free_port())), Statue()
    with serving(lambda: library, endpoint=endpoint):
        skills = stack.enter_context(SkillClient(f"127.0.0.1:{port}"))
        controller = stack.enter_context(Controller(skills.address, robot.name, robot))
        skills.execute(robot.name, ENDLESS, "before", time_limit=0.5)
        skills.stop(robot.name)
    eventually(lambda: not controller.connected)
    with serving(lambda: library, endpoint=endpoint), SkillClient(skills.address) as skills:
        eventually(lambda: controller.connected)
        assert skills.robots()[0].stopped
        skills.release(robot.name)
        assert ending_name(skills.execute(robot.name, ENDLESS, "before")) == "unknown"
        assert_holds_still(robot)


class TestAbsoluteChannels:
    @pytest.fixture
    def folder(self, tmp_path):
        grip = {"kind": "absolute", "low": -2, "high": 2, "jump": 3, "measured_by": "gripper.closure"}
        return edited_library(tmp_path, lambda content: content["actions"].update(grip=grip))

    def test_holding_keeps_a_target_and_the_first_jump_counts_from_the_measured_place(self, server, skills):
        robot, kinds = Statue(), ["delta"] * 4 + ["absolute"]
        with Controller(server.address, "mixed", SimpleHardware(robot.observe, robot.apply, 20, CHANNELS, kinds)):
            skills.execute("mixed", "unlock the drawer", time_limit=1)
            assert robot.actions[-1].tolist() == [0, 0, 0, 0, robot.actions[-2][4]] != [0] * 5

            robot.actions.clear()
            robot.sight["observation.state"] = robot.sight["observation.state"] + [0, 0, 0, 0, -5.1, 0]
            result = skills.execute("mixed", "unlock the drawer")
        assert (ending_name(result), robot.actions) == ("unsafe_action", [])
