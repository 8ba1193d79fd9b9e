"""YAML and JSON, and files that say which version of their format they have."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from .errors import AffordantError, located, one_line
from .files import read_text, replacing

if TYPE_CHECKING:
    from .validation import Place


class _Loader(yaml.CSafeLoader):
    """Every key is a text, though YAML takes `on` for true. And of two equal keys, YAML would drop the first."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
                key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


def parse_yaml(text: str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line, column = (error.problem_mark.line, error.problem_mark.column) if error.problem_mark else (0, 0)
        written = "".join(text.split("\n")[max(line - 1, 0) : line + 1])  # It may notice only on the next line.
        hint = "; YAML takes only plain spaces, not tabs or no-break ones" if {"\t", "\xa0"} & {*written} else ""
        raise AffordantError(
            f"not valid YAML at line {line + 1}, column {column + 1}: {error.problem}{hint}"
        ) from error
    except (yaml.YAMLError, ValueError) as error:  # A date that does not exist gives the second.
        raise AffordantError(f"not valid YAML: {one_line(error)}") from error


def parse_json(text: str) -> Any:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise AffordantError(f"{Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
        return found

    try:
        return json.loads(text, object_pairs_hook=fields)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise AffordantError(f"not valid JSON at {line}column {error.colno}: {error.msg}") from error


def read_yaml(path: Path) -> Any:
    with located(str(path)):
        return parse_yaml(read_text(path))


def read_json(path: Path) -> Any:
    with located(str(path)):
        return parse_json(read_text(path))


def check_format(found: object, version: int) -> None:
    """A spreadsheet gives it as a text, or with a decimal point."""
    if str(found).strip().removesuffix(".0") != str(version):
        raise AffordantError(f"it has format {found!r}; this release reads format {version}")


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    content = read_yaml(path)
    keys = [key for key in content if key.lower() == "format"] if isinstance(content, dict) else []
    if not keys:
        raise AffordantError(f"{path} lacks the line `format: {version}`")
    with located(str(path)):
        check_format(content.pop(keys[0]), version)
    return content


def read_document[Schema](path: Path, schema: type[Schema], version: int) -> Schema:
    """A YAML file whose `format` is `version`, checked against `schema`."""
    from .validation import Invalid, validated  # Policies load through this module without pydantic.

    content = read_versioned(path, version)
    try:
        return validated(schema, content)
    except Invalid as error:
        line = _line_of(error.place, read_text(path))
        raise AffordantError(f"{path}: line {line}: {error}" if line else f"{path}: {error}") from error


def _line_of(place: "Place", text: str) -> int:
    """Or of what should hold it, if it is missing. It is 0 for the whole file."""
    node, line = yaml.compose(text, _Loader), 0
    for step in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            mark = node = node.value[step]
        elif isinstance(node, yaml.MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == step]):
            mark, node = pairs[0]
        else:
            break
        line = mark.start_mark.line + 1
    return line


def versioned_text(version: int, content: dict[str, Any]) -> str:
    whole = {"format": version, **content}
    return yaml.safe_dump(whole, sort_keys=False, default_flow_style=None, width=120, allow_unicode=True)


def write_versioned(path: Path, version: int, content: dict[str, Any]) -> None:
    with replacing(path) as draft:
        draft.write_text(versioned_text(version, content), encoding="utf-8")
