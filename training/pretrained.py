"""ImageNet weights for the ResNets that policies and value functions see with."""

import torch
from torch import nn

from ..core.hub import local_folder
from ..skills.lerobot.weight_names import backbone_renamed
from ..skills.policies.resnet import ResNet
from ..skills.weights import assign_weights, read_tensors

COLOUR_MEAN, COLOUR_SPREAD = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])
"""What those weights expect of a picture from 0 to 1."""


def default_backbone(name: str = "resnet18") -> str:
    return f"timm/{name}.a1_in1k"


def load_backbones(network: nn.Module, source: str) -> None:
    """Into each ResNet of `network`, from a Hub id or folder whose `model.safetensors` has torchvision's names."""
    for backbone in backbones(network):
        path = local_folder(source, "model", ["model.safetensors"], latest=False) / "model.safetensors"
        weights, unused = backbone_renamed(read_tensors(path)), [f"stages.{n}." for n in range(len(backbone.stages), 4)]
        assign_weights(
            backbone, {key: weights[key] for key in weights if not key.startswith(("backbone.fc", *unused))}, path
        )


def backbones(network: nn.Module) -> list[ResNet]:
    return [module for module in network.modules() if isinstance(module, ResNet)]
