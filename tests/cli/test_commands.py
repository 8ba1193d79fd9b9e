import json
import os
import signal
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import av
import numpy as np
import pytest
from affordant.client import Controller
from affordant.worlds.tabletop.simulator import Tabletop

COMMAND = Path(sys.executable).parent / "affordant"


def environment(**settings):
    return {name: value for name, value in os.environ.items() if name != "MUJOCO_GL"} | settings


def affordant(*arguments, typed="", **settings):
    return subprocess.run(
        [COMMAND, *arguments], input=typed, capture_output=True, text=True, env=environment(**settings), timeout=600
    )


def start(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([COMMAND, *arguments], **pipes, text=True, start_new_session=True, env=environment())


def assert_refused(finished, cause):
    assert (finished.returncode, finished.stdout) == (1, "")
    (line,) = finished.stderr.splitlines()
    assert cause in line


@pytest.fixture(scope="module")
def server(small_model):
    with start("serve", "--port", "0", "--model", small_model) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
        assert process.wait(30) == 0
        log = process.stderr.read().splitlines()
        assert [json.loads(line)["event"] for line in log][-1] == "closed"  # Exiting adds nothing that is not JSON.


def test_requests_follow_one_another_in_the_same_scene(small_model):
    finished = affordant("run", "--json", "--model", small_model, typed="open the drawer\n\nopen the drawer\n")
    results = [json.loads(line) for line in finished.stdout.splitlines()]
    assert [(each["outcome"], each["steps"]) for each in results] == [
        ("done", ["unlock the drawer", "open the drawer"]),
        ("done", []),
    ]
    assert (finished.returncode, finished.stderr) == (0, "")


def test_the_console_serves_its_page_and_names_a_port_that_is_taken(server):
    with start("console", "--port", "0", "--server", server) as process:
        try:
            with urllib.request.urlopen(url := process.stdout.readline().split()[-1]) as page:
                assert "default-src 'self'" in page.headers["Content-Security-Policy"]
            assert_refused(affordant("console", "--port", url.rpartition(":")[2]), "Address already in use")
        finally:
            process.terminate()
    assert_refused(affordant("console", "--host", "0.0.0.0"), "needs --page-credentials")


def test_the_terminal_shows_candidates_and_reasons(server):
    shown = affordant("run", "open the window", "--window-lock", "locked", "--server", server).stdout
    for part in (
        "window is closed and locked",
        "say",
        "can",
        "product",
        "█",
        "enables 'open the window'",
        "window left unlocked",
    ):
        assert part in shown


def test_a_request_goes_to_a_robot_that_is_already_connected(server):
    with Controller(server, "mine", arm := Tabletop(), lockstep=True):
        finished = affordant("run", "open the window", "--server", server, "--robot", "mine", "--json")
    assert (json.loads(finished.stdout)["outcome"], arm.scene.window) == ("done", "open")
    assert_refused(affordant("run", "wave", "--server", server, "--robot", "yours"), "no robot named 'yours'")


def test_a_seed_repeats_a_run(server):
    first, again, other = (
        affordant("run", "open the drawer", "--server", server, "--seed", seed).stdout for seed in "114"
    )
    assert first == again != other


def test_a_declined_request_has_its_own_exit_code(server):
    finished = affordant("run", "Make me a coffee", "--json", "--server", server)
    result = json.loads(finished.stdout)
    assert (finished.returncode, result["outcome"], result["steps"]) == (3, "declined", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "  "], "the request is empty"),
        (["run", "wave", "--model", "./no/such/model"], "cannot load the language model './no/such/model'"),
        (["run", "wave", "--library", "nowhere"], "nowhere/library.yaml"),
        (["run", "wave", "--prompt", "poem"], "kitchen, tabletop"),
        (["run", "wave", "--cube", "on the moon"], "choose from: in the drawer, middle"),
        (["run", "wave", "--device", "abacus"], "device 'abacus'"),
        (["run", "wave", "--video", "run.txt"], ".mp4"),
        (["serve", "--host", "192.0.2.1"], "not a loopback address"),
    ],
)
def test_a_mistake_is_one_clear_line(arguments, cause):
    assert_refused(affordant(*arguments), cause)


