"""A small text encoder on the CPU, for comparing a request with a prompt's examples."""

import threading
from collections.abc import Iterator
from typing import Any

import torch
import transformers
from langchain_core.embeddings import Embeddings
from torch import Tensor

from ..core.errors import AffordantError, one_line

_BATCH = 64


class TextEncoder(Embeddings):
    def __init__(self, name: str) -> None:
        try:
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self._encoder: Any = transformers.AutoModel.from_pretrained(
                name, use_safetensors=True, trust_remote_code=False
            )
        except Exception as error:  # The Hub's client and transformers raise many unrelated types.
            raise AffordantError(f"cannot load the prompt's embedder {name!r}: {one_line(error)}") from error
        self._lock = threading.Lock()  # A tokenizer changes its own settings when it pads.

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        """What each text is about: the last layer, summed over tokens. Cosines ignore the length."""
        return torch.cat([(layers[-1] * real).sum(1) for layers, real in self._encode(texts)]).tolist()

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]

    def embed_wording(self, texts: list[str]) -> Tensor:
        """The middle layer's maximum over tokens, in which one small word such as "not" still shows."""
        return torch.cat(
            [layers[len(layers) // 2].masked_fill(~real, -torch.inf).amax(1) for layers, real in self._encode(texts)]
        )

    @torch.no_grad()
    def _encode(self, texts: list[str]) -> Iterator[tuple[tuple[Tensor, ...], Tensor]]:
        """For each batch, every layer's states, and which of them are not padding."""
        for start in range(0, len(texts), _BATCH):
            with self._lock:
                batch = self._tokenizer(
                    texts[start : start + _BATCH], padding=True, truncation=True, return_tensors="pt"
                )
            yield (
                self._encoder(**batch, output_hidden_states=True).hidden_states,
                batch["attention_mask"][..., None].bool(),
            )
