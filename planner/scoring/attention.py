"""Attention under a mask, on a CPU, without a copy of the prompt's keys and values for each head that shares them."""

from typing import Any

from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

_NAME = "affordant_sdpa"


def _attend(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **settings: Any
) -> tuple[Tensor, None]:
    special = any(settings.get(name) is not None for name in ("softcap", "position_bias"))
    if attention_mask is None or special:
        return sdpa_attention_forward(module, query, key, value, attention_mask, **settings)
    attended = nn.functional.scaled_dot_product_attention(
        query, key, value, attention_mask, scale=settings.get("scaling"), enable_gqa=True
    )
    return attended.transpose(1, 2).contiguous(), None


def share_keys_between_heads(network: Any) -> None:
    shares = any(getattr(module, "num_key_value_groups", 1) > 1 for module in network.modules())
    if shares and network.is_backend_compatible() and network.config._attn_implementation == "sdpa":
        AttentionInterface.register(_NAME, _attend)
        AttentionMaskInterface.register(_NAME, sdpa_mask)
        network.set_attn_implementation(_NAME)
