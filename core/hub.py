"""A folder, given as itself or as its name on the Hugging Face Hub."""

import re
from collections.abc import Sequence
from pathlib import Path

from .errors import AffordantError, one_line


def local_folder(source: str | Path, kind: str, patterns: Sequence[str]) -> Path:
    """`kind` is "model" or "dataset". Of a repository, only the files that match `patterns` are fetched."""
    if Path(source).is_dir():
        return Path(source)
    if Path(source).exists():
        raise AffordantError(f"{source} is a file; give the folder that holds the {kind}")
    named = re.fullmatch(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\S+))?", source) if isinstance(source, str) else None
    if not named:
        raise AffordantError(f"the folder {source} does not exist")
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(named[1], repo_type=kind, revision=named[2], allow_patterns=list(patterns)))
    except Exception as error:  # The Hub's client raises many unrelated types.
        raise AffordantError(f"{source} is no folder, and the Hub gave no such {kind}: {one_line(error)}") from error
