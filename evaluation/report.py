"""One HTML page that needs no other file."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..core.files import replacing
from .summary import FAULTS, Summary


def write_report(path: Path, summaries: Sequence[Summary]) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    families = list(dict.fromkeys(family for summary in summaries for family in summary.families))
    page = environment.get_template("report.html").render(summaries=summaries, families=families, faults=FAULTS)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
