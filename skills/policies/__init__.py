"""Policy families. A new one is a file here and a line in `FAMILIES`."""

from .act import ActConfig, ActPolicy
from .beso import BesoConfig, BesoPolicy
from .cloning import CloningConfig, CloningPolicy
from .diffusion import DiffusionConfig, DiffusionPolicy
from .implicit import ImplicitConfig, ImplicitPolicy
from .policy import Policy, PolicyConfig
from .recurrent import RecurrentConfig, RecurrentPolicy
from .soft_q import SoftQConfig, SoftQPolicy

FAMILIES: dict[str, tuple[type[PolicyConfig], type[Policy]]] = {
    DiffusionConfig.family: (DiffusionConfig, DiffusionPolicy),
    ActConfig.family: (ActConfig, ActPolicy),
    CloningConfig.family: (CloningConfig, CloningPolicy),
    ImplicitConfig.family: (ImplicitConfig, ImplicitPolicy),
    BesoConfig.family: (BesoConfig, BesoPolicy),
    RecurrentConfig.family: (RecurrentConfig, RecurrentPolicy),
    SoftQConfig.family: (SoftQConfig, SoftQPolicy),
}


def create_policy(config: PolicyConfig) -> Policy:
    return FAMILIES[config.family][1](config)
