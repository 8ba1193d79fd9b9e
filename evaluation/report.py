"""One HTML page that needs no other file."""

from collections.abc import Sequence
from pathlib import Path

from ..core.files import replacing
from ..core.pages import render_page
from .summary import FAULTS, Summary


def write_report(path: Path, summaries: Sequence[Summary]) -> None:
    families = list(dict.fromkeys(family for summary in summaries for family in summary.families))
    page = render_page(Path(__file__).with_name("report.html"), summaries=summaries, families=families, faults=FAULTS)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
