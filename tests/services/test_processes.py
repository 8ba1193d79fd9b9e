"""Real processes, killed and signalled in the middle of a skill."""

import json
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from affordant.client import Controller, Credentials, PlannerClient, SkillClient
from affordant.client.planner import outcome_name
from affordant.client.skills import ending_name
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services.server import serving
from affordant.worlds.tabletop.scene import Scene
from rigs import ENDLESS, Arm, Statue, assert_holds_still, edit, edited_library, eventually, moves, refused

COMMAND = Path(sys.executable).parent / "affordant"

ROBOT = """
import sys
from affordant.client import Controller
from rigs import Statue
Controller(sys.argv[1], "doomed", Statue(apply=lambda action: print(action.any(), flush=True)))
print("connected", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def start(stack, root):
    def start(*command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = stack.enter_context(subprocess.Popen(command, text=True, cwd=root / "tests" / "support", **pipes))
        stack.callback(process.kill)
        process.address = process.stdout.readline().split()[-1]
        return process

    return start


def general_planner(quick_scorer):
    return lambda _, skills: Planner(quick_scorer, load_prompt("general"), skills)


def affordant(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=60)


def test_killing_the_skill_server_halts_the_robot_and_fails_the_task(start, stack, quick_scorer, background):
    host, arm = start(COMMAND, "serve", "--no-planner", "--port", "0"), Arm()
    brain = stack.enter_context(serving(stack.enter_context(SkillClient(host.address)), general_planner(quick_scorer)))
    controller = stack.enter_context(Controller(host.address, arm.name, arm))
    task = background(stack.enter_context(PlannerClient(brain.address)).run, arm.name, "open the window")
    eventually(lambda: moves(arm) > 5, 60)
    host.kill()
    assert (outcome_name(task.result()), list(task.result().steps)) == ("failed", ["open the window"])
    assert "cannot reach the server" in task.result().message
    eventually(lambda: not controller.connected and not arm.actions[-1].any())
    assert_holds_still(arm)
    assert arm.scene.window == "closed"


def test_killing_the_planner_halts_the_robot_and_leaves_a_result(
    start, server, skills, connect, background, small_model
):
    options = ("--skill-server", server.address, "--model", small_model, "--prompt", "general")
    brain, arm = start(COMMAND, "serve", "--port", "0", *options), connect(Arm())
    with PlannerClient(brain.address) as planner:
        task = background(planner.run, arm.name, "open the window")
        eventually(lambda: moves(arm) > 5, 60)
        brain.kill()
        with refused("UNAVAILABLE", "cannot reach"):
            task.result()
    eventually(lambda: not skills.robots()[0].moving)
    result = skills.execution(arm.name, skills.robots()[0].execution_id).result
    assert (ending_name(result), result.steps, result.halt_confirmed) == ("cancelled", moves(arm), True)
    assert_holds_still(arm)
    assert (arm.scene.window, skills.robots()[0].owner) == ("closed", "")


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP, None])
def test_a_controller_that_dies_freezes_or_just_ends_gives_a_true_result(start, server, skills, background, fate):
    robot = start(sys.executable, "-c", ROBOT, server.address)
    result = background(skills.execute, "doomed", ENDLESS)
    assert [robot.stdout.readline() for _ in range(5)] == ["True\n"] * 5
    if fate:
        robot.send_signal(fate)
        assert (ending_name(result.result()), result.result().halt_confirmed) == ("robot_lost", False)
    else:
        robot.stdin.close()
        assert robot.stdout.read().split()[-1] == "False"  # Its last act was to hold still.
        assert ending_name(result.result()) in ("robot_lost", "stopped")
    eventually(lambda: not skills.robots())


def test_a_day_of_operation(start, stack, background, tmp_path):
    """Certificates, the operator's commands, a reload, metrics, logs, and a drain."""
    folder, keys = edited_library(tmp_path), tmp_path / "keys"
    assert affordant("certificates", keys, "--token").returncode == 0
    options = ("--library", folder, "--credentials", keys / "server", "--metrics-port", "0", "--drain", "3")
    host, credentials = (
        start(COMMAND, "serve", "--no-planner", "--port", "0", *options),
        Credentials.load(keys / "client"),
    )
    skills, there = stack.enter_context(SkillClient(host.address, credentials)), ("--server", host.address)
    quick, slow, late = Statue(), Statue(name="slow"), Statue()
    finished = Arm(Scene(cube="by the drawer")).observe()
    for robot in (quick, slow, late):
        stack.enter_context(Controller(host.address, robot.name, robot, credentials=credentials))

    there += ("--credentials", keys / "client")
    assert affordant("stop", "slow", *there).stdout == "slow: stopped\n"
    assert "slow: stopped" in affordant("robots", *there).stdout
    assert affordant("stop", "slwo", *there).returncode == 1
    assert affordant("release", "--all", *there).returncode == 0

    edit(folder / "library.yaml", lambda content: content.update(name="edited"))
    host.send_signal(signal.SIGHUP)
    eventually(lambda: skills.list_skills().library == "edited")
    assert skills.list_skills().library_hash in affordant("reload", *there).stdout

    results = [
        background(skills.execute, *job) for job in [(quick.name, "put the cube by the drawer"), ("slow", ENDLESS)]
    ]
    eventually(lambda: moves(quick) > 2 and moves(slow) > 2)
    url = json.loads(host.stderr.readline())["url"]
    metrics = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read().decode()
    assert {"affordant_robots 3.0", "affordant_robots_moving 2.0", "affordant_stops_total 2.0"} <= set(
        metrics.split("\n")
    )

    host.terminate()
    eventually(lambda: '"draining"' in host.stderr.readline())
    quick.sight = finished
    assert ending_name(results[0].result()) == "succeeded"
    with refused("UNAVAILABLE", "shutting down"):
        skills.execute(late.name, ENDLESS)
    assert (ending_name(results[1].result()), results[1].result().steps) == ("shutdown", moves(slow))
    assert_holds_still(slow)
    log = host.stderr.read()
    endings = [line["ending"] for line in map(json.loads, log.splitlines()) if line["event"] == "skill ended"]
    assert (host.wait(30), endings, credentials.token in log) == (0, ["succeeded", "shutdown"], False)
