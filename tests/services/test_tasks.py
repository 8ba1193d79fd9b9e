"""The planner service, with real gRPC, a real model and real MuJoCo."""

import math
import re
import subprocess
import sys

import pytest
from affordant.client import Controller
from affordant.client.planner import outcome_name
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services.server import serving
from affordant.skills.library import Library
from affordant.worlds.tabletop.scene import Scene
from rigs import Arm, Gate, assert_holds_still, edit, edited_library, eventually, moves, refused


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """As shipped, but unlocking the window needs permission."""

    def change(content):
        next(skill for skill in content["skills"] if skill["texts"] == ["unlock the window"])["enabling"] = "ask"

    return edited_library(tmp_path_factory.mktemp("tasks"), change)


@pytest.fixture(scope="module")
def server(folder, quick_scorer):
    with serving(
        lambda: Library.load(folder), lambda name, skills: Planner(quick_scorer, load_prompt(name), skills)
    ) as server:
        yield server


@pytest.fixture
def reading(quick_scorer, monkeypatch):
    monkeypatch.setattr(quick_scorer, "shortlist", gate := Gate(quick_scorer.shortlist))
    return gate


def told(result):
    return outcome_name(result), list(result.steps)


def test_a_locked_drawer_is_unlocked_first_and_an_open_one_left_alone(planner, connect):
    arm = connect(Arm(), lockstep=True)
    assert told(planner.run(arm.name, "open the drawer", plan_only=True))[1] == ["unlock the drawer", "open the drawer"]
    assert not arm.actions

    result = planner.run(arm.name, "open the drawer")
    assert told(result) == ("done", ["unlock the drawer", "open the drawer"])
    assert list(result.side_effects) == ["drawer left unlocked"]
    assert arm.scene == Scene(drawer="open", drawer_lock="unlocked")

    assert told(planner.run(arm.name, "open the drawer")) == ("done", [])


def test_coffee_is_declined_without_motion(planner, connect):
    arm = connect(Arm())
    assert (outcome_name(planner.run(arm.name, "Make me a coffee")), arm.actions) == ("declined", [])


def test_a_stalled_arm_is_recovered_and_tries_again(planner, connect):
    class Jammed(Arm):
        def apply(self, action):
            super().apply(action * (not 12 < len(self.actions) < 100))

    arm = connect(Jammed(), lockstep=True)
    assert told(planner.run(arm.name, "open the window")) == ("done", ["open the window"] * 2)
    assert arm.scene.window == "open"


def test_a_repeated_task_is_replayed_and_moves_nothing(planner, skills, connect):
    arm = connect(Arm(), lockstep=True)
    events = list(planner.events(arm.name, "open the window", task_id="first"))
    skills.execute(arm.name, "close the window")
    assert list(planner.events(arm.name, "open the window", task_id="first")) == events
    assert (events[-1].result.task_id, arm.scene.window) == ("first", "closed")
    with refused("ALREADY_EXISTS", "another request"):
        planner.run(arm.name, "close the window", task_id="first")

    assert not planner.cancel(arm.name, "late")
    assert told(planner.run(arm.name, "open the window", task_id="late")) == ("cancelled", [])


def test_a_choice_is_answered_once(planner, skills, connect):
    arm = connect(Arm(), lockstep=True)
    asked = planner.run(arm.name, "please open it")
    assert (outcome_name(asked), arm.actions) == ("needs_answer", [])
    with refused("INVALID_ARGUMENT", "unknown choice 'fly'"):
        planner.answer(arm.name, asked.task_id, "fly")

    done = planner.answer(arm.name, asked.task_id, "open the window")
    assert told(done) == ("done", ["open the window"])
    skills.execute(arm.name, "close the window")
    assert (planner.answer(arm.name, asked.task_id, "open the window"), arm.scene.window) == (done, "closed")
    with refused("ALREADY_EXISTS", "another answer"):
        planner.answer(arm.name, asked.task_id, "open the drawer")
    with refused("FAILED_PRECONDITION", "asked nothing"):
        planner.answer(arm.name, done.task_id, "open the drawer")


@pytest.mark.parametrize(
    ("permit", "ending"), [(True, ("done", ["unlock the window", "open the window"])), (False, ("cancelled", []))]
)
def test_permission_is_given_or_withheld(planner, connect, permit, ending):
    arm = connect(Arm(Scene(window_lock="locked")), lockstep=True)
    asked = planner.run(arm.name, "open the window")
    assert asked.permission == "unlock the window"
    assert told(planner.answer(arm.name, asked.task_id, permit)) == ending
    assert bool(arm.actions) == permit


def test_cancel_stops_the_arm_and_the_next_task_recovers_it(planner, skills, connect, background):
    arm = connect(Arm(pause_at=38), lockstep=True)
    task = background(planner.run, arm.name, "put the cube by the window", task_id="mine")
    assert arm.paused.wait(60)
    for intrude in (planner.run, skills.execute):
        with refused("FAILED_PRECONDITION", "owned by the task mine"):
            intrude(arm.name, "open the window")
    assert planner.cancel(arm.name)
    eventually(lambda: not skills.robots()[0].owner and not arm.controller._driver.inbox.empty())
    arm.resume.set()
    assert told(task.result()) == ("cancelled", ["put the cube by the window"])
    assert (len(arm.actions), skills.affordances(arm.name).ready) == (38, False)

    assert outcome_name(planner.run(arm.name, "open the window")) == "done"
    assert arm.scene == Scene(window="open")


