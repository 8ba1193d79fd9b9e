"""Files of requests, whether cases or examples: JSON Lines, JSON, YAML, or a spreadsheet's CSV."""

import csv
import difflib
import io
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from .documents import check_format, parse_json, parse_yaml
from .errors import AffordantError, located, unknown
from .files import read_text
from .text import keyword

FORMAT = 1

Record = dict[str, Any]
_SYNONYMS = {"request": "instruction", "steps": "plan", "expected_steps": "plan", "expected": "plan"}
_LISTS = ("plan", "intents", "forbids", "expect", "outcome")
_FREE_TEXTS = ("instruction", "scene", "reasoning")


def read_records(path: Path) -> list[tuple[str, Record]]:
    """Each record with where it is, for errors. Keys are keywords, and `plan` and its like are lists."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with located(str(path)):
        if suffix not in _READERS:
            raise unknown("kind of file", suffix, _READERS)
        records = [(place, _tidy(place, record)) for place, record in _READERS[suffix](read_text(path))]
        if not records:
            raise AffordantError("it holds no requests")
    return [(f"{path}: {place}", record) for place, record in records]


def check_spelling(record: Record, known: Collection[str]) -> None:
    """Other keys are the user's notes, unless they look like a slip."""
    for key in sorted(record.keys() - set(known)):
        if difflib.get_close_matches(key, [*known, *_SYNONYMS], cutoff=0.8):
            raise unknown("field", key, known)


def _json_lines(text: str) -> Iterator[tuple[str, Any]]:
    if text.lstrip().startswith("["):
        raise AffordantError("it is one JSON list, not an object on each line; name it .json")
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line.strip():
            with located(f"line {number}"):
                record = parse_json(line.rstrip())
            yield f"line {number}", record


def _items(content: Any) -> Iterator[tuple[str, Any]]:
    """A list, by itself or as `cases` or `examples` beside `format`."""
    if isinstance(content, dict):
        fields = {keyword(name): value for name, value in content.items()}
        check_format(fields.pop("format", FORMAT), FORMAT)
        if len(fields) == 1 and fields.keys() < {"cases", "examples"}:
            content = fields.popitem()[1] or []
    if not isinstance(content, list):
        raise AffordantError("it must hold a list, by itself or under `cases` or `examples`")
    return ((f"item {number}", item) for number, item in enumerate(content, start=1))


def _table(text: str) -> Iterator[tuple[str, Any]]:
    """The header is the first row with a column for the instruction. Its separator is the file's."""
    lines = list(io.StringIO(text, newline=""))
    headers = (
        (number, separator, names)
        for number, line in enumerate(lines)
        for separator in ",;\t|"
        if "instruction" in (names := [_key(cell) for cell in next(csv.reader([line[:4096]], delimiter=separator))])
    )
    number, separator, names = next(headers, (0, "", []))
    if not names:
        raise AffordantError("no row has a column named `instruction`")
    for name in {name for name in names if name and names.count(name) > 1}:
        raise AffordantError(f"two columns are named {name!r}")
    rows = csv.reader(lines[number + 1 :], delimiter=separator, skipinitialspace=separator != "\t", strict=True)
    try:
        for cells in rows:
            place = f"line {number + 1 + rows.line_num}"
            filled = {column: cell.strip() for column, cell in enumerate(cells) if cell.strip()}
            if any(column >= len(names) or not names[column] for column in filled):
                raise AffordantError(f"{place}: a cell is under no heading; quote any that holds {separator!r}")
            if filled and [_key(cell) for cell in cells] != names:
                with located(place):
                    record = {names[column]: _cell(names[column], cell) for column, cell in filled.items()}
                yield place, record
    except csv.Error as error:
        raise AffordantError(f"line {number + 1 + rows.line_num}: not valid CSV: {error}") from error


def _cell(name: str, text: str) -> Any:
    return parse_yaml(text) if name not in _FREE_TEXTS and text.startswith(("[", "{")) else text


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return _SYNONYMS.get(key := keyword(name), key)


def _tidy(place: str, item: Any) -> Record:
    with located(place):
        if not isinstance(item, dict):
            raise AffordantError("it must have named fields, such as `instruction`")
        given = [(_key(str(name)), value) for name, value in item.items() if value is not None]
        record = dict(given)
        if len(record) < len(given):
            raise AffordantError("two of its fields mean the same, as `plan` and `steps` do")
        check_format(record.pop("format", FORMAT), FORMAT)
    return record | {name: _listed(record[name]) for name in _LISTS if isinstance(record.get(name), str)}


def _listed(text: str) -> list[str]:
    items = (re.sub(r"^\s*(\d+[.)]|[-*•])\s+", "", item).strip(" .\t") for item in re.split(r"[,;|\r\n]", text))
    return [item for item in items if item]


_READERS = {
    ".jsonl": _json_lines,
    ".json": lambda text: _items(parse_json(text)),
    ".yaml": lambda text: _items(parse_yaml(text)),
    ".yml": lambda text: _items(parse_yaml(text)),
    ".csv": _table,
    ".tsv": _table,
}
