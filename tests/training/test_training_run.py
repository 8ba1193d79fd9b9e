import json
import subprocess
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.core.features import STATE, TASK
from affordant.skills import load_policy
from affordant.skills.weights import weights_hash
from affordant.training.pretrained import backbones
from toy_data import CAMERA, dot, record_dots, trained

TINY = {"mlp_width": 32, "mlp_blocks": 1}


@pytest.fixture(scope="module")
def dots(tmp_path_factory):
    return record_dots(tmp_path_factory.mktemp("dots"), 30)


def test_one_policy_does_what_each_text_says(toy_checkpoint):
    policy, start = load_policy(toy_checkpoint), {STATE: np.array([[[0, 0, 0, 0]] * 2, [[0, 0, 1, 0]] * 2])}
    noise = np.zeros((2, policy.config.horizon, 2))
    to_handle, to_button = policy.predict(start | {TASK: ["Open the lid", "press the button"]}, noise)[:, 3, 0]
    assert to_handle > 10 and to_button < -5
    # With the very same state and noise, only the text differs.
    same = {STATE: np.array([[[0, 0, 1, 0]] * 2] * 2), TASK: ["open the lid", "press the button"]}
    assert np.abs(np.subtract(*policy.predict(same, noise))).max() > 5
    with pytest.raises(AffordantError, match="unknown task for this policy"):
        policy.predict(start | {TASK: "juggle"})


def test_a_run_leaves_its_losses_and_their_plot(toy_checkpoint):
    history = np.array(json.loads((toy_checkpoint / "training.json").read_text())["history"])
    assert (history[-1, 1:] < 0.5 * history[0, 1:]).all()
    assert "validation" in (toy_checkpoint / "loss.svg").read_text()
    assert not (toy_checkpoint / "resume.safetensors").exists()


def test_a_resumed_run_ends_as_one_that_never_stopped(toy_demos, tmp_path, monkeypatch):
    steps = count()

    def interrupt():
        if next(steps) == 1:
            raise KeyboardInterrupt

    course = {"steps": 4, "settings": TINY}
    with pytest.raises(KeyboardInterrupt), monkeypatch.context() as patch:
        patch.setattr("affordant.training.training_run._SAVE_SECONDS", 0)
        trained(toy_demos, tmp_path / "stopped", interrupt, **course)
    with pytest.raises(AffordantError, match="other settings or recordings"):
        trained(toy_demos, tmp_path / "stopped", **course, seed=1)
    runs = [
        trained(toy_demos, tmp_path / name, **course, seed=int(name == "other"))
        for name in ("stopped", "whole", "other", "whole")
    ]
    assert [run.resumed_from for run in runs] == [2, 0, 0, 4]
    assert (len(runs[0].training.tasks), sorted(runs[0].held_out.tasks)) == (
        54,
        ["open the lid"] * 3 + ["press the button"] * 3,
    )
    stopped, whole, other = (weights_hash(load_policy(tmp_path / name)) for name in ("stopped", "whole", "other"))
    assert stopped == whole != other


@pytest.mark.parametrize("family", ["act", "diffusion"])
def test_a_camera_alone_is_enough(dots, tmp_path, family):
    own = {"act": {"use_vae": False, "dim_model": 32}, "diffusion": TINY | {"n_obs_steps": 1, "crop_shape": None}}
    settings = {"vision_stages": 1, **own[family]}
    course = {"steps": 200, "learning_rate": 3e-3, "picture_size": 16, "with_failures": True, "backbone": None}
    trained(dots, tmp_path, family=family, inputs=[CAMERA], settings=settings, **course)
    policy = load_policy(tmp_path)
    left, right = policy.predict({CAMERA: np.stack([dot(0.15), dot(0.85)])}).mean((1, 2))
    assert left < 0.35 and right > 0.65
    assert not torch.equal(backbones(policy)[0].stem[1].running_var, torch.ones(64))  # It began as ImageNet's.


def test_failures_are_not_copied_unless_asked(dots, tmp_path):
    run = trained(dots, tmp_path, inputs=[STATE], steps=1, settings=TINY)
    assert 8 < len(run.training.tasks) < 20
    assert run.policy.normalizers.of("action").undo(torch.ones(1)) < 0.5


def test_several_processes_share_the_work(toy_demos, tmp_path):
    folder = Path(sys.executable).parent
    launch = [folder / "torchrun", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2", "--no-python"]
    options = [
        "--steps=2",
        "--batch-size=8",
        "--device=cpu",
        "--precision=float32",
        "--set=mlp_width=32",
        "--set=mlp_blocks=1",
    ]
    command = [*launch, folder / "affordant", "train", toy_demos, f"--out={tmp_path / 'two'}", *options]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert (finished.returncode, finished.stderr.count("Wrote")) == (0, 1), finished.stderr
    trained(toy_demos, tmp_path / "one", steps=2, settings=TINY)
    # The first process draws what a lone one does, so any difference comes from the second's gradients.
    one, two = (load_policy(tmp_path / name).denoiser.head.weight for name in ("one", "two"))
    assert 1e-5 < (one - two).abs().max() < 0.02


@pytest.mark.parametrize(
    ("course", "cause"),
    [
        ({"family": "vla"}, "unknown policy family"),
        ({"inputs": ["observation.images.side"]}, "unknown input"),
        ({"tasks": ["juggle"]}, "unknown task"),
        ({"settings": {"horizn": 8}}, "horizon"),
        ({"settings": {"horizon": "long"}}, "horizon: Input should be"),
        ({"settings": {"n_action_steps": 999}}, "n_action_steps must be"),
        ({"family": "act", "settings": {"n_heads": 7}}, "a multiple of n_heads"),
    ],
)
def test_a_wrong_course_names_the_cause(toy_demos, tmp_path, course, cause):
    with pytest.raises(AffordantError, match=cause):
        trained(toy_demos, tmp_path, **course)


def test_other_files_are_never_written_over(toy_demos, tmp_path):
    (tmp_path / "model.safetensors").write_text("mine")
    with pytest.raises(AffordantError, match="something other than a training run"):
        trained(toy_demos, tmp_path)
