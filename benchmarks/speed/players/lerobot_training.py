"""`lerobot-train` with its data loaders, paused between its steps."""

import os
import sys


def main() -> None:
    """A data loader imports this file again, and must not play."""
    from lerobot.scripts import lerobot_train
    from play import SETTINGS, Steps

    step_taken, update = Steps(), lerobot_train.update_policy

    def update_in_turn(*arguments: object, **settings: object) -> object:
        result = update(*arguments, **settings)
        step_taken()
        return result

    options = {
        "dataset.repo_id": "local/benchmark",
        "dataset.root": SETTINGS.dataset,
        "policy.type": SETTINGS.family,
        "policy.device": "cpu",
        "policy.push_to_hub": "false",
        "policy.pretrained_backbone_weights": "null",
        "batch_size": SETTINGS.batch,
        "num_workers": min(os.cpu_count() // 2, 4),
        "output_dir": SETTINGS.out,
        "trackio.enable": "false",
    } | ({"accelerator.mixed_precision": "bf16"} if SETTINGS.precision == "bfloat16" else {})
    lerobot_train.update_policy, sys.argv[1:] = update_in_turn, [f"--{name}={value}" for name, value in options.items()]
    lerobot_train.main()


if __name__ == "__main__":
    main()
