"""LeRobot's names for weights, and ours."""

import re

from torch import Tensor

from ..policies import PolicyConfig

_RESNET_BLOCKS = tuple(
    (rf"(stages\.\d+\.\d+)\.{theirs}", rf"\1.{ours}")
    for theirs, ours in {
        "conv1": "first.0",
        "bn1": "first.1",
        "conv2": "second.0",
        "bn2": "second.1",
        "downsample": "shortcut",
    }.items()
)
# Applied in order.
_RENAMES = {
    "act": (
        (r"^model\.", ""),
        (r"^vae_encoder\.", "style.transformer."),
        (r"^vae_encoder_cls_embed", "style.summary"),
        (r"^vae_encoder_robot_state_input_proj", "style.embed_state"),
        (r"^vae_encoder_action_input_proj", "style.embed_action"),
        (r"^vae_encoder_latent_output_proj", "style.head"),
        (r"^vae_encoder_pos_enc", "style.positions"),
        (r"^encoder_latent_input_proj", "embed_latent"),
        (r"^encoder_robot_state_input_proj", "embed_inputs.0.0"),
        (r"^encoder_env_state_input_proj", "embed_inputs.{last_input}.0"),
        (r"^encoder_1d_feature_pos_embed", "positions"),
        (r"^decoder_pos_embed", "queries"),
        (r"^action_head", "head"),
        (r"^backbone\.conv1", "patches.backbone.stem.0"),
        (r"^backbone\.bn1", "patches.backbone.stem.1"),
        *((rf"^backbone\.layer{stage + 1}", f"patches.backbone.stages.{stage}") for stage in range(4)),
        *_RESNET_BLOCKS,
        (r"^encoder_img_feat_input_proj", "patches.project"),
        (r"self_attn", "self_attention"),
        (r"multihead_attn", "cross_attention"),
        (r"linear1", "feed_forward.0"),
        (r"linear2", "feed_forward.3"),
        (r"norm1", "norms.0"),
        (r"norm2", "norms.1"),
        (r"norm3", "norms.2"),
    ),
    "diffusion": (
        (r"^diffusion\.", ""),
        (r"^unet", "denoiser"),
        (r"^rgb_encoder\.(?=\D)", "rgb_encoder.0."),
        (r"^rgb_encoder", "keypoints"),
        (r"backbone\.([01])\.", r"backbone.stem.\1."),
        *((rf"backbone\.{stage + 4}", f"backbone.stages.{stage}") for stage in range(4)),
        *_RESNET_BLOCKS,
        (r"pool\.nets", "heatmaps"),
        (r"pool\.pos_grid", "grid"),
        (r"diffusion_step_encoder\.1", "embed_step.0"),
        (r"diffusion_step_encoder\.3", "embed_step.2"),
        (r"down_modules\.(\d+)\.2", r"shrink.\1"),
        (r"up_modules\.(\d+)\.2", r"grow.\1"),
        (r"(down|up)_modules\.(\d+)", r"\1.\2.blocks"),
        (r"mid_modules", "middle.blocks"),
        (r"final_conv", "head"),
        (r"\.block\.", "."),
        (r"conv1", "first"),
        (r"conv2", "second"),
        (r"cond_encoder\.1", "film"),
        (r"residual_conv", "shortcut"),
    ),
}


def backbone_renamed(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """A ResNet's, from the names of torchvision and timm. LeRobot's ACT has those under `backbone`."""
    ours = _apply({f"backbone.{name}": tensor for name, tensor in weights.items()}, "act", 0)
    return {name.removeprefix("patches.backbone."): tensor for name, tensor in ours.items()}


def renamed(weights: dict[str, Tensor], config: PolicyConfig) -> dict[str, Tensor]:
    return _apply(weights, config.family, len(config.inputs) - 1)


def _apply(weights: dict[str, Tensor], family: str, last_input: int) -> dict[str, Tensor]:
    ours = {}
    for name, tensor in weights.items():
        if not name.endswith(".num_batches_tracked"):  # Only training counts batches.
            for pattern, replacement in _RENAMES[family]:
                name = re.sub(pattern, replacement.format(last_input=last_input), name)
            ours[name] = tensor
    return ours
