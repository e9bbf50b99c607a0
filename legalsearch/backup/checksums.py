"""The SHA-256 digest that ends a backup. SQLite ignores it, so the file still opens as it is."""

import hashlib
import os
from pathlib import Path

_LENGTH = hashlib.sha256().digest_size


def append(path: Path) -> None:
    with path.open("r+b") as file:
        file.write(hashlib.file_digest(file, "sha256").digest())
        file.flush()
        os.fsync(file.fileno())


def remove(path: Path) -> bool:
    """Cuts the digest off, and tells whether it fits the rest."""
    end = max(path.stat().st_size - _LENGTH, 0)
    with path.open("r+b") as file:
        file.seek(end)
        stated = file.read()
        file.truncate(end)
        file.seek(0)
        return hashlib.file_digest(file, "sha256").digest() == stated
