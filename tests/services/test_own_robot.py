"""A user's robot and checkpoints, from the first day on, with real gRPC and a real model."""

import os
import signal
import subprocess
import sys
import uuid
from pathlib import Path

import numpy as np
import pytest
from affordant.client import Controller, LeRobotHardware, SimpleHardware
from affordant.client.planner import outcome_name
from affordant.client.skills import ending_name
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, STATE
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.recordings import Dataset, Recorder
from affordant.services.server import serving
from affordant.skills.editing import add_skills
from affordant.skills.library import Library
from affordant.v1 import skills_pb2 as pb
from rigs import edit, eventually, refused
from toy_arm import RATE, ToyArm
from toy_data import learned


@pytest.fixture
def folder(toy_library):
    return toy_library


@pytest.fixture
def server(folder, quick_scorer):
    with serving(
        lambda: Library.load(folder), lambda _, skills: Planner(quick_scorer, load_prompt("general"), skills)
    ) as server:
        yield server


@pytest.fixture
def arm():
    hardware = LeRobotHardware(ToyArm(), RATE)
    hardware.name = uuid.uuid4().hex
    return hardware


def run_until_told(folder, server):
    edit(folder / "library.yaml", lambda content: [skill.update(step_limit=10_000) for skill in content["skills"]])
    server.reload()


def test_with_only_checkpoints_nothing_is_claimed(skills, planner, connect, arm):
    listing, seen = skills.list_skills(), skills.affordances(connect(arm, lockstep=True).name)
    assert [(each.affordance, each.detector) for each in listing.skills] == [(pb.AFFORDANCE_KIND_NONE, False)] * 2
    assert list(seen.kinds) == [pb.AFFORDANCE_KIND_NONE] * 2 and not listing.recovery
    with refused("INVALID_ARGUMENT", "no recovery"):
        skills.execute(arm.name, None)
    with refused("INVALID_ARGUMENT", "the scene has"):
        planner.run(arm.name, "open the lid", scene="x" * 4001)

    events = list(planner.events(arm.name, "Open the lid, then press the button.", scene="A shut box."))
    result, both = events[-1].result, ["open the lid", "press the button"]
    assert events[0].observed.scene == "A shut box."
    assert (outcome_name(result), result.steps, result.unverified, result.unassessed) == ("done", both, both, both)
    assert "unverified" in result.message and arm.robot.things == {"lid": 1, "lamp": 1}
    stops = [(each.stopped.succeeded, each.stopped.judged_by) for each in events if each.HasField("stopped")]
    assert stops == [(False, "nothing")] * 2
    assert events[2].decided.candidates[0].affordance == "none"


