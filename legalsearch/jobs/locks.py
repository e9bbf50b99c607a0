"""A lock among all the processes that share the database, freed when its holder dies."""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock


@contextmanager
def library_lock(name: str) -> Iterator[None]:
    """Waits for its turn. Not re-entrant."""
    if connection.vendor != "postgresql":
        # SQLite is never shared between machines.
        with FileLock(settings.HOME / f"{name}.lock"):
            yield
        return
    # The lock lasts as long as this connection, which nothing else can close or roll back.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(name.encode())])
        yield
