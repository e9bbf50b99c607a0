"""The last number that each table gave out, which may be of a row since deleted."""

import sqlite3

from django.db import connection


def in_database() -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            return dict(cursor.fetchall())
        counters = {}
        for table, sequence in _sequences().items():
            cursor.execute(f"SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {sequence}")
            counters[table] = cursor.fetchone()[0]
        return counters


def raise_in_file(file: sqlite3.Connection, counters: dict[str, int]) -> None:
    held = _in_file(file)
    for table, last in counters.items():
        if last > held.get(table, 0):
            file.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last])


def set_in_postgresql(file: sqlite3.Connection) -> None:
    held = _in_file(file)
    with connection.cursor() as cursor:
        for table, sequence in _sequences().items():
            if last := held.get(table):
                cursor.execute("SELECT setval(%s, %s)", [sequence, last])


def _in_file(file: sqlite3.Connection) -> dict[str, int]:
    return dict(file.execute("SELECT name, seq FROM sqlite_sequence"))


def _sequences() -> dict[str, str]:
    with connection.cursor() as cursor:
        return {
            table: connection.ops.quote_name(sequence["name"])
            for table in connection.introspection.django_table_names(only_existing=True)
            for sequence in connection.introspection.get_sequences(cursor, table)
        }
