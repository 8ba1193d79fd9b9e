"""Contenders that take turns. Each is a process of its own, which is suspended while another plays."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

PLAYERS = Path(__file__).parent / "players"

Play = Callable[[Any], tuple[float, Any]]
"""From a question to the seconds taken and the answer."""


class Record(NamedTuple):
    seconds: list[float]
    answers: list[Any]


class Player(ExitStack):
    def __init__(self, script: str, python: Path | None = None, env: Mapping[str, str] = {}, **settings: Any) -> None:
        """`script` is in players/. It gets `settings` from `play.SETTINGS`."""
        super().__init__()
        # Else wheels load the system's libraries, which are older than a conda environment needs.
        libraries = {"LD_LIBRARY_PATH": str(python.absolute().parents[1] / "lib")} if python else {}
        self._name, self._log = script, self.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        self._process = self.enter_context(
            subprocess.Popen(
                [python or sys.executable, PLAYERS / f"{script}.py", json.dumps(settings, default=str)],
                **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log},
                text=True,
                env=os.environ | libraries | env,
                start_new_session=True,  # So that a signal also reaches its data loaders.
            )
        )
        self.callback(self._signal, signal.SIGKILL)
        self.greeting = self._hear()
        self._signal(signal.SIGSTOP)

    def __call__(self, question: Any) -> tuple[float, Any]:
        with self.awake():
            print(json.dumps(question), file=self._process.stdin, flush=True)
            return self._hear()

    @contextmanager
    def awake(self) -> Iterator[None]:
        self._signal(signal.SIGCONT)
        yield
        self._signal(signal.SIGSTOP)

    def _hear(self) -> Any:
        if line := self._process.stdout.readline():
            return json.loads(line)
        self._log.seek(0)
        problem = f"{self._name} failed:\n{self._log.read()[-3000:]}"

        self.close()
        raise SystemExit(problem)

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)


def alternate(plays: Mapping[Any, Play], questions: Iterable[Any], warm_up: int = 1) -> dict[Any, Record]:
    """Everyone answers each question in turn. The first `warm_up` are not recorded."""
    records = {name: Record([], []) for name in plays}
    for turn, question in enumerate(questions):
        for name in list(plays)[:: -1 if turn % 2 else 1]:
            seconds, answer = plays[name](question)
            if turn >= warm_up:
                records[name].seconds.append(seconds)
                records[name].answers.append(answer)
    return records
