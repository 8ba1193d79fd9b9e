"""Action Chunking with Transformers (Zhao et al. 2023)."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...core.errors import AffordantError, unknown
from ...core.features import STATE
from ..layers import in_float32, perceptron
from .patches import PatchEncoder
from .policy import Policy, PolicyConfig
from .resnet import ResNet
from .transformer import ACTIVATIONS, Transformer, TransformerConfig


@dataclass(frozen=True, kw_only=True)
class ActConfig(PolicyConfig, TransformerConfig):
    family = "act"

    chunk_size: int = 8
    n_encoder_layers: int = 2
    n_decoder_layers: int = 1
    use_vae: bool = True
    latent_dim: int = 8
    n_vae_encoder_layers: int = 1
    kl_weight: float = 10.0
    encoder_dims: tuple[int, ...] = ()
    """Hidden layers between each feature and its token. The paper and LeRobot have none."""

    @property
    def action_offsets(self) -> range:
        return range(self.chunk_size)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_obs_steps != 1:
            raise AffordantError("ACT sees one observation: n_obs_steps must be 1")
        if self.feedforward_activation not in ACTIVATIONS:
            raise unknown("feedforward_activation", self.feedforward_activation, ACTIVATIONS)


class StyleEncoder(nn.Module):
    """The CVAE's encoder: a Gaussian over the latent style of a demonstrated chunk. Used in training only."""

    positions: Tensor

    def __init__(self, config: ActConfig) -> None:
        super().__init__()
        size = config.dim_model
        self.summary = nn.Embedding(1, size)
        self.embed_state = nn.Linear(config.inputs[STATE], size) if STATE in config.inputs else None
        self.embed_action = nn.Linear(config.action_size, size)
        self.transformer = Transformer(config, config.n_vae_encoder_layers)
        self.head = nn.Linear(size, 2 * config.latent_dim)
        length = 1 + (STATE in config.inputs) + config.chunk_size
        angles = torch.arange(length)[:, None] * 1e4 ** (-torch.arange(0, size, 2) / size)
        self.register_buffer("positions", torch.stack([angles.sin(), angles.cos()], dim=-1).reshape(1, length, size))

    def forward(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> tuple[Tensor, ...]:
        """The mean and log-variance."""
        lead = [self.summary.weight.expand(len(actions), 1, -1)]
        if self.embed_state is not None:
            lead.append(self.embed_state(observation[STATE]))
        tokens = torch.cat([*lead, self.embed_action(actions)], dim=1)
        encoded = self.transformer(tokens, self.positions, nn.functional.pad(padding, (len(lead), 0))[:, None, None])
        return in_float32(self.head, encoded[:, 0]).chunk(2, dim=-1)


class ActPolicy(Policy):
    config: ActConfig

    def __init__(self, config: ActConfig) -> None:
        super().__init__(config)
        size = config.dim_model
        self.style = StyleEncoder(config) if config.use_vae else None
        self.embed_latent = nn.Linear(config.latent_dim, size)
        self.embed_inputs = nn.ModuleList(
            perceptron([each, *config.encoder_dims, size]) for each in config.inputs.values()
        )
        self.positions = nn.Embedding(1 + len(config.inputs), size)
        backbone = ResNet(config.vision_backbone, stages=config.vision_stages) if config.cameras else None
        self.patches = PatchEncoder(backbone, size) if backbone else None
        self.encoder = Transformer(config, config.n_encoder_layers)
        self.queries = nn.Embedding(config.chunk_size, size)
        self.decoder = Transformer(config, config.n_decoder_layers, decoder=True)
        self.head = nn.Linear(size, config.action_size)

    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """L1 reconstruction, plus `kl_weight` × KL(style ‖ N(0, I))."""
        latent, divergence = None, 0.0
        if self.style is not None:
            mean, log_variance = self.style(observation, actions, padding)
            latent = mean + (log_variance / 2).exp() * torch.randn_like(mean)
            divergence = (mean.square() + log_variance.exp() - log_variance - 1).sum(-1).mean() / 2
        error = (self._decode(observation, latent) - actions).abs()
        return error[~padding].mean() + self.config.kl_weight * divergence

    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """Deterministic: the latent is the prior's mean."""
        return self._decode(observation, None)

    def _decode(self, observation: Mapping[str, Tensor], latent: Tensor | None) -> Tensor:
        tokens = list(
            map(in_float32, self.embed_inputs, (observation[name] for name in self.config.inputs), strict=True)
        )
        seen = [self.patches(observation[name][:, 0]) for name, *_ in self.config.cameras if self.patches]
        tokens += [cells for cells, _ in seen]
        batch, positions = len(tokens[0]), torch.cat([self.positions.weight, *(places for _, places in seen)])
        if latent is None:
            latent = tokens[0].new_zeros(batch, self.config.latent_dim)
        memory = self.encoder(torch.cat([self.embed_latent(latent)[:, None], *tokens], dim=1), positions)
        blank = memory.new_zeros(batch, *self.queries.weight.shape)
        return in_float32(self.head, self.decoder(blank, self.queries.weight, memory=(memory + positions, memory)))
