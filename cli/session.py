"""Requests to one connected robot, from the terminal."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from affordant.v1 import planner_pb2 as pb
from rich.console import Console
from rich.prompt import Confirm
from rich.text import Text

from ..client import Controller, PlannerClient
from ..client.planner import outcome_name
from ..core.errors import AffordantError
from ..core.requests import check_request
from .display import Display, motion_name
from .options import messages


class Session:
    def __init__(
        self, planner: PlannerClient, controller: Controller, as_json: bool, on_motion: Callable[[str], None]
    ) -> None:
        self._planner, self._controller, self._as_json, self._on_motion = planner, controller, as_json, on_motion
        self._display = Display(Console(quiet=as_json))
        self.interrupted = False

    def carry_out(self, request: str) -> str:
        """Returns the outcome. Where someone can answer, a step that needs permission is put to them."""
        permitted: list[str] = []
        while (result := self._run(request, permitted)).permission and sys.stdin.isatty() and not self._as_json:
            if not Confirm.ask(Text(f"Allow {result.permission!r}?"), default=False, console=messages):
                break
            permitted.append(result.permission)
        return outcome_name(result)

    def converse(self) -> None:
        """One request after another, in the same scene, until the input ends."""
        if sys.stdin.isatty():
            messages.print("Type a request. Ctrl-D leaves.", style="dim")
        with suppress(EOFError):
            while not self.interrupted:
                if request := messages.input("\n> " if sys.stdin.isatty() else "").strip():
                    try:
                        check_request(request)
                    except AffordantError as error:
                        messages.print(f"error: {error}", style="red", soft_wrap=True)
                    else:
                        self.carry_out(request)

    def _run(self, request: str, permitted: list[str]) -> pb.Result:
        result = pb.Result()
        with self._stopping_on_interrupt():
            for event in self._planner.events(self._controller.robot_id, request, permitted):
                if self.interrupted and not event.HasField("result"):
                    self._planner.cancel(self._controller.robot_id)  # The first try may have come before the task.
                if event.HasField("started"):
                    self._on_motion(motion_name(event.started))
                self._display.show(event)
                result = event.result
        if self._as_json:
            lists = {name: list(getattr(result, name)) for name in ("steps", "side_effects", "choices")}
            summary = {
                "outcome": outcome_name(result),
                "message": result.message,
                **lists,
                "permission": result.permission,
            }
            print(json.dumps(summary), flush=True)
        return result

    @contextmanager
    def _stopping_on_interrupt(self) -> Iterator[None]:
        """Ctrl-C halts the robot at once, and lets the task report what was done. A second one does not wait."""

        def stop(*_: object) -> None:
            self._controller.halt()
            self.interrupted = True
            signal.signal(signal.SIGINT, earlier)
            self._planner.cancel(self._controller.robot_id)

        earlier = signal.signal(signal.SIGINT, stop)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, earlier)
