"""The word of whoever watches a skill run, from the terminal."""

import os
import select
import sys
import threading
from collections.abc import Callable

from ..core.errors import AffordantError
from .progress import messages

HINT = "Enter: done. f, Enter: failed, and may be tried again. Ctrl-C: stop."
_WORDS = {"": True, "f": False}


class Operator:
    """Listens only while a skill runs, and what was typed before that does not count."""

    def __init__(self, finish: Callable[[bool, str], object]) -> None:
        """`finish` takes whether the skill succeeded, and its name."""
        self._finish, self._over = finish, threading.Event()
        self._thread: threading.Thread | None = None

    def watch(self, skill: str) -> None:
        if os.name == "posix":  # Elsewhere a terminal cannot be waited on, and `affordant finish` has to do.
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
            messages.print(f"    {HINT}", style="dim")
            self._over.clear()
            self._thread = threading.Thread(target=self._listen, args=(skill,), daemon=True)
            self._thread.start()

    def look_away(self) -> None:
        self._over.set()
        if self._thread:
            self._thread.join()

    def _listen(self, skill: str) -> None:
        while not self._over.is_set():
            if select.select([sys.stdin], [], [], 0.02)[0]:
                if not (line := os.read(sys.stdin.fileno(), 4096).decode(errors="replace")):
                    return
                try:
                    if (word := line.strip().lower()) not in _WORDS:
                        raise AffordantError(HINT)
                    self._finish(_WORDS[word], skill)
                except AffordantError as error:
                    messages.print(f"    {error}", style="red")