def test_a_caller_that_hangs_up_stops_the_arm_and_can_fetch_the_result(planner, connect):
    arm = connect(Arm())
    events = planner.events(arm.name, "open the window", task_id="dropped")
    next(event for event in events if event.HasField("started"))
    eventually(lambda: moves(arm) > 3)
    events.close()
    eventually(lambda: not arm.actions[-1].any())
    assert_holds_still(arm)
    assert told(planner.run(arm.name, "open the window", task_id="dropped")) == ("cancelled", ["open the window"])


def test_neither_cancel_nor_stop_waits_for_the_language_model(planner, skills, connect, background, reading):
    cancelled, stopped = connect(Arm()), connect(Arm())
    with reading.shut():
        tasks = [background(planner.run, arm.name, "open the window") for arm in (cancelled, stopped)]
        assert reading.reached.wait(60)
        eventually(lambda: all(robot.owner for robot in skills.robots()))
        assert planner.cancel(cancelled.name)
        assert told(tasks[0].result(30)) == ("cancelled", [])
        assert list(skills.stop(stopped.name).confirmed) == [stopped.name]
        with refused("FAILED_PRECONDITION", "latched stop"):
            planner.run(stopped.name, "open the window")
        skills.release(stopped.name)  # The plan that was being made must not begin now.
    assert (outcome_name(tasks[1].result()), cancelled.actions, stopped.actions) == ("cancelled", [], [])


def test_a_robot_that_breaks_fails_its_task(server, planner):
    class Breaking(Arm):
        def apply(self, action):
            raise OSError("cable")

    with Controller(server.address, "breaking", Breaking()) as controller:
        result = planner.run("breaking", "open the window")
        with pytest.raises(OSError, match="cable"):
            controller.wait()
    assert (outcome_name(result), result.message) == ("failed", "the robot 'breaking' disconnected")


def test_a_task_keeps_its_library_through_a_reload(planner, skills, connect, background, folder, stack):
    stack.callback(skills.reload)
    stack.callback((folder / "library.yaml").write_text, (folder / "library.yaml").read_text())
    arm = connect(Arm(pause_at=3), lockstep=True)
    task = background(planner.run, arm.name, "open the drawer")
    assert arm.paused.wait(60)
    edit(folder / "library.yaml", lambda content: content.update(name="general", skills=content["skills"][::-1]))
    skills.reload()
    arm.resume.set()
    assert told(task.result()) == ("done", ["unlock the drawer", "open the drawer"])
    assert told(planner.run(arm.name, "close the drawer")) == ("done", ["close the drawer"])


def test_options_are_ranked_by_say_times_can(planner):
    texts = ["open the drawer", "open the window", "done"]
    ranked = planner.rank("open the window", texts)
    assert ranked[0].text == "open the window"
    assert 0.5 < ranked[0].say < sum(option.say for option in ranked) <= 1
    assert planner.rank("open the window", texts, steps=["open the window"])[0].text == "done"

    weighed = planner.rank("open the window", dict(zip(texts, (0.5, 0.0, 1.0), strict=True)))
    assert (weighed[-1].text, weighed[-1].say) == ("open the window", pytest.approx(ranked[0].say, abs=1e-4))
    assert [option.score for option in weighed] == [option.say * option.can for option in weighed]

    foreign = planner.rank("The plants look dry.", ["feed the {cat}", "water the plants", "mop\nthe floor"])
    assert foreign[0].text == "water the plants"


@pytest.mark.parametrize(
    ("request_", "options", "cause"),
    [
        ("x" * 1001, ["wave"], "limit is 1000"),
        ("wave", [], "from 1 to 256"),
        ("wave", list(map(str, range(257))), "from 1 to 256"),
        ("wave", ["wave", "wave "], "same text"),
        ("wave", ["x" * 201], "200 characters"),
        ("wave", {"wave": math.nan}, "from 0 to 1"),
    ],
)
def test_a_wrong_ranking_is_refused(planner, request_, options, cause):
    with refused("INVALID_ARGUMENT", cause):
        planner.rank(request_, options)


def test_a_refused_task_leaves_its_id_free(planner, connect):
    arm = Arm(Scene(window="open"))
    with refused("NOT_FOUND", "no robot named"):
        planner.run(arm.name, "open the window", task_id="again")
    with refused("INVALID_ARGUMENT", "empty"):
        planner.run(arm.name, " ", task_id="again")
    connect(arm)
    assert told(planner.run(arm.name, "open the window", task_id="again")) == ("done", [])


def test_the_example_runs(server, root):
    output = subprocess.check_output([sys.executable, root / "examples" / "two_requests.py", server.address], text=True)
    assert re.fullmatch(r"done \['unlock the drawer', .*'open the drawer'\]\ndone \[.*'open the window'\]\n", output)
