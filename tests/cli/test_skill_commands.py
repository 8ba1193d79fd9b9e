"""In this process, as the guide's test already launches these commands."""

import pytest
from affordant.cli.main import app
from affordant.core.errors import AffordantError
from typer.testing import CliRunner


def affordant(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_library_from_start_to_rollback(toy_demos, toy_checkpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "12 skills" in affordant("skills", "list")
    assert "shoulder.pos" in affordant("init", "--dataset", toy_demos)
    affordant("skills", "add", toy_checkpoint, "--text", "[bold]lid up", "--text", "open the lid")
    for command in (["list"], ["show", "Open the lid"], ["check"]):
        shown = affordant("skills", *command)
        assert "[bold]lid up" in shown and "no value function" in shown and "unverified" in shown
    assert "probability  26/30" in affordant(
        "skills", "learn", toy_demos, "--steps=10", f"--failed={toy_demos}=0,2,4,6"
    )
    assert "report.html" in affordant("skills", "show", "open the lid")
    affordant("skills", "remove", "open the lid")
    assert "0 skills" in affordant("skills", "list")
    assert "version 3" in affordant("skills", "rollback")
    assert "3 *" in affordant("skills", "versions")
    assert "probability" in affordant("skills", "list")


def test_a_skill_with_arguments_is_shown_with_its_objects(root):
    shown = affordant(
        "skills", "show", "put the red cube on spot 3", "--library", root / "skills" / "shipped" / "cubes"
    )
    assert "put the {cube} on {spot}" in shown and "red cube, blue cube, orange cube" in shown
    assert "put the red cube on spot 4" in shown  # It undoes that.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["skills", "add", "nowhere", "--text=x"], "the folder nowhere does not exist"),
        (["skills", "add", ".", "--text=x"], "holds no policy"),
        (["skills", "add", ".", "--objects=red"], "NAME=VALUE"),
        (["skills", "rollback"], "has no versions"),
        (["skills", "learn", "data", "--failed=3"], "episode numbers"),
        (["train", "data", "--out=x", "--failed=other=3"], "unknown dataset 'other'"),
        (["train", ".", "--out=x"], "no LeRobot dataset"),
    ],
)
def test_a_mistake_leaves_nothing_behind(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AffordantError, match=cause):
        affordant(*arguments)
    assert not list(tmp_path.iterdir())
