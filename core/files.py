"""Reading files, hashing them, and replacing them whole."""

import gzip
import hashlib
import os
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import AffordantError, one_line

LARGEST_BYTES = 256 * 2**20


def read_text(path: Path) -> str:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content = file.read(LARGEST_BYTES + 1)
        if len(content) > LARGEST_BYTES:
            raise AffordantError(f"it is larger than the limit of {LARGEST_BYTES >> 20} MiB")
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise AffordantError("it is not UTF-8; save it as UTF-8 (in a spreadsheet, as CSV UTF-8)") from error
    except (OSError, EOFError, zlib.error) as error:
        raise AffordantError(f"cannot read it: {getattr(error, 'strerror', None) or one_line(error)}") from error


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


def check_place(path: Path) -> None:
    if not path.parent.is_dir():
        raise AffordantError(f"the folder {path.parent} does not exist")


def check_replaceable(folder: Path, kind: str, mark: str, others: Collection[str]) -> None:
    """Saving replaces the whole folder, so it must hold nothing but an earlier one of its kind, which has `mark`."""
    check_place(folder)
    if folder.exists():
        found = {path.name for path in folder.iterdir()} if folder.is_dir() else {folder.name}
        if found and (mark not in found or found - {mark, *others}):
            raise AffordantError(f"{folder} holds something other than {kind}; choose a new folder")


def digest(content: object) -> str:
    """A short hash of anything whose `repr` says all about it, the same in every process."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def folder_hash(folder: Path) -> str:
    """Of the names and contents of its files, hidden ones aside."""
    total = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and "/." not in f"/{name}":
            with path.open("rb") as file:
                total.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:16]


def runs_file() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "affordant" / "runs.sqlite"


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "affordant"
