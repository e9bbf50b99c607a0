"""Copies every table between PostgreSQL and an SQLite file with the same migrations."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import Any
from uuid import UUID

import psycopg
from django.db import DataError, IntegrityError, connection, transaction

from legalsearch.backup import counters
from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.progress import Progress

# As Django stores them in SQLite. PostgreSQL reads these forms too.
_FOR_SQLITE: dict[type, Callable[[Any], str]] = {
    datetime: lambda moment: str(moment.replace(tzinfo=None)),
    date: str,
    UUID: lambda key: key.hex,
}
_JSON_ESCAPE = re.compile(r"\\(?:u0000|.)")


def copy_out(file: sqlite3.Connection, progress: Progress) -> None:
    with revisions.reading(), connection.wrap_database_errors:
        for table, columns in _tables(file, progress):
            file.execute(f"DELETE FROM {table}")
            with psycopg.Cursor(connection.connection) as cursor:
                rows = cursor.stream(f"SELECT {', '.join(columns)} FROM {table}")
                insert = f"INSERT INTO {table} VALUES ({', '.join('?' for _ in columns)})"
                file.executemany(insert, map(_for_sqlite, rows))
        counters.raise_in_file(file, counters.in_database())
    file.commit()


def copy_in(file: sqlite3.Connection, progress: Progress) -> None:
    try:
        with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(f"TRUNCATE {', '.join(_table_names())}")
            for table, columns in _tables(file, progress):
                cursor.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")
                is_json = [column.type_display == "jsonb" for column in cursor.description]
                with cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                    for row in file.execute(f"SELECT * FROM {table}"):
                        copy.write_row(list(map(_for_postgresql, row, is_json)))
            counters.set_in_postgresql(file)
            cursor.execute(f"ANALYZE {', '.join(_table_names())}")
    except (DataError, IntegrityError) as error:
        raise UserError(f"PostgreSQL refused the backup, so nothing changed: {error}") from error


def _table_names() -> list[str]:
    names = connection.introspection.django_table_names(only_existing=True)
    return sorted(map(connection.ops.quote_name, names))


def _tables(file: sqlite3.Connection, progress: Progress) -> Iterator[tuple[str, list[str]]]:
    """Each with its columns in the file's order."""
    names = _table_names()
    for done, table in enumerate(names):
        progress("Copying tables", done, len(names))
        described = file.execute(f"SELECT * FROM {table} LIMIT 0").description
        yield table, [connection.ops.quote_name(column[0]) for column in described]


def _for_sqlite(row: tuple[Any, ...]) -> list[Any]:
    return [_FOR_SQLITE[type(one)](one) if type(one) in _FOR_SQLITE else one for one in row]


def _for_postgresql(value: Any, is_json: bool) -> Any:
    """PostgreSQL cannot store the null character, so it becomes a space."""
    if not isinstance(value, str):
        return value
    if is_json and "\\u0000" in value:
        return _JSON_ESCAPE.sub(lambda found: " " if found[0] == "\\u0000" else found[0], value)
    return value.replace("\0", " ")
