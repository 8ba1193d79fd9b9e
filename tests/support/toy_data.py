"""Small datasets and libraries, for the tests of training and of users' own robots."""

import numpy as np
import torch
from affordant.core.features import ACTION, STATE
from affordant.recordings import Recorder
from affordant.skills.editing import add_skills
from affordant.training.learners import start_run
from affordant.training.recorded_values import RecordedValues
from affordant.training.surveying import open_datasets
from affordant.training.training_run import Course
from affordant.training.value_learning import ValueBudget

CAMERA = "observation.images.top"


def trained(dataset, out, on_step=lambda: None, **course):
    small = {"steps": 6, "batch_size": 8, "backbone": "none"}
    with start_run(
        open_datasets(dataset if isinstance(dataset, list) else [dataset]),
        Course(**small | course),
        out,
        "cpu",
        "float32",
    ) as run:
        run.read(lambda: None)
        run.resumed_from = run.prepare()
        run.train(on_step)
    return run


def learned(library, dataset, inputs=(), skill_of=None, targets="td", steps=400, conditions=()):
    values = RecordedValues(library, open_datasets([dataset, *conditions]), inputs, skill_of or {}, len(conditions))
    values.read(torch.device("cpu"), 0, lambda: None)
    return values.learn(targets, ValueBudget.of(steps, steps // 2, steps // 2), 0, lambda: None)


def dot(x, lit=False):
    """A red square at x, from 0 to 1, which turns green when it is lit."""
    picture, left = np.full((32, 32, 3), 220, np.uint8), round(24 * x)
    picture[12:20, left : left + 8] = (20, 200, 20) if lit else (200, 20, 20)
    return picture


def dot_library(folder):
    """One barely trained skill that reads a camera."""
    trained(record_dots(folder / "dots", 8), folder / "policy", family="bc", settings={"vision_stages": 1})
    add_skills(folder / "library", folder / "policy", action_kind="delta")
    return folder / "library"


def record_dots(folder, episodes=60):
    """The action is where the dot is, which only the camera shows. Lighting it works only on the left."""
    random = np.random.default_rng(0)
    with Recorder(folder, 10, {STATE: ["noise"], ACTION: ["aim"]}, {CAMERA: (32, 32)}) as recorder:
        for x in random.uniform(size=episodes):
            for step in range(4):
                recorder.add({STATE: random.normal(size=1), CAMERA: dot(x, step == 3 and x < 0.5)}, np.array([x]))
            recorder.save("light the dot", bool(x < 0.5))
    return folder
