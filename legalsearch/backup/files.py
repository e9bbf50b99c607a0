"""Making and restoring backups.

A backup is an SQLite database with the library's own tables and record of migrations, so any later
release can bring it forward.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from legalsearch.backup import checksums, counters, postgresql
from legalsearch.backup.sole_use import sole_use
from legalsearch.errors import UserError
from legalsearch.index.models import LibraryState
from legalsearch.progress import Progress, silent


def back_up(path: Path, progress: Progress = silent) -> None:
    """One moment of the database, taken while it is in use. The file appears only when whole."""
    try:
        with _draft(path.parent) as draft:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:
                    cursor.execute("VACUUM INTO %s", [str(draft)])
            else:
                _migrate(draft)
                with _open(draft) as file:
                    postgresql.copy_out(file, progress)
            checksums.append(draft)
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"{path} could not be written: {cause}.") from error


def restore(path: Path, progress: Progress = silent) -> None:
    """Replaces all that the database holds, in one transaction."""
    with sole_use(), _draft(settings.HOME) as draft:
        try:
            shutil.copyfile(path, draft)
        except OSError as error:
            raise UserError(f"{path} could not be copied: {error.strerror}.") from error
        if not checksums.remove(draft):
            raise UserError(f"{path} is not a backup of a library, or it is damaged.")
        if _lacks_migrations(draft, path):
            _migrate(draft)
        with _open(draft) as file:
            counters.raise_in_file(file, counters.in_database())
            # The name of the OpenSearch index: a copy must not write to its original's.
            own = LibraryState.objects.get_or_create(pk=1)[0].library
            file.execute("UPDATE index_librarystate SET library = ?", [own.hex])
            file.commit()
            if connection.vendor == "sqlite":
                _copy_over_database(file)
            else:
                postgresql.copy_in(file, progress)
    ContentType.objects.clear_cache()


def _copy_over_database(file: sqlite3.Connection) -> None:
    with connection.wrap_database_errors:
        file.backup(connection.connection)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Or the log stays as large as the copy.


def _lacks_migrations(draft: Path, path: Path) -> bool:
    """Refuses a file that this release cannot restore."""
    with _open(draft) as file:
        applied = set(file.execute("SELECT app, name FROM django_migrations"))
    migrations = MigrationLoader(None).disk_migrations
    squashed = {old for migration in migrations.values() for old in migration.replaces}
    if applied - migrations.keys() - squashed:
        raise UserError(f"{path} was made by a later release. Upgrade, then restore it.")
    return not applied >= migrations.keys()


def _migrate(draft: Path) -> None:
    """In a process of its own, because data migrations write to the default database."""
    environment = {
        **os.environ,
        "DATABASE_URL": f"sqlite:///{quote(str(draft))}",
        "LEGALSEARCH_HOME": str(draft.parent),
        "DJANGO_SETTINGS_MODULE": "legalsearch.settings",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-P", "-m", "django", "migrate", "--skip-checks"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise UserError(f"The backup's tables could not be brought up to date: {cause}")


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="unfinished-backup-", dir=folder.absolute()) as scratch:
        draft = Path(scratch, "library.sqlite3")
        draft.touch(mode=0o600)
        yield draft


@contextmanager
def _open(draft: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(draft)) as file:
        file.execute("PRAGMA journal_mode=OFF")  # A draft that fails is thrown away.
        yield file
