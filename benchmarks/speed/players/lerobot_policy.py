"""LeRobot's policy at its default size, between its own processors. The first to start writes the random checkpoint."""

from pathlib import Path

import torch
from lerobot.configs.types import FeatureType, PolicyFeature
from lerobot.policies import factory
from play import SETTINGS, play
from scenes import CAMERA, JOINTS, STATE, fixed_draws, loss_and_slope, scene

FAMILY, FOLDER = SETTINGS.family, SETTINGS.folder


def write_checkpoint() -> None:
    inputs = {
        STATE: PolicyFeature(FeatureType.STATE, (JOINTS,)),
        CAMERA: PolicyFeature(FeatureType.VISUAL, (3, *SETTINGS.size)),
    }
    outputs = {"action": PolicyFeature(FeatureType.ACTION, (JOINTS,))}
    own = {"dropout": 0.0} if FAMILY == "act" else {"noise_scheduler_type": "DDIM", "num_inference_steps": 10}
    config = factory.make_policy_config(
        FAMILY, input_features=inputs, output_features=outputs, device="cpu", pretrained_backbone_weights=None, **own
    )
    torch.manual_seed(0)
    factory.get_policy_class(FAMILY)(config).save_pretrained(FOLDER)
    values = {"mean": 0.4, "std": 0.5, "min": -1.0, "max": 1.0}
    shapes = {STATE: (JOINTS,), "action": (JOINTS,), CAMERA: (3, 1, 1)}
    statistics = {name: {kind: torch.full(shapes[name], values[kind]) for kind in values} for name in shapes}
    for processor in factory.make_pre_post_processors(config, dataset_stats=statistics):
        processor.save_pretrained(FOLDER)


if not Path(FOLDER).exists():
    write_checkpoint()
policy = factory.get_policy_class(FAMILY).from_pretrained(FOLDER)
before, after = factory.make_pre_post_processors(policy.config, pretrained_path=FOLDER)
SCENES = [scene(FAMILY, SETTINGS.size, seed) for seed in range(16)]


def tensors(observation: dict) -> dict:
    pictures = torch.from_numpy(observation[CAMERA]).movedim(-1, -3).contiguous() / 255
    return {STATE: torch.from_numpy(observation[STATE]), CAMERA: pictures}


def answer(question: int | str) -> object:
    if question == "loss":
        observation, actions = scene(FAMILY, SETTINGS.size, batch=2)
        shown = {"action": torch.from_numpy(actions), "action_is_pad": torch.zeros(actions.shape[:2], dtype=torch.bool)}
        with fixed_draws():
            return loss_and_slope(policy.train(FAMILY == "act")(before(tensors(observation) | shown))[0], policy)
    observation, noise = SCENES[question]
    given = {} if FAMILY == "act" else {"noise": torch.from_numpy(noise)}
    with torch.inference_mode(), torch.autocast("cpu", enabled=SETTINGS.precision == "bfloat16"):
        return after(policy.predict_action_chunk(before(tensors(observation)), **given).float())


play(answer)
