"""The folder that holds this installation's local files."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_home() -> Path:
    home = Path(os.environ.get("LEGALSEARCH_HOME") or user_data_path("legalsearch")).absolute()
    try:
        # Private collections are stored here in the clear.
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"Cannot use {home}: {error.strerror}. Set LEGALSEARCH_HOME to another folder."
        ) from None
    return home


def secret_key(home: Path, replacement: str = "") -> str:
    """This machine's copy of the library's key. Settings need it before there is a database."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if replacement or not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(replacement or secrets.token_urlsafe(50))
        return path.read_text()
