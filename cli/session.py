"""Requests to one connected robot, from the terminal."""

import json
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from affordant.v1 import planner_pb2 as pb
from rich.console import Console
from rich.prompt import Confirm, IntPrompt
from rich.text import Text

from ..client.planner import outcome_name
from ..core.errors import AffordantError
from ..core.requests import check_request
from .display import Display, motion_name
from .links import Link
from .operator import Operator
from .progress import messages


class Session:
    def __init__(
        self,
        link: Link,
        as_json: bool,
        plan_only: bool,
        can_ask: bool | None,
        on_motion: Callable[[str], None],
        scene: str = "",
        finish: Callable[[bool, str], object] | None = None,
    ) -> None:
        """Unless `can_ask` says otherwise, close calls are asked about if someone is at the terminal. That someone
        may also end a skill, if there is a way to `finish` one."""
        self._link, self._as_json, self._plan_only, self._on_motion = link, as_json, plan_only, on_motion
        self._attended = sys.stdin.isatty() and not as_json
        self._can_ask = self._attended if can_ask is None else can_ask
        self._display = Display(Console(quiet=as_json), plan_only)
        self._scene, self.interrupted = scene, False
        self._operator = Operator(finish) if finish and self._attended and not plan_only else None

    def carry_out(self, request: str, given_answers: Sequence[str] = ()) -> str:
        """Returns the outcome. Where someone can answer, questions are put to them."""
        permitted, answers = [], list(given_answers)
        while True:
            result = self._run(request, permitted, answers)
            if self._attended and result.permission and _allowed(result.permission):
                permitted.append(result.permission)
            elif self._attended and result.choices and (answer := _chosen(result.choices)):
                answers.append(answer)
            else:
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

    def _run(self, request: str, permitted: list[str], answers: list[str]) -> pb.Result:
        result = pb.Result()
        with self._stopping_on_interrupt():
            for event in self._link.events(
                request,
                permitted=permitted,
                answers=answers,
                can_ask=self._can_ask,
                plan_only=self._plan_only,
                scene=self._scene,
            ):
                if self.interrupted and not event.HasField("result"):
                    self._link.stop()  # The first try may have come before the task.
                if event.HasField("started"):
                    self._on_motion(motion_name(event.started))
                self._display.show(event)
                if self._operator:
                    self._operator.look_away()
                    if event.started.skill:
                        self._operator.watch(event.started.skill)
                result = event.result
        if self._as_json:
            lists = {
                name: list(getattr(result, name))
                for name in ("steps", "side_effects", "choices", "unverified", "unassessed")
            }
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
            self.interrupted = True
            signal.signal(signal.SIGINT, earlier)
            self._link.stop()

        earlier = signal.signal(signal.SIGINT, stop)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, earlier)
            if self._operator:
                self._operator.look_away()


def _allowed(skill: str) -> bool:
    return Confirm.ask(Text(f"Allow {skill!r}?"), default=False, console=messages)


def _chosen(choices: Sequence[str]) -> str | None:
    for number, choice in enumerate(choices, start=1):
        messages.print(f"  {number}. {choice}")
    numbers = [str(number) for number in range(len(choices) + 1)]
    number = IntPrompt.ask("Which? 0 for none", choices=numbers, show_choices=False, default=0, console=messages)
    return choices[number - 1] if number else None
