"""Files of requests, whether cases or examples: JSON Lines, JSON, YAML, or a spreadsheet's CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .errors import AffordantError, located, unknown
from .files import parse_yaml, read_text

FORMAT = 1

Record = dict[str, Any]
_SYNONYMS = {"request": "instruction", "steps": "plan", "expected_steps": "plan", "expected": "plan"}
_STRUCTURED = ("[", "{")


def read_records(path: Path) -> list[tuple[str, Record]]:
    """Each record with where it is, for errors. Keys are in lower case, and `plan` is a list."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with located(str(path)):
        if suffix not in _READERS:
            raise unknown("kind of file", suffix, _READERS)
        records = [(place, _tidy(place, record)) for place, record in _READERS[suffix](read_text(path))]
        if not records:
            raise AffordantError("it holds no requests")
    return [(f"{path}: {place}", record) for place, record in records]


def _json_lines(text: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if line.strip():
            with located(f"line {number}"):
                record = _parse_json(line)
            yield f"line {number}", record


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise AffordantError(f"not valid JSON: {error.msg} at character {error.pos + 1}") from error


def _items(content: Any) -> Iterator[tuple[str, Any]]:
    """A list, by itself or as `cases` or `examples` beside `format`."""
    if isinstance(content, dict) and len(keys := content.keys() - {"format"}) == 1 and keys < {"cases", "examples"}:
        _check_format(content)
        content = content[keys.pop()]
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
    return parse_yaml(text) if name != "instruction" and text.startswith(_STRUCTURED) else text


def _key(name: str) -> str:
    key = "_".join(re.split(r"[\s_-]+", name.strip().lower()))
    return _SYNONYMS.get(key, key)


def _tidy(place: str, item: Any) -> Record:
    with located(place):
        if not isinstance(item, dict):
            raise AffordantError("it must have named fields, such as `instruction`")
        given = [(_key(str(name)), value) for name, value in item.items() if value is not None]
        record = dict(given)
        if len(record) < len(given):
            raise AffordantError("two of its fields mean the same, as `plan` and `steps` do")
        _check_format(record)
    if isinstance(record.get("plan"), str):
        steps = (
            re.sub(r"^\s*(\d+[.)]|[-*•])\s+", "", step).strip(" .\t") for step in re.split(r"[,;|\r\n]", record["plan"])
        )
        record["plan"] = [step for step in steps if step]
    return record


def _check_format(fields: Record) -> None:
    if str(found := fields.pop("format", FORMAT)) != str(FORMAT):
        raise AffordantError(f"it has format {found!r}; this release reads format {FORMAT}")


_READERS = {
    ".jsonl": _json_lines,
    ".json": lambda text: _items(_parse_json(text)),
    ".yaml": lambda text: _items(parse_yaml(text)),
    ".yml": lambda text: _items(parse_yaml(text)),
    ".csv": _table,
    ".tsv": _table,
}
