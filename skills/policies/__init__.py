"""Policy families. A new one is a file here and a line in `FAMILIES`."""

from .act import ActConfig, ActPolicy
from .diffusion import DiffusionConfig, DiffusionPolicy
from .policy import Policy, PolicyConfig

FAMILIES: dict[str, tuple[type[PolicyConfig], type[Policy]]] = {
    ActConfig.family: (ActConfig, ActPolicy),
    DiffusionConfig.family: (DiffusionConfig, DiffusionPolicy),
}


def create_policy(config: PolicyConfig) -> Policy:
    return FAMILIES[config.family][1](config)
