import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.core.features import ENVIRONMENT, STATE
from affordant.skills.checkup import check_library
from affordant.skills.editing import add_skills, remove_skill
from affordant.skills.library import SHIPPED, Library, read_manifest
from affordant.skills.skill import Query
from affordant.skills.versions import History, changing
from affordant.training.starter import start_library
from affordant.worlds.registry import load_world
from rigs import edit
from seeded_checkpoints import inputs, read_case, write_checkpoint


def roll_back(folder, version=None):
    with changing(folder) as history:
        return history.roll_back(version).number


def names(folder):
    return [entry.name for entry in read_manifest(folder).skills]


@pytest.mark.parametrize("family", ["act", "diffusion"])
def test_a_lerobot_checkpoint_becomes_a_skill_that_predicts_as_lerobot_does(outside_data, tmp_path, family):
    add_skills(tmp_path, outside_data / "lerobot" / family, ["wave"])
    policy, expected = Library.load(tmp_path).skills[0].policy, np.load(outside_data / "lerobot" / f"{family}.npz")
    predicted = policy.predict({name: expected[name] for name in (STATE, ENVIRONMENT)}, expected.get("noise"))
    np.testing.assert_allclose(predicted, expected["action"], atol=1e-4)


def test_a_hub_id_with_cameras(tmp_path, monkeypatch):
    """From a Hub cache of our own, as no test may depend on someone else's repository."""
    repository, case = tmp_path / "hub" / "models--someone--policy", read_case("older_act")
    (snapshot := repository / "snapshots" / ("a" * 40)).mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("a" * 40)
    write_checkpoint(case, snapshot)
    (snapshot / "train_config.json").write_text(json.dumps({"env": {"fps": 50}}))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    add_skills(tmp_path / "library", "someone/policy", ["wave"])
    with pytest.raises(AffordantError, match="the Hub did not give it"):
        add_skills(tmp_path / "library", "someone/else", ["nod"])

    library, (observation, _) = Library.load(tmp_path / "library"), inputs(case["files"]["config.json"])
    assert (library.manifest.rate, library.skills[0].step_limit) == (50, 1000) and library.manifest.cameras
    (thought,) = library.think([Query(library.skills[0], [{name: value[0] for name, value in observation.items()}])])
    np.testing.assert_allclose(thought.chunk, case["action"][0], atol=1e-4)


def test_limits_come_from_the_recordings_and_an_edit_is_never_widened(toy_library, toy_checkpoint, tmp_path):
    shoulder = read_manifest(toy_library).actions["shoulder.pos"]
    assert (shoulder.kind, shoulder.measured_by) == ("absolute", "shoulder.pos")
    assert -35 < shoulder.low < -20 and 40 < shoulder.high < 55 and 8 < shoulder.jump < 30

    wider = shutil.copytree(toy_checkpoint, tmp_path / "wider")
    for high, expected in ((70, 70), (90, 45)):
        edit(wider / "robot.yaml", lambda content: content["reaches"][0].update(high=high))  # noqa: B023
        add_skills(toy_library, wider, ["open the lid"], replace=True)
        assert read_manifest(toy_library).actions["shoulder.pos"].high == expected
        edit(toy_library / "library.yaml", lambda content: content["actions"]["shoulder.pos"].update(high=45))


def test_arguments_expand_over_objects_and_share_the_policy(toy_checkpoint, tmp_path):
    add_skills(tmp_path, toy_checkpoint, ["{verb} the lid"], objects={"verb": ["open"]})
    assert Library.load(tmp_path).names == ["open the lid"]
    with pytest.raises(AffordantError, match="different tasks to its policy"):
        add_skills(tmp_path / "other", toy_checkpoint, ["open the lid", "press the button"])
    with pytest.raises(AffordantError, match="'press the lid'"):
        add_skills(tmp_path, toy_checkpoint, ["{verb} the lid"], objects={"verb": ["press"]}, replace=True)
    with pytest.raises(AffordantError, match="'press the lid'"):  # The earlier skill would get that object too.
        add_skills(tmp_path, toy_checkpoint, ["{verb} it", "{verb} the button"], objects={"verb": ["press"]})


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["Open the lid"], {}, "--replace"),
        (["open the lid", "press the button"], {"replace": True}, "used 2 times"),
        (["juggle"], {}, "unknown task for its policy"),
        (["shut it", "open the lid"], {}, "used 2 times"),
        (["open the {thing}"], {}, "no objects are given"),
        (["two\nlines"], {}, "texts.0"),
        (["open the lid"], {"replace": True, "rate": 30}, "recorded at 20 Hz"),
        (["open the lid"], {"replace": True, "action_kind": "delta"}, "absolute, not delta"),
    ],
)
def test_a_refused_skill_changes_nothing(toy_library, toy_checkpoint, texts, options, cause):
    before = sorted(toy_library.rglob("*")), (toy_library / "library.yaml").read_text()
    with pytest.raises(AffordantError, match=cause):
        add_skills(toy_library, toy_checkpoint, texts, **options)
    assert (sorted(toy_library.rglob("*")), (toy_library / "library.yaml").read_text()) == before