def test_a_busy_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        assert_refused(affordant("serve", "--port", str(holder.getsockname()[1])), "already in use")


def test_ctrl_c_stops_the_robot_and_leaves_no_process(small_model):
    with start("run", "put the cube in the drawer", "--model", small_model) as process:
        next(line for line in process.stdout if "▶" in line)
        os.killpg(process.pid, signal.SIGINT)
        rest, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (130, "")
    assert "Cancelled" in rest
    assert "▶ put the cube" not in rest
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_video_without_gl_says_what_to_install(tmp_path):
    assert_refused(affordant("run", "wave", "--video", tmp_path / "run.mp4", MUJOCO_GL="disable"), "libosmesa6")


def test_video_shows_the_motion(server, tmp_path):
    finished = affordant("run", "unlock the drawer", "--server", server, "--video", tmp_path / "run.mp4")
    if "needs OpenGL" in finished.stderr:
        pytest.skip("no OpenGL")
    with av.open(tmp_path / "run.mp4") as film:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in film.decode(video=0)]
    assert len(frames) > 15
    assert np.abs(frames[0] - frames[-1]).mean() > 1


@pytest.mark.default_model
def test_the_demo_and_its_hard_neighbours():
    requests = {
        "put the cube in the drawer and lock it": (
            "done",
            [
                "unlock the drawer",
                "open the drawer",
                "put the cube in the drawer",
                "close the drawer",
                "lock the drawer",
            ],
        ),
        "open the fridge": ("declined", []),
        "open the drawer but don't unlock it": ("failed", []),
        "open it": ("needs_answer", []),
    }
    results = map(json.loads, affordant("run", "--json", typed="\n".join(requests)).stdout.splitlines())
    assert [(each["outcome"], each["steps"]) for each in results] == list(requests.values())


def test_plan_predicts_the_enabling_steps_and_moves_nothing(server):
    finished = affordant("plan", "--json", "--server", server, typed="please open the drawer\n" * 2)
    first, second = map(json.loads, finished.stdout.splitlines())
    assert first["steps"] == second["steps"] == ["unlock the drawer", "open the drawer"]


def test_a_question_is_answered_and_the_task_goes_on(server):
    asked = affordant("run", "please open it", "--json", "--server", server)
    assert asked.returncode == 4
    assert "open the window" in json.loads(asked.stdout)["choices"]
    answered = affordant("run", "please open it", "--json", "--server", server, "--answer", "open the window")
    assert (answered.returncode, json.loads(answered.stdout)["steps"]) == (0, ["open the window"])


def test_a_users_world_is_run_and_evaluated(small_model, root, tmp_path):
    folder = root / "examples" / "greenhouse"
    common = ("--world", folder / "world.yaml", "--model", small_model)
    steps = json.loads(affordant("run", "prune the fern", "--json", *common).stdout)["steps"]
    assert steps == ["go to the shed", "open the shed", "pick up the shears", "go to the bench", "prune the fern"]

    (cases := tmp_path / "cases.csv").write_text(
        "instruction,expected steps\nprune the fern,prune the fern\nwater the basil,open the shed\nunused,open the shed"
    )
    command = ("eval", cases, *common, "--limit", "2", "--out", tmp_path / "out", "--fail-under")
    assert affordant(*command, "0.9").returncode == 3
    resumed = affordant(*command, "50")
    assert (resumed.returncode, "2 of 2 trials are already" in resumed.stderr) == (0, True)
    rows = [json.loads(line) for line in (tmp_path / "out" / "cases.jsonl").read_text().splitlines()]
    assert [(row["id"], row["success"], row["outcome"]) for row in rows] == [
        ("cases-1", True, "done"),
        ("cases-2", False, "done"),
    ]
    assert rows[0]["steps"] == steps
    assert "prune the fern" in (tmp_path / "out" / "report.html").read_text()
