"""Demonstrations in scratch files, from which batches are drawn at random. Memory holds only where each one ends."""

import io
import os
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from ..core.features import ACTION, EXPERT, GOAL, LATER, TASK, Observation
from ..skills.policies import Policy
from ..skills.policies.inputs import resized


@dataclass(frozen=True)
class Demonstration:
    inputs: Observation
    """The policy's vectors, each (steps, size)."""
    actions: np.ndarray
    pictures: Mapping[str, Iterable[np.ndarray]] = field(default_factory=dict)
    task: str = ""
    expert: bool = True
    """Whether it is one to copy. Only IQ-Learn takes others."""


class Frames(ExitStack):
    """Pictures are kept as JPEG at the size that the policy sees, since seeking in a video is far slower."""

    def __init__(self, sizes: Mapping[str, tuple[int, int]] | None = None, scratch: Path | None = None) -> None:
        super().__init__()
        self._sizes, self._scratch = sizes or {}, scratch
        self._files: dict[object, IO[bytes]] = {}
        self._tables: dict[object, np.ndarray] = {}
        self._rows: dict[object, np.dtype] = {}
        self._edges, self.tasks = [0], list[str]()
        self.notes: dict[str, list[np.ndarray]] = {EXPERT: []}
        """Vectors that hold for a whole demonstration, in their order."""
        self._decoders = self.enter_context(ThreadPoolExecutor(min(os.process_cpu_count() or 1, 16)))

    def __len__(self) -> int:
        return self._edges[-1]

    def add(self, shown: Demonstration) -> None:
        for name, values in {**shown.inputs, ACTION: shown.actions}.items():
            self._append(name, values.astype(np.float32))
        for name, pictures in shown.pictures.items():
            for picture in pictures:
                small = resized(torch.from_numpy(picture).float(), self._sizes[name]).round().byte().numpy()
                Image.fromarray(small).save(encoded := io.BytesIO(), "JPEG", quality=95, subsampling=0)
                start = self._append((name, "bytes"), np.frombuffer(encoded.getvalue(), np.uint8))
                self._append(name, np.array([[start, start + encoded.tell()]]))
        self._edges.append(self._edges[-1] + len(shown.actions))
        self.tasks.append(shown.task)
        self.notes[EXPERT].append(np.array([shown.expert], np.float32))
        self._tables.clear()

    def episodes(self, name: str) -> list[np.ndarray]:
        """Of one vector or the action."""
        return np.split(self._table(name), self._edges[1:-1]) if self.tasks else []

    def batch(self, policy: Policy, steps: Tensor, pictures: bool = True) -> tuple[dict[str, Tensor], Tensor, Tensor]:
        """Raw observations, actions and padding. Past an end of its demonstration, a window repeats that end."""
        config, present = policy.config, steps.numpy()[:, None]
        if None not in self._tables:
            self._tables[None] = np.array(self._edges)
        edges = self._tables[None]
        episodes = edges.searchsorted(present, "right") - 1
        first, last = edges[episodes], edges[episodes + 1] - 1
        seen = (present + np.arange(1 - config.n_obs_steps, 1)).clip(first, last)
        wanted = present + np.array(config.action_offsets)
        acted = wanted.clip(first, last)
        observation = {name: torch.tensor(self._table(name)[seen]) for name in config.observed}
        if config.later_steps:
            later = (present + np.arange(1, 1 + config.later_steps)).clip(first, last)
            observation |= {LATER + name: torch.tensor(self._table(name)[later]) for name in config.observed}
        if config.goal_of:  # In hindsight, any later state was a goal. The end is the one that people ask for.
            reached = present + (2 * torch.rand(present.shape).numpy() * (1 + last - present)).astype(int)
            observation[GOAL] = torch.tensor(self._table(config.goal_of)[reached.clip(first, last)])
        for name, notes in self.notes.items():
            if (name, "notes") not in self._tables:
                self._tables[name, "notes"] = np.array(notes, np.float32)
            observation[name] = torch.tensor(self._tables[name, "notes"][episodes])
        if config.texts:
            codes = policy.text_code([self.tasks[episode] for episode in episodes[:, 0]])
            observation[TASK] = torch.tensor(codes)[:, None].expand(-1, config.n_obs_steps, -1)
        for name in self._sizes if pictures else ():
            content = self._table((name, "bytes"))
            files = (content[start:end].tobytes() for start, end in self._table(name)[seen.ravel()])
            observation[name] = (
                torch.tensor(np.stack(list(self._decoders.map(_decode, files)))).unflatten(0, seen.shape) / 255
            )
        return observation, torch.tensor(self._table(ACTION)[acted]), torch.tensor(acted != wanted)

    def _append(self, key: object, rows: np.ndarray) -> int:
        """Returns the byte at which they start."""
        if key not in self._files:
            self._files[key] = self.enter_context(tempfile.TemporaryFile(dir=self._scratch))  # noqa: SIM115
            self._rows[key] = np.dtype((rows.dtype, rows.shape[1:]))
        start = self._files[key].seek(0, os.SEEK_END)
        self._files[key].write(rows.tobytes())
        return start

    def _table(self, key: object) -> np.ndarray:
        if key not in self._tables:
            self._files[key].flush()
            self._tables[key] = np.memmap(self._files[key], self._rows[key], "r")
        return self._tables[key]


def _decode(file: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(file)))
