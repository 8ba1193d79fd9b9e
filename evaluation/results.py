"""A sweep's folder. `cases.jsonl` gains a line as each trial ends, so a kill loses only the trial in hand."""

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..core.errors import AffordantError
from ..core.files import replacing

FORMAT = 1
_LEAD = b'{"format": '

Row = dict[str, Any]
Key = tuple[str, str, int]


def key_of(row: Row) -> Key:
    return row["configuration_hash"], row["id"], row["seed"]


class Results:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.rows: dict[Key, Row] = {}
        *lines, torn = path.read_bytes().split(b"\n") if path.exists() else [b""]
        for number, line in enumerate(lines, start=1):
            if line.strip():
                row = self._parse(line, number)
                self.rows[key_of(row)] = row
        if torn:
            if not _LEAD.startswith(torn[: len(_LEAD)]):
                self._parse(b"", len(lines) + 1)
            with suppress(AffordantError):  # An editor may have dropped the last line end from a whole line.
                row = self._parse(torn, len(lines) + 1)
                self.rows[key_of(row)] = row
        self._lines = len(lines)
        if torn:
            self._rewrite()

    def has(self, key: Key, case_hash: str) -> bool:
        """A trial that broke, or whose case has been edited since, is to be run again."""
        row = self.rows.get(key)
        return row is not None and row["case_hash"] == case_hash and row["fault"] != "infrastructure"

    def add(self, fields: Row) -> None:
        row = {"format": FORMAT, **fields}
        self.rows[key_of(row)] = row
        self._lines += 1
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")
            file.flush()
            os.fsync(file.fileno())

    def close(self) -> None:
        """Drops each line that a later one of the same trial has superseded."""
        if self._lines > len(self.rows):
            self._rewrite()

    def _rewrite(self) -> None:
        self._lines = len(self.rows)
        with replacing(self._path) as draft:
            draft.write_text("".join(json.dumps(row) + "\n" for row in self.rows.values()), encoding="utf-8")

    def _parse(self, line: bytes, number: int) -> Row:
        try:
            row = json.loads(line)
            key_of(row)
        except (ValueError, KeyError, TypeError) as error:
            raise AffordantError(f"{self._path}: line {number} is not a result; choose another --out") from error
        if row.get("format") != FORMAT:
            raise AffordantError(f"{self._path} has format {row.get('format')!r}; this release reads format {FORMAT}")
        return row


@contextmanager
def open_results(folder: Path) -> Iterator[Results]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise AffordantError(f"another evaluation is writing to {folder}") from error
    except OSError as error:
        raise AffordantError(f"cannot write to {folder}: {error.strerror}") from error
    with lock, closing(Results(folder / "cases.jsonl")) as results:
        yield results
