"""ACT's transformer. As in DETR, positions are added to queries and keys in every layer, and never to values."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor, nn

ACTIVATIONS = {"relu": nn.ReLU, "gelu": nn.GELU}


@dataclass(frozen=True, kw_only=True)
class TransformerConfig:
    dim_model: int = 64
    n_heads: int = 4
    dim_feedforward: int = 256
    feedforward_activation: str = "relu"
    pre_norm: bool = False
    dropout: float = 0.0


class Layer(nn.Module):
    """Self-attention, then attention to a memory if it is a decoder's, then a feed-forward network."""

    def __init__(self, config: TransformerConfig, decoder: bool) -> None:
        super().__init__()
        size = config.dim_model

        def attention() -> nn.MultiheadAttention:
            return nn.MultiheadAttention(size, config.n_heads, config.dropout, batch_first=True)

        self.self_attention = attention()
        self.cross_attention = attention() if decoder else None
        self.feed_forward = nn.Sequential(
            nn.Linear(size, config.dim_feedforward),
            ACTIVATIONS[config.feedforward_activation](),
            nn.Dropout(config.dropout),
            nn.Linear(config.dim_feedforward, size),
        )
        self.norms = nn.ModuleList(nn.LayerNorm(size) for _ in range(2 + decoder))
        self.dropout = nn.Dropout(config.dropout)
        self.pre_norm = config.pre_norm

    def forward(
        self, tokens: Tensor, positions: Tensor, padding: Tensor | None, memory: tuple[Tensor, Tensor] | None
    ) -> Tensor:
        # Asking for the weights avoids the fused kernel, whose backward pass on a CPU is several times slower.
        plain = self.training and tokens.is_cpu

        def attend_to_self(values: Tensor) -> Tensor:
            placed = values + positions
            return self.self_attention(placed, placed, values, key_padding_mask=padding, need_weights=plain)[0]

        tokens = self._residual(tokens, attend_to_self, self.norms[0])
        if (attend := self.cross_attention) is not None and memory is not None:
            tokens = self._residual(
                tokens, lambda x: attend(x + positions, *memory, need_weights=plain)[0], self.norms[1]
            )
        return self._residual(tokens, self.feed_forward, self.norms[-1])

    def _residual(self, tokens: Tensor, branch: Callable[[Tensor], Tensor], norm: nn.Module) -> Tensor:
        if self.pre_norm:
            return tokens + self.dropout(branch(norm(tokens)))
        return norm(tokens + self.dropout(branch(tokens)))


class Transformer(nn.Module):
    def __init__(self, config: TransformerConfig, depth: int, decoder: bool = False) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(config, decoder) for _ in range(depth))
        self.norm = nn.LayerNorm(config.dim_model) if decoder or config.pre_norm else nn.Identity()

    def forward(
        self,
        tokens: Tensor,
        positions: Tensor,
        padding: Tensor | None = None,
        memory: tuple[Tensor, Tensor] | None = None,
    ) -> Tensor:
        """`tokens` is (batch, length, size). A decoder's `memory` is the keys and values to attend to."""
        for layer in self.layers:
            tokens = layer(tokens, positions, padding, memory)
        return self.norm(tokens)
