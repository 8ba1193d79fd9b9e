"""A task's events in the terminal. Nothing here reads users' text as markup."""

from affordant.v1 import planner_pb2 as pb
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..client.planner import outcome_name

_BAR_CELLS = 8
_FOOTNOTES = {"familiarity": "† familiarity, not a probability", "none": "‡ no value function"}
_COLOURS = {"done": "green", "declined": "yellow", "needs_answer": "yellow", "failed": "red", "cancelled": "red"}


class Display:
    def __init__(self, console: Console, plan_only: bool = False) -> None:
        self._console, self._plan_only = console, plan_only

    def show(self, event: pb.RunTaskResponse) -> None:
        match event.WhichOneof("event"):
            case "observed" if event.observed.scene:
                self._line(("Scene  ", "bold"), event.observed.scene)
            case "planned":
                if event.planned.understood_as:
                    self._line(("Read as  ", "bold"), event.planned.understood_as)
                if event.planned.reasoning:
                    self._line(("Why    ", "bold"), event.planned.reasoning)
                self._line(("Plan   ", "bold"), ", ".join(event.planned.intents) or "nothing")
            case "decided":
                self._decision(event.decided)
            case "started":
                reason = f"  {event.started.reason}" if event.started.reason else ""
                self._line(("  ▶ ", "cyan"), motion_name(event.started), (reason, "dim"))
            case "stopped" if not self._plan_only:
                verdict = ("succeeded", "green") if event.stopped.succeeded else ("failed", "red")
                if event.stopped.judged_by == "nothing":
                    verdict = ("unverified", "yellow")
                elif event.stopped.judged_by == "operator":
                    verdict = (f"{verdict[0]}, says the operator,", verdict[1])
                self._line(
                    "    ", verdict, (f" after {event.stopped.steps} steps" if event.stopped.steps else "", "dim")
                )
            case "result":
                self._result(event.result)

    def _decision(self, decided: pb.Decided) -> None:
        table = Table(
            "", "say", "can", "weight", "product", box=None, padding=(0, 1), header_style="dim", pad_edge=False
        )
        table.columns[0].width = max(26, *(len(candidate.skill) for candidate in decided.candidates))
        for candidate in decided.candidates:
            table.add_row(
                Text(candidate.skill, "bold" if candidate.skill == decided.choice else "dim"),
                _bar(candidate.say, "blue"),
                _can(candidate),
                f"{candidate.weight:.2f}{'*' if candidate.chain else ''}",
                _bar(candidate.say * candidate.weight, "green"),
            )
        self._console.print()
        self._console.print(table)
        for kind, footnote in _FOOTNOTES.items():
            if any(candidate.affordance == kind for candidate in decided.candidates):
                self._line((f"  {footnote}", "yellow"))
        for candidate in decided.candidates:
            if candidate.chain and candidate.skill == decided.choice:
                self._line((f"  * after enabling steps: {', '.join(candidate.chain)}", "dim"))
        if decided.note:
            self._line("  ", decided.choice, (f": {decided.note}", "dim"))

    def _result(self, result: pb.Result) -> None:
        outcome = outcome_name(result)
        self._console.print()
        title = outcome.replace("_", " ").capitalize()
        if self._plan_only and outcome == "done":
            title = "Planned"
            for number, step in enumerate(result.steps, start=1):
                self._line((f"{number:2}. ", "dim"), step)
        colour = "yellow" if outcome == "done" and result.unverified else _COLOURS[outcome]
        self._line((f"{title}  ", f"bold {colour}"), result.message)
        if result.unverified:
            self._line(("Unverified  ", "bold"), ", ".join(result.unverified))
        if result.side_effects:
            self._line(("Side effects  ", "bold"), ", ".join(result.side_effects))

    def _line(self, *parts: str | tuple[str, str]) -> None:
        self._console.print(Text.assemble(*parts), soft_wrap=True)


def motion_name(started: pb.Started) -> str:
    return started.skill or "recover the arm"


def _can(candidate: pb.Candidate) -> Text:
    if candidate.affordance == "none":
        return Text("unknown‡", "yellow")
    return _bar(candidate.can, "magenta") + "†" * (candidate.affordance == "familiarity")


def _bar(value: float, colour: str) -> Text:
    filled = round(min(value, 1.0) * _BAR_CELLS)
    return Text.assemble(("█" * filled, colour), ("░" * (_BAR_CELLS - filled), "bright_black"), f" {value:.2f}")
