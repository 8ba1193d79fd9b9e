"""`affordant train`, with the network of a LeRobot checkpoint."""

from dataclasses import asdict
from pathlib import Path

from affordant.cli.process import start_quickly
from affordant.core.documents import read_json
from affordant.recordings import Dataset
from affordant.skills.lerobot.settings import policy_config
from affordant.training import recipes, training_run
from play import SETTINGS, Steps

start_quickly()
config = policy_config(read_json(Path(SETTINGS.checkpoint, "config.json")), SETTINGS.checkpoint)
recipes.policy_config = lambda *_: type(config)(**asdict(config) | SETTINGS.changes)
training_run._SAVE_SECONDS = float("inf")  # Its clock runs on while the peer plays.
course = training_run.Course(
    config.family, batch_size=SETTINGS.batch, learning_rate=1e-4, picture_size=4096, backbone="none"
)
with training_run.TrainingRun(
    [Dataset(SETTINGS.dataset)], course, Path(SETTINGS.out), "cpu", SETTINGS.precision
) as run:
    run.read(lambda: None)
    run.prepare()
    run.train(Steps())
