"""An evaluation's figures in the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from ..core.statistics import Share
from ..evaluation.summary import Figures, Summary


def show_summaries(summaries: Sequence[Summary]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    for number, summary in enumerate(summaries, start=1):
        table = Table(box=None, header_style="dim", pad_edge=False)
        for heading in ("", "success", "95%", "false\ndone", "false\ndecline", "steps ÷\nshortest", "seconds"):
            table.add_column(heading, justify="right" if heading else "left")
        for family, figures in summary.families.items() if len(summary.families) > 1 else ():
            table.add_row(family, *_cells(figures))
        table.add_row("all", *_cells(summary.overall), style="bold")
        console.print(f"\n{number}. {summary.label}", style="bold", soft_wrap=True)
        console.print(table)
        faults = summary.overall.faults | {"infrastructure (not counted)": summary.broken}
        if any(faults.values()):
            console.print("Failures: " + ", ".join(f"{count} {fault}" for fault, count in faults.items() if count))
        if summary.overall.asked.hits:
            console.print(f"Asked about {_count(summary.overall.asked)} possible requests")
        if summary.among_examples:
            console.print(f"{summary.among_examples} of the instructions are also among the examples")
        if summary.difference:
            console.print(f"Against 1, in points of success: {summary.difference}")


def _cells(figures: Figures) -> list[str]:
    success = figures.success
    return [
        f"{_count(success)} {success.rate:4.0%}" if success.count else "-",
        f"{100 * success.low:.0f}-{100 * success.high:.0f}",
        _count(figures.false_done),
        _count(figures.false_decline),
        f"{figures.step_ratio:.2f}" if figures.step_ratio else "-",
        f"{figures.seconds[0]:.1f}" if figures.seconds else "-",
    ]


def _count(share: Share) -> str:
    return f"{share.hits}/{share.count}" if share.count else "-"
