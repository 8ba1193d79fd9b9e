"""Reading YAML and replacing files whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import yaml

from .errors import AffordantError, one_line

Schema = TypeVar("Schema")


def read_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise AffordantError(f"cannot read {path}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise AffordantError(f"{path} is not valid YAML: {one_line(error)}") from error


def read_document(path: Path, schema: type[Schema], version: int) -> Schema:
    """A YAML file whose `format` is `version`, checked against `schema`."""
    from pydantic import TypeAdapter, ValidationError  # Policies load through this module without pydantic.

    try:
        return TypeAdapter(schema).validate_python(read_versioned(path, version))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        problem = first["msg"].removeprefix("Value error, ")
        raise AffordantError(": ".join(filter(None, (str(path), place, problem)))) from error


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    content = read_yaml(path)
    if not isinstance(content, dict) or "format" not in content:
        raise AffordantError(f"{path} lacks the line `format: {version}`")
    if (found := content.pop("format")) != version:
        raise AffordantError(f"{path} has format {found!r}; this release reads format {version}")
    return content


def write_versioned(path: Path, version: int, content: dict[str, Any]) -> None:
    text = yaml.safe_dump({"format": version, **content}, sort_keys=False, default_flow_style=None, width=120)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write a file or folder that takes `path`'s place only once it is complete."""
    staging = Path(tempfile.mkdtemp(prefix=f".{path.name}.", dir=path.parent))
    draft, earlier = staging / path.name, staging / f"{path.name}.earlier"
    try:
        yield draft
        if draft.is_dir() and path.is_dir():
            path.rename(earlier)  # A folder cannot be renamed over another.
        draft.replace(path)
    finally:
        if earlier.exists() and not path.exists():
            earlier.rename(path)
        shutil.rmtree(staging)


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "affordant"
