"""A small text encoder on the CPU, for comparing a request with examples."""

import threading
from collections.abc import Sequence
from itertools import batched
from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor, nn

from ..core.errors import AffordantError, one_line
from ..core.fast_layers import PackedLinear, packing_helps, replace_layers
from ..core.hub import transformer_folder
from ..core.tensor_cache import cached_tensors
from .scoring.model_files import model_revision

_BATCH = 64


class Encoding(NamedTuple):
    meaning: Tensor
    """What each text is about: the last layer's mean over tokens, at unit length."""
    wording: Tensor
    """The middle layer's maximum over tokens, in which one small word such as "not" still shows."""


class TextEncoder:
    def __init__(self, name: str) -> None:
        try:
            folder = transformer_folder(name)
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            self._encoder: Any = transformers.AutoModel.from_pretrained(
                folder, use_safetensors=True, trust_remote_code=False
            )
        except Exception as error:  # The Hub's client and transformers raise many unrelated types.
            raise AffordantError(f"cannot load the prompt's embedder {name!r}: {one_line(error)}") from error
        self._lock = threading.Lock()  # A tokenizer changes its own settings when it pads.
        self.fingerprint = model_revision(name)
        if packing_helps(torch.device("cpu")):
            replace_layers(self._encoder, lambda layer: PackedLinear(layer) if type(layer) is nn.Linear else None)

    def encode(self, texts: Sequence[str]) -> Encoding:
        # Texts of like length need little padding.
        distinct = sorted(set(texts), key=lambda text: (len(text), text))
        batches = [self._encode_batch(list(some)) for some in batched(distinct, _BATCH, strict=False)]
        places = {text: place for place, text in enumerate(distinct)}
        rows = [places[text] for text in texts]
        return Encoding(*(torch.cat(parts)[rows] for parts in zip(*batches, strict=True)))

    def encode_through_disk(self, texts: Sequence[str]) -> Encoding:
        return Encoding(**cached_tensors("examples", (self.fingerprint, texts), lambda: self.encode(texts)._asdict()))

    @torch.no_grad()
    def _encode_batch(self, texts: list[str]) -> Encoding:
        """A text that is too long for the encoder is read in parts, so that a "never" at its end still counts."""
        with self._lock:
            batch = self._tokenizer(
                texts, padding=True, truncation=True, return_overflowing_tokens=True, return_tensors="pt"
            )
        owners = batch.pop("overflow_to_sample_mapping")
        layers = self._encoder(**batch, output_hidden_states=True).hidden_states
        real = batch["attention_mask"][..., None].bool()

        def pooled(parts: Tensor, how: str) -> Tensor:
            blank = parts.new_empty(len(texts), parts.shape[1])
            return blank.scatter_reduce(0, owners[:, None].expand_as(parts), parts, how, include_self=False)

        return Encoding(
            torch.nn.functional.normalize(pooled((layers[-1] * real).sum(1), "sum")),
            pooled(layers[len(layers) // 2].masked_fill(~real, -torch.inf).amax(1), "amax"),
        )
