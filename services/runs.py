"""Past runs, in one SQLite file that several processes may share."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import grpc
from affordant.v1 import planner_pb2 as pb
from google.protobuf import json_format

from ..client.connection import as_fields
from ..client.planner import outcome_name
from ..client.refusal import Refusal
from ..core.errors import AffordantError

FORMAT = 1
_APPLICATION = 0x41464644  # "AFFD", by which SQLite files of other programs are told apart.
_WAIT_SECONDS = 30
_DETAILS = ("state_channels", "moments")
_TABLE = """CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, library TEXT, good INTEGER DEFAULT 0, summary TEXT, details TEXT
)"""


class Runs:
    """`summary` and `details` are parts of the message `Run`, as JSON. Any thread may call."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._prepare()

    def _prepare(self) -> None:
        path = self.path
        with self._transaction(create=True) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute(_TABLE)
                database.execute("CREATE INDEX good_runs ON runs (library) WHERE good")
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute(f"PRAGMA user_version = {FORMAT}")
            owner, version = (
                database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
        if owner != _APPLICATION:
            raise AffordantError(f"{path} is another program's database")
        if version != FORMAT:
            raise AffordantError(f"{path} has format {version}; this release reads format {FORMAT}")

    def add(self, run: pb.Run) -> None:
        summary = as_fields(run)
        details = {name: summary.pop(name) for name in _DETAILS}
        self._ask(
            "INSERT INTO runs (library, summary, details) VALUES (?, ?, ?)",
            run.library,
            *map(json.dumps, (summary, details)),
        )

    def latest(self, count: int, before: int = 0, only_good: bool = False) -> list[pb.Run]:
        """Without their details."""
        query = "SELECT id, good, summary FROM runs WHERE id < ? AND good >= ? ORDER BY id DESC LIMIT ?"
        return [_run(*row) for row in self._ask(query, before or 2**62, only_good, count)]

    def good(self, library: str) -> list[pb.Run]:
        query = "SELECT id, good, summary FROM runs WHERE good AND library = ? ORDER BY id DESC"
        return [_run(*row) for row in self._ask(query, library)]

    def ids(self, only_good: bool = False) -> list[int]:
        return [run_id for (run_id,) in self._ask("SELECT id FROM runs WHERE good >= ? ORDER BY id", only_good)]

    def get(self, run_id: int) -> pb.Run:
        for row in self._ask("SELECT id, good, summary, details FROM runs WHERE id = ?", run_id):
            return _run(*row)
        raise _no_such(run_id)

    def mark(self, run_id: int, good: bool) -> None:
        if (outcome := outcome_name(self.get(run_id).result)) != "done" and good:
            raise AffordantError(f"run {run_id} ended as {outcome}; only one that is done has a plan to copy")
        self._ask("UPDATE runs SET good = ? WHERE id = ?", good, run_id)

    def delete(self, run_ids: Sequence[int]) -> None:
        """All of them or none. Their text is overwritten."""
        with self._transaction() as database:
            for run_id in set(run_ids):
                if not database.execute("DELETE FROM runs WHERE id = ?", (run_id,)).rowcount:
                    raise _no_such(run_id)

    def _ask(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if not (create or self.path.exists()):  # Someone has deleted it.
                self._prepare()
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(0o600)
            with closing(sqlite3.connect(self.path, timeout=_WAIT_SECONDS)) as database, database:
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE" if create else "BEGIN")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise AffordantError(f"cannot use {self.path}: {getattr(error, 'strerror', None) or error}") from error


def as_example(run: pb.Run) -> dict[str, Any]:
    """The fields of the planner's `Example`."""
    planned = run.planned
    request = planned.understood_as or run.request.request
    return {"request": request, "scene": run.scene, "steps": list(planned.intents), "forbids": list(planned.forbidden)}


def _run(run_id: int, good: int, *parts: str) -> pb.Run:
    run = pb.Run()
    for part in parts:
        json_format.Parse(part, run)
    run.id, run.good = run_id, bool(good)
    return run


def _no_such(run_id: int) -> Refusal:
    return Refusal(grpc.StatusCode.NOT_FOUND, f"there is no run {run_id}")
