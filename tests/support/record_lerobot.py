"""Records what LeRobot itself predicts from seeded checkpoints, into tests/skills/lerobot_cases.

Run it in an environment with `lerobot[diffusion]==0.7.1`, and again in one with `lerobot==0.3.3`, which keeps its
statistics in the model's file.
"""

import gzip
import json
import tempfile
from pathlib import Path

import lerobot
import torch
from lerobot.configs.types import FeatureType, PolicyFeature
from lerobot.policies import factory
from safetensors.torch import load_file
from seeded_checkpoints import inputs, write_checkpoint

HAS_PROCESSORS = hasattr(factory, "make_pre_post_processors")
STATE = {"observation.state": PolicyFeature(FeatureType.STATE, (3,))}
ENVIRONMENT = {"observation.environment_state": PolicyFeature(FeatureType.ENV, (2,))}
ACT = {"dim_model": 32, "n_heads": 4, "dim_feedforward": 48, "n_encoder_layers": 2, "n_vae_encoder_layers": 1}
ACT |= {"chunk_size": 6, "n_action_steps": 4}
DIFFUSION = {"down_dims": (16, 32), "diffusion_step_embed_dim": 16, "horizon": 8, "n_action_steps": 4}


def cameras(**sizes):
    return {f"observation.images.{name}": PolicyFeature(FeatureType.VISUAL, (3, *size)) for name, size in sizes.items()}


PAIR = cameras(wrist_left=(96, 128), top=(96, 128))  # Not in alphabetical order.
CASES = {
    "act_two_sizes": ("act", STATE | cameras(wrist=(70, 100), top=(96, 64)), ACT),
    "act_resnet34": ("act", ENVIRONMENT | PAIR | STATE, ACT | {"vision_backbone": "resnet34", "pre_norm": True}),
    "ddim_resized": (
        "diffusion",
        STATE | ENVIRONMENT | PAIR,
        DIFFUSION
        | {"noise_scheduler_type": "DDIM", "num_inference_steps": 10, "resize_shape": (80, 90), "crop_ratio": 0.89},
    ),
    "ddpm_cropped": (
        "diffusion",
        STATE | PAIR,
        DIFFUSION | {"crop_shape": (85, 97), "use_group_norm": True, "use_separate_rgb_encoder_per_camera": False},
    ),
}
OLDER_CASES = {
    "older_act": ("act", STATE | PAIR, ACT),
    "older_ddpm": ("diffusion", STATE | cameras(top=(96, 96)), DIFFUSION | {"num_inference_steps": 10}),
}


def layout(family, features, settings, folder):
    action = {"action": PolicyFeature(FeatureType.ACTION, (2,))}
    options = {"device": "cpu", "pretrained_backbone_weights": None, **settings}
    config = factory.make_policy_config(family, input_features=features, output_features=action, **options)
    factory.get_policy_class(family)(config).save_pretrained(folder)
    if HAS_PROCESSORS:
        shapes = {name: each.shape if len(each.shape) == 1 else (3, 1, 1) for name, each in (features | action).items()}
        statistics = {
            name: {kind: torch.ones(shapes[name]) for kind in ("mean", "std", "min", "max")} for name in shapes
        }
        for processor in factory.make_pre_post_processors(config, dataset_stats=statistics):
            processor.save_pretrained(folder)
    return {
        "files": {path.name: json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))},
        "tensors": {
            path.name: {name: list(tensor.shape) for name, tensor in load_file(path).items()}
            for path in sorted(folder.glob("*.safetensors"))
        },
    }


@torch.no_grad()
def predict(config, folder):
    policy, (observation, noise) = factory.get_policy_class(config["type"]).from_pretrained(folder), inputs(config)
    batch = {name: torch.from_numpy(value) for name, value in observation.items()}
    batch |= {name: value.movedim(-1, -3) / 255 for name, value in batch.items() if value.dtype == torch.uint8}
    if HAS_PROCESSORS:
        before, after = factory.make_pre_post_processors(policy.config, pretrained_path=str(folder))
        batch = before(batch)
        torch.manual_seed(0)
        return after(
            policy.predict_action_chunk(batch, **({} if noise is None else {"noise": torch.from_numpy(noise)}))
        )
    if noise is None:
        return policy.predict_action_chunk(batch)
    # This release takes no noise, and one step at a time. Its first call predicts, and only fills the history.
    for step in range(config["n_obs_steps"]):
        policy._queues["action"].clear()
        torch.manual_seed(0)
        first = policy.select_action({name: value[:, step] for name, value in batch.items()})
    return torch.stack([first, *policy._queues["action"]], dim=1)


for name, (family, features, settings) in (CASES if HAS_PROCESSORS else OLDER_CASES).items():
    with tempfile.TemporaryDirectory() as temporary:
        case = layout(family, features, settings, Path(temporary))
        write_checkpoint(case, Path(temporary))
        case["action"] = predict(case["files"]["config.json"], Path(temporary)).tolist()
    case |= {"lerobot": lerobot.__version__, "takes_noise": HAS_PROCESSORS}
    path = Path(__file__).parents[1] / "skills" / "lerobot_cases" / f"{name}.json.gz"
    path.write_bytes(gzip.compress(json.dumps(case).encode(), mtime=0))
