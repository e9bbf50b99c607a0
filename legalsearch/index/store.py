"""The index's local files: arrays that only grow, and a manifest that says how far they hold.

Nothing counts until the manifest is replaced, so a writer may die at any moment.
"""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from legalsearch.index.arrays import FILE_TYPES
from legalsearch.index.revisions import Revision
from legalsearch.text import tokens

_FORMAT = [1, tokens.VERSION]
_MANIFEST = "manifest.json"
_CHUNK = 1 << 22


class Seal(NamedTuple):
    size: int
    modified: int
    checksum: int


class Store:
    def __init__(self, folder: Path, revision: Revision, seals: dict[str, Seal]) -> None:
        self.folder = folder
        self.engine_folder = folder / "engine"
        self.revision = revision
        self.seals = seals

    @classmethod
    def published(cls, root: Path) -> Self | None:
        try:
            manifest = json.loads((root / _MANIFEST).read_bytes())
            content = manifest["content"]
            if manifest["checksum"] != _checksum(content) or content["format"] != _FORMAT:
                return None
        except (OSError, ValueError, KeyError, TypeError):
            return None
        seals = {name: Seal(*seal) for name, seal in content["seals"].items()}
        return cls(root / content["folder"], Revision(*content["revision"]), seals)

    @classmethod
    def create(cls, root: Path) -> Self:
        folder = Path(tempfile.mkdtemp(prefix="generation-", dir=root))
        store = cls(folder, Revision(0, 0), dict.fromkeys(FILE_TYPES, Seal(0, 0, 0)))
        store.engine_folder.mkdir()
        for name in FILE_TYPES:
            (folder / name).touch()
        return store

    def count(self, name: str) -> int:
        return self.seals[name].size // np.dtype(FILE_TYPES[name]).itemsize

    def read(self, name: str) -> NDArray[Any]:
        if not self.count(name):
            return np.frombuffer(b"", FILE_TYPES[name])
        return np.asarray(np.memmap(self.folder / name, FILE_TYPES[name], "r", 0, self.count(name)))

    def append(self, name: str, data: bytes) -> None:
        size, modified, checksum = self.seals[name]
        with (self.folder / name).open("r+b") as file:
            file.seek(size)  # Over whatever a writer that died left behind.
            file.write(data)
        self.seals[name] = Seal(size + len(data), modified, zlib.crc32(data, checksum))

    def publish(self, revision: Revision) -> None:
        """Makes this the store that readers open, and removes every other."""
        self.revision = revision
        seals = {}
        for name in [*FILE_TYPES, *self._engine_files()]:
            path = self.folder / name
            stat, seal = path.stat(), self.seals.get(name)
            if seal is None or seal.modified != stat.st_mtime_ns:
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
                if seal is None or name not in FILE_TYPES:
                    seal = Seal(stat.st_size, 0, _file_checksum(path, stat.st_size))
            seals[name] = seal._replace(modified=stat.st_mtime_ns)
        self.seals = seals
        root = self.folder.parent
        content = {
            "format": _FORMAT,
            "folder": self.folder.name,
            "revision": revision,
            "seals": seals,
        }
        draft = root / "manifest.draft"
        draft.write_text(json.dumps({"content": content, "checksum": _checksum(content)}))
        draft.replace(root / _MANIFEST)
        for other in root.glob("generation-*"):
            if other != self.folder:
                shutil.rmtree(other, ignore_errors=True)

    def withdraw(self) -> None:
        """Stops every process from serving these files."""
        (self.folder.parent / _MANIFEST).unlink(missing_ok=True)

    def untouched(self) -> bool:
        """Cheap enough to ask on every turn."""
        return next(self._touched(), None) is None

    def sound(self, thorough: bool = False) -> bool:
        """Whether every file still holds what was published. Only `thorough` sees bit rot."""
        try:
            return all(
                _file_checksum(self.folder / name, self.seals[name].size)
                == self.seals[name].checksum
                for name in (self.seals if thorough else self._touched())
            )
        except (OSError, EOFError):
            return False

    def _touched(self) -> Iterator[str]:
        folder = str(self.folder)
        for name, seal in self.seals.items():
            try:
                stat = os.stat(f"{folder}/{name}")  # noqa: PTH116 (pathlib triples the cost)
                if stat.st_mtime_ns != seal.modified or stat.st_size < seal.size:
                    yield name
            except OSError:
                yield name

    def _engine_files(self) -> list[str]:
        paths = self.engine_folder.iterdir()
        return [f"engine/{path.name}" for path in paths if "lock" not in path.name.lower()]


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
