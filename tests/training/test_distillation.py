from dataclasses import replace

import numpy as np
import pytest
import torch
from affordant.cli.main import app
from affordant.core.errors import AffordantError
from affordant.core.features import STATE
from affordant.core.fitting import Schedule, fit
from affordant.recordings import Dataset
from affordant.skills import load_policy
from affordant.skills.library import SHIPPED
from affordant.skills.policies import DiffusionConfig, create_policy
from affordant.training.distillation import Distillation
from typer.testing import CliRunner

FORK = DiffusionConfig(inputs={STATE: 1}, action_size=1, n_obs_steps=1, horizon=1, n_action_steps=1, denoiser="mlp")


@pytest.mark.parametrize(("prediction", "steps"), [("sample", 1), ("epsilon", 2)])
def test_a_student_still_takes_one_way_or_the_other(prediction, steps):
    """Demonstrations pass an obstacle at -0.8 or at 0.8."""
    torch.manual_seed(0)
    teacher = create_policy(
        replace(FORK, mlp_width=48, mlp_blocks=2, prediction_type=prediction, num_inference_steps=10)
    )
    seen, unpadded = {STATE: torch.zeros(128, 1, 1)}, torch.zeros(128, 1, dtype=torch.bool)
    fit(teacher, lambda sides: teacher(seen, 1.6 * sides[:, None, None] - 0.8, unpadded), 2, Schedule(400, 128, 5e-3))
    lessons = Distillation(teacher, steps)

    def clear():
        return (np.abs(np.abs(lessons.student.predict({STATE: np.zeros((500, 1))})) - 0.8) < 0.15).mean()

    untaught = clear()
    fit(lessons, lambda _: lessons(seen, torch.zeros(128, 1, 1), unpadded), 1, Schedule(150, learning_rate=5e-3))
    assert clear() > 0.85 > untaught
    assert 0.35 < (lessons.student.predict({STATE: np.zeros((500, 1))}) > 0).mean() < 0.65


def distil(*arguments):
    return CliRunner().invoke(app, ["distil", *map(str, arguments), "--device", "cpu"], catch_exceptions=False)


def test_the_command_writes_a_policy_that_follows_its_teacher(toy_checkpoint, toy_demos, tmp_path):
    distil(toy_checkpoint, toy_demos, "--out", tmp_path, "--steps", 60, "--batch-size", 64)
    teacher, student, episode = load_policy(toy_checkpoint), load_policy(tmp_path), next(iter(Dataset(toy_demos)))
    assert student.schedule.steps == [90]
    assert (tmp_path / "robot.yaml").read_text() == (toy_checkpoint / "robot.yaml").read_text()
    seen = {name: np.stack([values[:-1], values[1:]], 1) for name, values in episode.vectors.items()} | {
        "task": episode.task
    }
    noise = np.random.default_rng(0).standard_normal(
        (len(seen[STATE]), teacher.config.horizon, teacher.config.action_size)
    )
    taught = teacher.predict(seen, noise)
    assert np.abs(student.predict(seen, noise) - taught).mean() < 0.1 * taught.std()


@pytest.mark.parametrize(
    ("policy", "options", "cause"),
    [
        ("cube", [], "only a diffusion policy"),
        ("fixtures", ["--sampling-steps", 4], "fewer steps"),
        ("fixtures", [], "of size 5"),
    ],
)
def test_what_cannot_be_distilled_is_refused(toy_demos, tmp_path, policy, options, cause):
    with pytest.raises(AffordantError, match=cause):
        distil(SHIPPED / "policies" / policy, toy_demos, "--out", tmp_path / "out", *options)
    assert not (tmp_path / "out").exists()
