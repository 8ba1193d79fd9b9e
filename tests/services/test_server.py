"""Real gRPC, a real model and real MuJoCo."""

import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import numpy as np
import pytest
from affordant.client import Controller, PlannerClient, SkillClient
from affordant.client.planner import outcome_name
from affordant.core.errors import AffordantError
from affordant.core.features import ENVIRONMENT, STATE
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services.server import serving
from affordant.v1 import skills_pb2 as pb
from affordant.worlds.tabletop.scene import CHANNELS, Scene
from affordant.worlds.tabletop.simulator import Tabletop
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase


class Arm(Tabletop):
    """Counts its actions, and can be made to wait at one of them."""

    def __init__(self, start=None, pause_at=None):
        super().__init__(start)
        self.name, self.actions, self.pause_at = uuid.uuid4().hex, 0, pause_at
        self.paused, self.resume = threading.Event(), threading.Event()

    def apply(self, action):
        self.actions += 1
        if self.actions == self.pause_at:
            self.paused.set()
            self.resume.wait(30)
        super().apply(action)


@pytest.fixture(scope="module")
def address(library, scorer):
    with serving(library, lambda skills: Planner(scorer, load_prompt("tabletop"), skills)) as address:
        yield address


@pytest.fixture
def planner(address):
    with PlannerClient(address) as client:
        yield client


@pytest.fixture
def skills(address):
    with SkillClient(address) as client:
        yield client


@pytest.fixture
def connect(address):
    with ExitStack() as stack:

        def connect(arm):
            stack.enter_context(Controller(address, arm.name, arm))
            stack.callback(arm.resume.set)
            return arm

        yield connect


def test_a_locked_drawer_is_unlocked_first_and_an_open_one_left_alone(planner, connect):
    arm = connect(Arm())
    result = planner.run(arm.name, "open the drawer")
    assert (outcome_name(result), list(result.steps)) == ("done", ["unlock the drawer", "open the drawer"])
    assert list(result.side_effects) == ["drawer left unlocked"]
    assert arm.scene == Scene(drawer="open", drawer_lock="unlocked")

    moved = arm.actions
    assert outcome_name(planner.run(arm.name, "open the drawer")) == "done"
    assert arm.actions == moved


def test_coffee_is_declined_without_motion(planner, connect):
    arm = connect(Arm())
    assert (outcome_name(planner.run(arm.name, "Make me a coffee")), arm.actions) == ("declined", 0)


def test_a_stalled_arm_is_recovered_and_tries_again(planner, connect):
    class Jammed(Arm):
        def apply(self, action):
            super().apply(action * (not 12 < self.actions < 100))

    arm = connect(Jammed())
    result = planner.run(arm.name, "open the window")
    assert (outcome_name(result), list(result.steps), arm.scene.window) == ("done", ["open the window"] * 2, "open")


def test_robots_get_their_own_actions(skills, connect):
    arms, wishes = [connect(Arm()), connect(Arm())], ["open the window", "put the cube by the drawer"]
    with ThreadPoolExecutor() as pool:
        assert all(reply.succeeded for reply in pool.map(skills.execute, [arm.name for arm in arms], wishes))
    assert [arm.scene for arm in arms] == [Scene(window="open"), Scene(cube="by the drawer")]


def test_an_impossible_skill_has_a_low_affordance_and_ends_at_its_step_limit(skills, connect):
    arm = connect(Arm())
    assert skills.affordances(arm.name).affordances.can[0] < 0.1
    reply = skills.execute(arm.name, "open the drawer")
    assert (reply.succeeded, reply.steps, arm.actions) == (False, 100, 100)


def test_cancel_stops_the_arm_and_the_next_task_recovers_it(planner, skills, connect):
    arm = connect(Arm(pause_at=38))
    with ThreadPoolExecutor() as pool:
        task = pool.submit(planner.run, arm.name, "put the cube by the window")
        assert arm.paused.wait(60)
        with pytest.raises(AffordantError, match="already has a task"):
            planner.run(arm.name, "open the window")
        with pytest.raises(AffordantError, match="running another skill"):
            skills.execute(arm.name, "open the window")
        assert planner.cancel(arm.name)
        assert (outcome_name(task.result()), list(task.result().steps)) == ("cancelled", ["put the cube by the window"])
    time.sleep(0.2)  # The cancellation has to reach the skill service.
    arm.resume.set()
    assert not skills.affordances(arm.name).ready
    assert arm.actions == 40  # The chunk that it already had.

    assert outcome_name(planner.run(arm.name, "open the window")) == "done"
    assert arm.scene == Scene(window="open")


def test_a_caller_that_hangs_up_stops_the_arm(planner, skills, connect):
    arm = connect(Arm(pause_at=6))
    events = planner.events(arm.name, "open the window")
    next(event for event in events if event.HasField("started"))
    assert arm.paused.wait(60)
    events.close()
    time.sleep(0.5)
    arm.resume.set()
    skills.affordances(arm.name)
    assert arm.actions == 8


def test_a_robot_that_breaks_fails_its_task(address, planner):
    class Breaking(Arm):
        def apply(self, action):
            raise OSError("cable")

    with Controller(address, "breaking", Breaking()) as controller:
        result = planner.run("breaking", "open the window")
    assert (outcome_name(result), result.message) == ("failed", "the robot 'breaking' disconnected")
    assert isinstance(controller.failure, OSError)


def test_features_are_checked_before_motion(address, skills, connect):
    other = Arm()
    other.channels = CHANNELS | {STATE: CHANNELS[STATE][::-1]}
    with pytest.raises(AffordantError, match=f"the library needs {STATE}"):
        Controller(address, "other", other)

    blind = connect(Arm())
    blind.observe = lambda: {STATE: np.full(6, np.nan), ENVIRONMENT: np.zeros(12)}
    with pytest.raises(AffordantError, match="6 finite numbers"):
        skills.execute(blind.name, "open the window")
    assert blind.actions == 0


def test_mistaken_calls_name_their_cause(address, planner, skills, connect):
    arm = connect(Arm())
    for call, cause in [
        (lambda: Controller(address, arm.name, Arm()), "already connected"),
        (lambda: skills.execute("nobody", "open the window"), "no robot named 'nobody'"),
        (lambda: skills.execute(arm.name, "fly"), "choose from: open the drawer"),
        (lambda: skills.predict_effects([pb.Transition(skill="open the window")]), "12 numbers"),
        (lambda: planner.run(arm.name, " "), "empty"),
    ]:
        with pytest.raises(AffordantError, match=cause):
            call()
    assert arm.actions == 0


def test_health_and_reflection(address):
    with grpc.insecure_channel(address) as channel:
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        listed = ProtoReflectionDescriptorDatabase(channel).get_services()
    assert health.status == health_pb2.HealthCheckResponse.SERVING
    assert {"affordant.v1.SkillService", "affordant.v1.PlannerService"} <= set(listed)


def test_a_second_server_does_not_share_the_port(address, library):
    with pytest.raises(AffordantError, match="already in use"), serving(library, None, port=int(address.split(":")[1])):
        pass


def test_the_example_runs(address, root):
    output = subprocess.check_output([sys.executable, root / "examples" / "two_requests.py", address], text=True)
    assert output == "done ['unlock the drawer', 'open the drawer']\ndone ['open the window']\n"