def test_folders_that_are_not_ours_to_change(toy_checkpoint, toy_library, tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "copy")
    for attempt, cause in [
        (lambda: add_skills(tmp_path, toy_checkpoint), "holds other files"),
        (lambda: add_skills(copy, toy_checkpoint), "does not fit"),
        (lambda: remove_skill(SHIPPED, "open the drawer"), "part of the package"),
        (lambda: start_library(toy_library, None, None), "a library already"),
    ]:
        with pytest.raises(AffordantError, match=cause):
            attempt()


def test_rollback_walks_back_and_loses_nothing(toy_library):
    whole, path = Library.load(toy_library).hash, toy_library / "library.yaml"
    remove_skill(toy_library, "Open the lid")
    path.write_text(edited := path.read_text() + "# A note of mine.\n")
    remove_skill(toy_library, "press the button")
    with pytest.raises(AffordantError, match="no skills yet"):
        Library.load(toy_library)
    assert (roll_back(toy_library), path.read_text()) == (3, edited)
    assert [roll_back(toy_library) for _ in range(2)] == [2, 1]
    assert Library.load(toy_library).hash == whole
    with pytest.raises(AffordantError, match="no earlier version"):
        roll_back(toy_library)
    assert (roll_back(toy_library, History(toy_library).versions[2].hash), names(toy_library)) == (
        2,
        ["press the button"],
    )
    path.write_text("format: [")
    assert roll_back(toy_library, "1") == 1
    assert History(toy_library).versions[5].manifest == "format: ["


def test_damage_to_a_version_is_found_and_can_be_mended(toy_library, toy_checkpoint):
    assert check_library(toy_library, "cpu")[0] == []
    remove_skill(toy_library, "open the lid")
    (weights := next(toy_library.glob("policies/*/model.safetensors"))).chmod(0o644)
    weights.write_bytes(weights.read_bytes()[:-1] + b"\x01")
    assert "has been changed" in check_library(toy_library, "cpu")[0][0]
    with pytest.raises(AffordantError, match="version 1 cannot be restored"):
        roll_back(toy_library)
    add_skills(toy_library, toy_checkpoint, ["open the lid"])
    assert check_library(toy_library, "cpu")[0] == []
    (record := next(toy_library.glob("versions/0001*"))).chmod(0o644)
    record.write_text(record.read_text().replace("step_limit", "step_limiT"))
    assert "no longer has the hash" in check_library(toy_library, "cpu")[0][0]


def test_a_kill_at_any_write_leaves_the_earlier_library(toy_library, toy_checkpoint, tmp_path):
    other = shutil.copytree(toy_checkpoint, tmp_path / "other")
    edit(other / "policy.yaml", lambda content: content.update(n_action_steps=2))
    code = """
import itertools, os, pathlib, sys, torch
from affordant.skills.editing import add_skills
from affordant.skills.library import Library
torch.set_num_threads(1)
folder, replace = pathlib.Path(sys.argv[1]), pathlib.Path.replace
for writes in itertools.count():
    if not os.fork():
        left = iter(range(writes))
        pathlib.Path.replace = lambda *paths: os.kill(os.getpid(), 9) if next(left, None) is None else replace(*paths)
        add_skills(folder, sys.argv[2], replace=True)
        os._exit(0)
    status = os.wait()[1]
    print(status, Library.load(folder).hash, flush=True)
    if status != 9:
        break"""
    before = Library.load(toy_library).hash
    printed = subprocess.run(
        [sys.executable, "-c", code, toy_library, other], capture_output=True, text=True, timeout=200
    )
    *killed, last = printed.stdout.splitlines()
    assert len(killed) >= 4 and set(killed) == {f"9 {before}"}
    assert last.startswith("0 ") and before not in last
    assert check_library(toy_library, "cpu")[0] == []
    assert (roll_back(toy_library), Library.load(toy_library).hash) == (1, before)


def test_a_new_library_has_a_prompt_and_a_suite_that_fit_it(toy_demos, toy_checkpoint, tmp_path):
    from affordant.evaluation.cases import read_cases, shipped_suite
    from affordant.planner.prompt_file import load_prompt

    start_library(tmp_path, str(toy_demos), None)
    assert read_manifest(tmp_path).rate == 20 and read_manifest(tmp_path).actions
    add_skills(tmp_path, toy_checkpoint)
    world = load_world(str(tmp_path))
    assert world.prompt == str(tmp_path / "prompt.yaml") and load_prompt(world.prompt) == load_prompt("general")
    assert [case.plan for case in read_cases([shipped_suite(world)], world)] == [(0,), (1,), None, None]
