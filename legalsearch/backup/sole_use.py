"""A restore needs the database to itself. A server stays connected, so the database can tell."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import OperationalError, connection

from legalsearch.errors import UserError

PATIENCE = 5.0  # seconds, for connections that are closing
_IN_USE = "The library is in use. Stop the server and any other command, on every machine."
_OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
        AND pid <> pg_backend_pid()
"""


@contextmanager
def sole_use() -> Iterator[None]:
    with closing(connection):  # Closing it frees SQLite's lock.
        if connection.vendor == "sqlite":
            _lock_sqlite()
        else:
            _wait_for_postgresql()
        yield


def _lock_sqlite() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE * 1000:.0f}")
        cursor.execute("PRAGMA locking_mode=EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if "locked" in str(error):
                raise UserError(_IN_USE) from None
            raise
        cursor.execute("COMMIT")


def _wait_for_postgresql() -> None:
    deadline = time.monotonic() + PATIENCE
    with connection.cursor() as cursor:
        while cursor.execute(_OTHER_SESSIONS).fetchone()[0]:
            if time.monotonic() >= deadline:
                raise UserError(_IN_USE)
            time.sleep(0.1)
