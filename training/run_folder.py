"""The folder that a training run writes: its policy, its losses, and what it takes to resume."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from ..core.documents import read_json
from ..core.errors import AffordantError
from ..core.files import replacing
from ..core.fitting import Descent
from ..skills.checkpoints import save_policy
from ..skills.policies import Policy
from ..skills.survey import Survey
from ..skills.weights import read_tensors, write_tensors
from .plots import loss_plot

FORMAT = 1
RECORD, RESUME, PLOT = "training.json", "resume.safetensors", "loss.svg"


class RunFolder:
    def __init__(self, path: Path) -> None:
        if path.is_file() or (not (path / RECORD).exists() and any(path.glob("[!.]*"))):
            raise AffordantError(f"{path} holds something other than a training run; choose a new folder")
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AffordantError(f"cannot write {path}: {error.strerror}") from error
        self.path, self._record = path, dict[str, Any]()
        self.history: list[list[float]] = []
        """Rows of a step, the mean training loss since the last row, and the validation loss."""

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            with FileLock(self.path / ".lock", timeout=0):
                yield
        except Timeout as error:
            raise AffordantError(f"something else is training into {self.path}") from error

    def resume(self, course: dict[str, Any], fingerprint: str, descent: Descent) -> None:
        """Takes up an earlier run, which must have the same `fingerprint`, if there is one."""
        self._record = {"format": FORMAT, "course": course, "fingerprint": fingerprint}
        earlier = read_json(self.path / RECORD) if (self.path / RECORD).exists() else self._record
        if earlier.get("fingerprint") != fingerprint:
            raise AffordantError(f"{self.path} holds a run with other settings or recordings; choose a new folder")
        if earlier.get("finished"):
            self.history = [[math.nan if cell is None else cell for cell in row] for row in earlier["history"]]
            descent.steps = int(self.history[-1][0])
        elif (self.path / RESUME).exists():
            state = read_tensors(self.path / RESUME)
            self.history = state["history"].tolist()
            descent.resume(state)

    def save(self, policy: Policy, survey: Survey, descent: Descent, finished: bool) -> None:
        """The policy on disk is usable from the first save on."""
        self._write_record(finished=False)
        survey.save(self.path)
        with descent.averaged():
            save_policy(policy, self.path)
        with replacing(self.path / PLOT) as draft:
            draft.write_text(loss_plot(self.history), encoding="utf-8")
        if finished:
            self._write_record(finished)
            (self.path / RESUME).unlink(missing_ok=True)
        else:
            history = torch.tensor(self.history, dtype=torch.float64)
            write_tensors(descent.state() | {"history": history}, self.path / RESUME)

    def _write_record(self, finished: bool) -> None:
        history = [[None if math.isnan(cell) else cell for cell in row] for row in self.history]
        with replacing(self.path / RECORD) as draft:
            draft.write_text(json.dumps(self._record | {"finished": finished, "history": history}))
