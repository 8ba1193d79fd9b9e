"""A player's side of turns.py. It needs nothing installed, as peers run in environments of their own."""

import json
import os
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

SETTINGS = SimpleNamespace(**json.loads(sys.argv[1]))

_answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # Whatever a library prints goes to the log.


def say(answer: Any) -> None:
    print(json.dumps(answer, default=lambda array: array.tolist()), file=_answers, flush=True)


def play(answer: Callable[[Any], Any], greeting: Any = None) -> None:
    say(greeting)
    for line in sys.stdin:
        question, began = json.loads(line), time.perf_counter()
        given = answer(question)
        say((time.perf_counter() - began, given))


class Steps:
    """For a training loop to call after each step. A question is how many steps to take."""

    def __init__(self) -> None:
        self._asked = self._left = self._began = 0

    def __call__(self) -> None:
        if self._left > 1:
            self._left -= 1
            return
        say(((time.perf_counter() - self._began) / self._asked, None) if self._asked else None)
        self._asked = self._left = json.loads(sys.stdin.readline())
        self._began = time.perf_counter()
