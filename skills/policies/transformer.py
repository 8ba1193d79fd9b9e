"""A transformer. As in DETR, positions are added to queries and keys in every layer, and never to values."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from ...core.errors import AffordantError
from ..layers import Dropout, Linear, linear

ACTIVATIONS = {"relu": nn.ReLU, "gelu": nn.GELU}


@dataclass(frozen=True, kw_only=True)
class TransformerConfig:
    dim_model: int = 64
    n_heads: int = 4
    dim_feedforward: int = 256
    feedforward_activation: str = "relu"
    pre_norm: bool = False
    dropout: float = 0.0


class Attention(nn.Module):
    """As `nn.MultiheadAttention`, and with its weights' names, but made of layers that can be replaced."""

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        size, self._heads, self._dropout = config.dim_model, config.n_heads, Dropout(config.dropout)
        if size % self._heads:
            raise AffordantError("dim_model must be a multiple of n_heads")
        self.in_proj_weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(3 * size, size)))
        self.in_proj_bias = nn.Parameter(torch.zeros(3 * size))
        self.out_proj = Linear(size, size)
        nn.init.zeros_(self.out_proj.bias)
        self.projections: Iterable[Callable[[Tensor], Tensor]] | None = None
        """For queries, keys and values, in place of the thirds of `in_proj_weight`."""

    def thirds(self) -> list[tuple[Tensor, Tensor]]:
        return list(zip(self.in_proj_weight.chunk(3), self.in_proj_bias.chunk(3), strict=True))

    def forward(self, queries: Tensor, keys: Tensor, values: Tensor, hidden: Tensor | None = None) -> Tensor:
        projections = self.projections or [partial(linear, weight=weight, bias=bias) for weight, bias in self.thirds()]
        queries, keys, values = (
            project(part).unflatten(2, (self._heads, -1)).transpose(1, 2)
            for project, part in zip(projections, (queries, keys, values), strict=True)
        )
        if self.training and queries.is_cpu:  # The fused kernel's backward pass is several times slower there.
            scores = (queries * queries.shape[-1] ** -0.5) @ keys.mT
            weights = (scores if hidden is None else scores.masked_fill(hidden, -torch.inf)).softmax(-1)
            attended = self._dropout(weights) @ values
        else:
            attended = nn.functional.scaled_dot_product_attention(
                queries, keys, values, None if hidden is None else ~hidden, self._dropout.p * self.training
            )
        return self.out_proj(attended.transpose(1, 2).flatten(2))


class Layer(nn.Module):
    """Self-attention, then attention to a memory if it is a decoder's, then a feed-forward network."""

    def __init__(self, config: TransformerConfig, decoder: bool) -> None:
        super().__init__()
        size = config.dim_model
        self.self_attention = Attention(config)
        self.cross_attention = Attention(config) if decoder else None
        self.feed_forward = nn.Sequential(
            Linear(size, config.dim_feedforward),
            ACTIVATIONS[config.feedforward_activation](),
            Dropout(config.dropout),
            Linear(config.dim_feedforward, size),
        )
        self.norms = nn.ModuleList(nn.LayerNorm(size) for _ in range(2 + decoder))
        self.dropout = Dropout(config.dropout)
        self.pre_norm = config.pre_norm

    def forward(
        self, tokens: Tensor, positions: Tensor | float, hidden: Tensor | None, memory: tuple[Tensor, Tensor] | None
    ) -> Tensor:
        def attend_to_self(values: Tensor) -> Tensor:
            placed = values + positions
            return self.self_attention(placed, placed, values, hidden)

        tokens = self._residual(tokens, attend_to_self, self.norms[0])
        if (attend := self.cross_attention) is not None and memory is not None:
            tokens = self._residual(tokens, lambda queries: attend(queries + positions, *memory), self.norms[1])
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
        positions: Tensor | float,
        hidden: Tensor | None = None,
        memory: tuple[Tensor, Tensor] | None = None,
    ) -> Tensor:
        """`tokens` is (batch, length, size). `hidden` marks what is not attended to, as (batch, heads, queries, keys)
        or anything that broadcasts to it. A decoder's `memory` is the keys and values to attend to."""
        for layer in self.layers:
            tokens = layer(tokens, positions, hidden, memory)
        return self.norm(tokens)
