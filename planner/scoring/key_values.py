"""Buffers of keys and values, and a pass of the model that appends to them."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers.cache_utils import Cache, DynamicLayer

from ...core.cuda_graphs import Replayed, bucket
from .language_model import LanguageModel

_SPARE_SLOTS = 768
_FEWEST_PADDED = 16


class _Layer(DynamicLayer):
    """Writes in place. The stock layer copies the whole prompt's keys and values at every pass."""

    def __init__(self, owner: KeyValues) -> None:
        super().__init__()
        self._owner, self.buffers = owner, list[Tensor]()

    def update(self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any) -> tuple[Tensor, Tensor]:
        owner, states = self._owner, (key_states, value_states)
        if not self.buffers or self.buffers[0].shape[2] < owner.capacity or self.buffers[0].device != key_states.device:
            # Zeros, as a mask does not hide a value that is not a number.
            grown = [new.new_zeros(*new.shape[:2], owner.capacity, new.shape[3]) for new in states]
            for buffer, old in zip(grown, self.buffers, strict=False):
                buffer[:, :, : old.shape[2]] = old
            self.buffers, self.is_initialized = grown, True
        slots = owner.slots.to(key_states.device)
        keys, values = (
            buffer.index_copy_(2, slots, new)[:, :, : owner.span]
            for buffer, new in zip(self.buffers, states, strict=True)
        )
        return keys, values

    def get_seq_length(self) -> int:
        return self._owner.length


class KeyValues:
    """Where the model `replays`, the cache is static: tokens are padded to one of a few counts, and attend over the
    whole capacity, so that a few graphs serve every pass."""

    slots: Tensor
    """Where the present pass writes."""
    span: int
    """How many slots it reads."""

    def __init__(self, model: LanguageModel) -> None:
        self._model, self._replayed = model, None
        self._cache = Cache(layer_class_to_replicate=lambda: _Layer(self))  # pyright: ignore[reportArgumentType]
        self._layers: list[Any] = self._cache.layers
        self.length = self.capacity = 0

    def append(self, tokens: list[int], positions: list[int], visible: Tensor, last: int) -> Tensor:
        """Each token attends where its row of `visible` (tokens, length + tokens) is set. Returns the distributions
        over what follows the `last` ones."""
        count = len(tokens)
        padding = bucket(count, _FEWEST_PADDED) - count if self._model.replays else 0
        self._reserve(self.length + count + padding)
        # Padding comes first in the pass, and goes to slots that are written again before anything sees them.
        slots = torch.arange(self.length, self.length + count + padding).roll(padding)
        rows = torch.cat([pad(torch.tensor([tokens, positions]), (padding, 0)), slots[None]])
        if self._model.replays:
            visible = pad(visible, (0, self.capacity - visible.shape[1], padding, 0))
            visible[:padding, 0] = True
            self._replayed = self._replayed or Replayed(self._pass, self._model.device)
            following = self._replayed(rows, visible, last=1 if last == 1 else len(slots))[-last:]
        else:
            following = self._pass(rows.to(self._model.device), visible.to(self._model.device), last)
        self.length += count
        return following

    def export(self, length: int) -> dict[str, Tensor]:
        return {
            f"{index}.{part}": buffer[:, :, :length].contiguous()
            for index, layer in enumerate(self._layers)
            for part, buffer in zip(("keys", "values"), layer.buffers, strict=True)
        }

    @torch.inference_mode()
    def restore(self, exported: dict[str, Tensor]) -> None:
        self.length = self.span = exported["0.keys"].shape[2]
        self._reserve(self.length)
        self.slots, self._replayed = torch.arange(self.length), None
        for index in range(len(exported) // 2):
            keys, values = (exported[f"{index}.{part}"].to(self._model.device) for part in ("keys", "values"))
            self._cache.update(keys, values, index)

    def _reserve(self, slots: int) -> None:
        if slots > self.capacity:  # The buffers will move, and graphs hold their addresses.
            self.capacity, self._replayed = (slots + _SPARE_SLOTS) // 64 * 64, None

    def _pass(self, rows: Tensor, visible: Tensor, last: int) -> Tensor:
        (tokens, positions, self.slots), self.span, dtype = rows, visible.shape[1], self._model.dtype
        mask = torch.zeros_like(visible, dtype=dtype).masked_fill_(~visible, torch.finfo(dtype).min)
        inputs = {"attention_mask": mask[None, None], "position_ids": positions[None]}
        return self._model.log_probabilities(tokens, last, self._cache, **inputs)
