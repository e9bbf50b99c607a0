"""The index's local files, and a manifest that says which of them count.

Arrays only grow, and an engine writes to a linked copy of its folder. So nothing that the manifest
names ever changes: readers need no lock, and a writer may die at any moment.
"""

import json
import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from legalsearch.index.arrays import FILE_TYPES, Arrays
from legalsearch.index.revisions import Revision
from legalsearch.text import tokens

_FORMAT = [5, tokens.VERSION]
_MANIFEST = "manifest.json"
# While this file exists, a writer is why the arrays are newer than their seals.
_APPENDING = "appending"
_DIGESTED = ("entries", "terms", "values")  # The other arrays are only mapped.
_CHUNK = 1 << 22


class Seal(NamedTuple):
    size: int
    modified: int
    checksum: int


_last_read: tuple[Path, dict[str, Seal], Arrays] | None = None


@dataclass
class Store:
    folder: Path
    engine_name: str
    revision: Revision
    seals: dict[str, Seal]  # of the arrays
    engine_seals: dict[str, Seal]

    @classmethod
    def published(cls, root: Path) -> Self | None:
        try:
            manifest = json.loads((root / _MANIFEST).read_bytes())
            content = manifest["content"]
            if manifest["checksum"] != _checksum(content) or content["format"] != _FORMAT:
                return None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        seals = [{name: Seal(*seal) for name, seal in part.items()} for part in content["seals"]]
        revision = Revision(*content["revision"])
        return cls(root / content["folder"], content["engine"], revision, *seals)

    @classmethod
    def create(cls, folder: Path) -> Self:
        store = cls(
            folder, "engine-0", Revision(0, 0), dict.fromkeys(FILE_TYPES, Seal(0, 0, 0)), {}
        )
        store.engine_folder.mkdir(parents=True)
        for name in FILE_TYPES:
            (folder / name).touch()
        return store

    @property
    def engine_folder(self) -> Path:
        return self.folder / self.engine_name

    def count(self, name: str) -> int:
        return self.seals[name].size // np.dtype(FILE_TYPES[name]).itemsize

    def arrays(self) -> Arrays:
        """Works out only what has been appended since this process last asked."""
        global _last_read
        folder, seals, earlier = _last_read or (None, {}, None)
        if folder != self.folder or not all(self._extends(*seal) for seal in seals.items()):
            earlier = None
        if earlier and all(seal.size == self.seals[name].size for name, seal in seals.items()):
            return earlier
        arrays = Arrays({name: self._map(name) for name in FILE_TYPES}, earlier)
        _last_read = self.folder, {name: self.seals[name] for name in _DIGESTED}, arrays
        return arrays

    def append(self, name: str, data: bytes) -> None:
        size, modified, checksum = self.seals[name]
        (self.folder / _APPENDING).touch()
        with (self.folder / name).open("r+b") as file:
            file.seek(size)
            file.write(data)
        self.seals[name] = Seal(size + len(data), modified, zlib.crc32(data, checksum))

    def branch_engine(self) -> None:
        """Engines add and replace files but rewrite none, so links make a safe copy."""
        source, names = self.engine_folder, self._engine_files()
        self.engine_name = f"engine-{secrets.token_hex(6)}"
        self.engine_folder.mkdir()
        for name in names:
            (self.engine_folder / name).parent.mkdir(exist_ok=True)
            try:
                (self.engine_folder / name).hardlink_to(source / name)
            except OSError:  # Some file systems have no links.
                shutil.copy2(source / name, self.engine_folder / name)

    def become_generation(self) -> None:
        name = f"generation-{secrets.token_hex(6)}"
        self.folder = self.folder.rename(self.folder.with_name(name))

    def seal(self) -> None:
        """Puts what is new on the disk, and records how to know it again."""
        self.seals = {
            name: seal._replace(modified=_flush(self.folder / name, seal).st_mtime_ns)
            for name, seal in self.seals.items()
        }
        known, self.engine_seals = self.engine_seals, {}
        for name in self._engine_files():
            path, seal = self.engine_folder / name, known.get(name)
            stat = _flush(path, seal)
            # A rewritten list of segments may keep its size and, within one tick, its time.
            if seal is None or seal.modified != stat.st_mtime_ns or name.endswith(".json"):
                seal = Seal(stat.st_size, stat.st_mtime_ns, _file_checksum(path, stat.st_size))
            self.engine_seals[name] = seal

    def publish(self) -> None:
        """Makes this the store that readers open."""
        self.seal()
        content = {
            "format": _FORMAT,
            "folder": self.folder.name,
            "engine": self.engine_name,
            "revision": self.revision,
            "seals": [self.seals, self.engine_seals],
        }
        draft = self.folder / "manifest.draft"
        draft.write_text(json.dumps({"content": content, "checksum": _checksum(content)}))
        _flush(draft, None)
        draft.replace(self.folder.parent / _MANIFEST)
        (self.folder / _APPENDING).unlink(missing_ok=True)

    def withdraw(self) -> None:
        """Stops every process from opening these files."""
        (self.folder.parent / _MANIFEST).unlink(missing_ok=True)

    @classmethod
    def sweep(cls, root: Path) -> None:
        """Removes what the manifest does not name. Those who have it open keep reading it."""
        store = cls.published(root)
        kept = (store.folder, store.engine_folder) if store else ()
        for folder in [*root.glob("generation-*"), *root.glob("generation-*/engine-*")]:
            if folder not in kept:
                shutil.rmtree(folder, ignore_errors=True)
        if store and (store.folder / _APPENDING).exists():
            for name, seal in store.seals.items():
                path = store.folder / name
                if path.exists() and path.stat().st_size > seal.size:
                    os.truncate(path, seal.size)

    def untouched(self) -> bool:
        """Cheap enough to ask on every turn."""
        return not any(self._touched())

    def readable(self) -> bool:
        """Untouched, but for what a writer is appending."""
        # In this order, since a writer may begin between the two looks.
        return self.untouched() or not any(self._touched((self.folder / _APPENDING).exists()))

    def sound(self, thorough: bool = False) -> bool:
        """Whether every file still holds what was published. Only `thorough` sees bit rot."""
        suspects = self._sealed() if thorough else self._touched()
        try:
            return all(
                _file_checksum(Path(path), one.size) == one.checksum for path, one in suspects
            )
        except (OSError, EOFError):
            return False

    def _sealed(self) -> Iterator[tuple[str, Seal]]:
        """Paths as strings, since pathlib triples the cost of a turn's check."""
        folder = str(self.folder)
        for name, seal in self.seals.items():
            yield f"{folder}/{name}", seal
        for name, seal in self.engine_seals.items():
            yield f"{folder}/{self.engine_name}/{name}", seal

    def _touched(self, appending: bool = False) -> Iterator[tuple[str, Seal]]:
        for place, (path, seal) in enumerate(self._sealed()):
            try:
                stat = os.stat(path)  # noqa: PTH116
            except OSError:
                yield path, seal
                continue
            may_grow = appending and place < len(self.seals)
            if stat.st_size < seal.size or not (may_grow or stat.st_mtime_ns == seal.modified):
                yield path, seal

    def _extends(self, name: str, earlier: Seal) -> bool:
        """False if what was read then belonged to a write that failed."""
        now = self.seals[name]
        added = self._map(name).view(np.uint8)[earlier.size :]
        return now.size >= earlier.size and zlib.crc32(added.data, earlier.checksum) == now.checksum

    def _map(self, name: str) -> NDArray[Any]:
        if not self.count(name):
            return np.frombuffer(b"", FILE_TYPES[name])
        return np.asarray(np.memmap(self.folder / name, FILE_TYPES[name], "r", 0, self.count(name)))

    def _engine_files(self) -> list[str]:
        """They stand in a folder for each collection."""
        names = (f"{path.parent.name}/{path.name}" for path in self.engine_folder.glob("*/*"))
        return [name for name in names if not name.lower().endswith("lock")]


def _flush(path: Path, seal: Seal | None) -> os.stat_result:
    stat = path.stat()
    if seal is None or seal.modified != stat.st_mtime_ns:
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    return stat


def _checksum(content: Any) -> int:
    return zlib.crc32(json.dumps(content).encode())


def _file_checksum(path: Path, size: int) -> int:
    checksum = 0
    with path.open("rb") as file:
        while size:
            chunk = file.read(min(size, _CHUNK))
            if not chunk:
                raise EOFError(path)
            checksum, size = zlib.crc32(chunk, checksum), size - len(chunk)
    return checksum
