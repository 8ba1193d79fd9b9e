"""A library's history. Networks lie in folders named by their hash and never change, and `library.yaml` names those in
use, so replacing that one file is the whole of a change."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..core.documents import read_document, versioned_text, write_versioned
from ..core.errors import AffordantError, unknown
from ..core.files import folder_hash, read_text, replacing
from ..core.validation import validated
from .library import SHIPPED, read_manifest
from .manifest import FORMAT as MANIFEST_FORMAT
from .manifest import MANIFEST, Manifest, Strict

FORMAT = 1
_LOCK_SECONDS = 60


class Version(Strict):
    number: int
    parent: int | None
    note: str
    time: str
    parts: dict[str, str]
    """The hash of each folder that it uses."""
    manifest: str
    """`library.yaml`, as it stood."""

    @property
    def hash(self) -> str:
        return hashlib.sha256(repr((self.manifest, sorted(self.parts.items()))).encode()).hexdigest()[:16]

    @property
    def file_name(self) -> str:
        return f"{self.number:04}-{self.hash}.yaml"


class History:
    def __init__(self, folder: Path) -> None:
        self.folder, self.versions = folder, dict[int, Version]()
        self.damage: list[str] = []
        """A record that was altered or cannot be read is left out, and does not stand in the way of the rest."""
        self._highest = 0
        for path in sorted(folder.glob("versions/[0-9]*-*.yaml")):
            try:
                self._highest = max(self._highest, int(path.name.partition("-")[0]))
                if (version := read_document(path, Version, FORMAT)).file_name != path.name:
                    raise AffordantError(f"{path} no longer has the hash in its name")
                self.versions[version.number] = version
            except (AffordantError, ValueError) as error:
                self.damage.append(str(error))

    def current(self) -> Version | None:
        """There is none if `library.yaml` was edited or written by other means."""
        text = self._text()
        return next((version for version in reversed(self.versions.values()) if version.manifest == text), None)

    def hash_of(self, part: str) -> str:
        return folder_hash(self.folder / part)

    def put(self, kind: str, label: str, write: Callable[[Path], None]) -> str:
        """Stores what `write` puts in a folder under `kind`, and returns its name."""
        (shelf := self.folder / kind).mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=shelf) as staging:
            write(draft := Path(staging) / label)
            place = shelf / f"{label}-{(found := folder_hash(draft))}"
            if folder_hash(place) != found:  # It is new, or its earlier copy was damaged.
                for file in draft.iterdir():
                    file.chmod(0o444)
                with replacing(place) as ready:
                    draft.rename(ready)
        return place.name

    def commit(self, content: dict[str, Any], note: str) -> Version:
        """`content` becomes the manifest."""
        parent = self._keep_present()
        manifest = validated(Manifest, content | {"version": self._highest + 1})
        text = versioned_text(MANIFEST_FORMAT, manifest.model_dump(mode="json", exclude_defaults=True))
        version = self._record(text, manifest, note, parent)
        self._switch_to(version)
        return version

    def roll_back(self, wanted: str | None) -> Version:
        """To a version's number or hash, or else to the one that the present one was made from."""
        present = self._keep_present()
        names = {name: each for each in self.versions.values() for name in (str(each.number), each.hash)}
        if wanted is None and (present is None or present.parent is None):
            raise AffordantError("there is no earlier version")
        if (name := wanted or str(present and present.parent)) not in names:
            raise unknown("version", name, map(str, self.versions))
        version = names[name]
        for part in (part for part, hashed in version.parts.items() if self.hash_of(part) != hashed):
            raise AffordantError(f"version {version.number} cannot be restored: its {part} has been changed or removed")
        self._switch_to(version)
        return version

    def _keep_present(self) -> Version | None:
        """A manifest that was edited by hand becomes a version before anything replaces it, even if it is broken."""
        text, current = self._text(), self.current()
        if text is None or current:
            return current
        try:
            manifest = read_manifest(self.folder)
        except AffordantError:
            manifest = None
        parent = self.versions.get(manifest.version or 0 if manifest else max(self.versions, default=0))
        return self._record(text, manifest, "edited by hand" if self.versions else "as it was found", parent)

    def _record(self, text: str, manifest: Manifest | None, note: str, parent: Version | None) -> Version:
        used = {f"policies/{motion.policy}" for motion in manifest.motions} if manifest else set()
        used |= {f"values/{manifest.values}"} if manifest and manifest.values else set()
        self._highest += 1
        version = self.versions[self._highest] = Version(
            number=self._highest,
            parent=parent.number if parent else None,
            note=note,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            # A part keeps the hash that it first had, so that a later version cannot cover up damage to it.
            parts={part: (parent and parent.parts.get(part)) or self.hash_of(part) for part in sorted(used)},
            manifest=text,
        )
        (path := self.folder / "versions" / version.file_name).parent.mkdir(exist_ok=True)
        write_versioned(path, FORMAT, version.model_dump())
        path.chmod(0o444)
        return version

    def _switch_to(self, version: Version) -> None:
        with replacing(self.folder / MANIFEST) as draft:
            draft.write_bytes(version.manifest.encode())

    def _text(self) -> str | None:
        return read_text(path) if (path := self.folder / MANIFEST).exists() else None


@contextmanager
def changing(folder: Path, create: bool = False) -> Iterator[History]:
    """One change at a time, so that none is lost."""
    if folder.resolve().is_relative_to(SHIPPED.parent.resolve()):
        raise AffordantError(f"{folder} is part of the package; copy it, and change the copy")
    try:
        folder.mkdir(parents=create, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_LOCK_SECONDS):
            yield History(folder)
    except Timeout as error:
        raise AffordantError(f"something else is changing {folder}") from error
    except OSError as error:
        raise AffordantError(f"cannot change {folder}: {error.strerror}") from error