def test_an_operators_word_ends_a_skill_and_labels_its_recording(
    folder, server, skills, planner, connect, arm, stack, background, tmp_path
):
    run_until_told(folder, server)
    connect(arm, recorder=stack.enter_context(Recorder(tmp_path / "rollouts", RATE, arm.channels)))
    with refused("FAILED_PRECONDITION", "not running a skill"):
        skills.finish(arm.name)
    task, ended = background(planner.run, arm.name, "Open the lid."), ""

    def moving_again():
        (robot,) = skills.robots()
        fresh = robot.moving and robot.execution_id != ended
        return fresh and skills.execution(arm.name, robot.execution_id).feedback.steps and robot.execution_id

    endings = []
    for succeeded in (False, True):
        ended = eventually(moving_again)
        with refused("FAILED_PRECONDITION", "not running press the button"):
            skills.finish(arm.name, skill="press the button")
        endings.append(skills.finish(arm.name, succeeded).result)
    result = task.result(30)
    assert [(ending_name(each), each.halt_confirmed) for each in endings] == [("rejected", True), ("confirmed", True)]
    assert (outcome_name(result), result.steps, result.unverified) == ("done", ["open the lid"] * 2, [])

    arm.controller.close()
    episodes = list(Dataset(tmp_path / "rollouts"))
    assert [(each.success, len(each)) for each in episodes] == [
        (False, endings[0].steps + 1),
        (True, endings[1].steps + 1),
    ]
    states, actions = episodes[0].vectors[STATE][:, :2], episodes[0].vectors[ACTION]
    np.testing.assert_allclose(states[1], states[0] + 0.7 * (actions[0] - states[0]), atol=1e-4)


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_enter_at_a_terminal_is_the_operators_word(folder, server, skills, connect, arm):
    run_until_told(folder, server)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")  # Typed too early, so it must not count.
    command = [
        Path(sys.executable).with_name("affordant"),
        "run",
        "Open the lid.",
        "--no-ask",
        "--server",
        server.address,
    ]
    with subprocess.Popen(
        [*command, "--robot", connect(arm).name], stdin=terminal, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            eventually(lambda: arm.robot.things["lid"])
            os.write(keyboard, b"\n")
            shown = process.communicate(timeout=30)[0]
        finally:
            process.kill()
    assert "succeeded, says the operator" in shown and "nverified" not in shown and process.returncode == 0


def test_an_enabling_step_from_demonstrations_needs_permission(folder, toy_demos, server, planner, connect, arm):
    learned(folder, toy_demos)
    server.reload()
    asked = planner.run(connect(arm, lockstep=True).name, "Could you press the button?")
    assert (outcome_name(asked), asked.permission, asked.steps) == ("needs_answer", "open the lid", [])
    result = planner.answer(arm.name, asked.task_id, True)
    assert (outcome_name(result), result.steps, result.unverified) == ("done", ["open the lid", "press the button"], [])
    assert arm.robot.things["lamp"]

    arm.robot.things |= {"lamp": 0.0, "lid": 5.0}
    refusal = planner.run(arm.name, "Could you press the button?")
    assert (outcome_name(refusal), refusal.steps) == ("failed", []) and "familiarity" in refusal.message


def test_a_failing_recorder_stops_the_robot(skills, connect, arm, stack, tmp_path):
    connect(
        arm,
        recorder=stack.enter_context(Recorder(tmp_path / "data", RATE, arm.channels, {"observation.image": (8, 8)})),
    )
    assert ending_name(skills.execute(arm.name, "open the lid")) == "robot_lost"
    with pytest.raises(AffordantError, match=r"lacks observation\.image"):
        arm.controller.wait()


def test_a_checkpoint_without_names_takes_any_robot_of_its_sizes(outside_data, tmp_path):
    add_skills(tmp_path, outside_data / "lerobot" / "act", ["wave"])
    library = Library.load(tmp_path)
    channels = {
        feature: [f"mine{n}" for n in range(len(names))] for feature, names in library.manifest.channels.items()
    }

    def robot(rate=30, kind="absolute", **changes):
        return SimpleHardware(
            lambda: {name: np.zeros(shape) for name, shape in library.shapes.items()},
            repr,
            rate,
            channels | changes,
            kind,
        )

    with serving(lambda: library) as server:
        Controller(server.address, "fits", robot()).close()
        for misfit, cause in [
            (robot(rate=10), "30 Hz"),
            (robot(kind="delta"), "absolute"),
            (robot(action=["one"]), "needs action"),
        ]:
            with refused("INVALID_ARGUMENT", cause):
                Controller(server.address, "misfit", misfit)


def test_lerobots_features_become_ours():
    class Base(ToyArm):
        observation_features = ToyArm.observation_features | {"top": (4, 6, 3), "top_depth": (4, 6, 1)}
        action_features = {"arm.pos": float, "x.vel": float}

    hardware = LeRobotHardware(Base(), 30)
    assert (hardware.cameras, hardware.action_kind) == ({"observation.images.top": (4, 6)}, ["absolute", "velocity"])
    assert list(LeRobotHardware(Base(), 30, camera_names={"top": "observation.image"}).cameras) == ["observation.image"]
    Base.action_features = {"motor": float}
    with pytest.raises(AffordantError, match="give `action_kind`"):
        LeRobotHardware(Base(), 30)


@pytest.mark.skipif("LEROBOT_PYTHON" not in os.environ, reason="LEROBOT_PYTHON names no Python that has LeRobot")
def test_the_example_drives_lerobots_simulated_robot(root, tmp_path):
    """That Python also needs LeRobot's `pusht` and `dataset` extras, and our client."""
    from affordant.client import SkillClient
    from toy_data import trained

    camera = "observation.images.image"
    with Recorder(
        tmp_path / "data", 10, {STATE: ["state.0", "state.1"], ACTION: ["action.0", "action.1"]}, {camera: (96, 96)}
    ) as recorder:
        for place in (0, 512):
            recorder.add({STATE: [place] * 2, camera: np.zeros((96, 96, 3), "u1")}, [512 - place] * 2)
        recorder.save("push")
    trained(tmp_path / "data", tmp_path / "policy", steps=1, picture_size=32, settings={"vision_stages": 1})
    add_skills(tmp_path / "pusher", tmp_path / "policy", step_limit=10, action_kind="absolute")
    with serving(lambda: Library.load(tmp_path / "pusher")) as server, SkillClient(server.address) as client:
        options = ["--robot.type=sim", "--robot.env.type=pusht", "--rate=10", "--action_kind=absolute"]
        command = [os.environ["LEROBOT_PYTHON"], root / "examples" / "lerobot_controller.py", *options]
        with subprocess.Popen([*command, f"--server={server.address}", f"--record={tmp_path / 'served'}"]) as process:
            try:
                (robot,) = eventually(client.robots, 120)
                result = eventually(lambda: client.execute(robot.robot_id, "push"))
            finally:
                process.send_signal(signal.SIGINT)
    (episode,) = Dataset(tmp_path / "served")
    assert (ending_name(result), len(episode), process.returncode) == ("unverified", 11, 0)
    assert np.ptp(episode.vectors[STATE], axis=0).min() > 1
