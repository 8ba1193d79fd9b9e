"""`lerobot-train` as it comes, with its data loaders, paused between its steps."""

import sys

from lerobot.scripts import lerobot_train
from play import SETTINGS, Steps

step_taken, update = Steps(), lerobot_train.update_policy


def update_in_turn(*arguments: object, **settings: object) -> object:
    result = update(*arguments, **settings)
    step_taken()
    return result


if __name__ == "__main__":
    lerobot_train.update_policy = update_in_turn
    options = {
        "dataset.repo_id": "local/benchmark",
        "dataset.root": SETTINGS.dataset,
        "policy.type": SETTINGS.family,
        "policy.device": "cpu",
        "policy.push_to_hub": "false",
        "policy.pretrained_backbone_weights": "null",
        "accelerator.mixed_precision": "bf16" if SETTINGS.precision == "bfloat16" else "no",
        "batch_size": SETTINGS.batch,
        "output_dir": SETTINGS.out,
    }
    sys.argv[1:] = [f"--{name}={value}" for name, value in options.items()]
    lerobot_train.main()
