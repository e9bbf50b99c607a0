"""Backups on whichever database the tests run on. tests/faults/ moves one between the two."""

import sqlite3
from contextlib import closing, nullcontext

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.migrations.loader import MigrationLoader

from legalsearch.backup import checksums, files, sole_use
from legalsearch.documents.deleting import delete_documents
from legalsearch.documents.models import Document, Original
from legalsearch.index.models import LibraryState, SigningKey

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(library, tmp_path, monkeypatch):
    # Threads of other tests may still be connected. tests/faults/ restores with the check.
    monkeypatch.setattr(files, "sole_use", nullcontext)
    library.add(
        {"text": "salvage à forfait", "date": "1999-02-03", "headnotes": ["“Held”"]}, "gone"
    )
    Original.objects.create(document_id=library.row("d1"), name="a.pdf", content=b"\0\xff")
    User.objects.create_user("ana")
    delete_documents([library.row("d2")])
    call_command("backup", path := tmp_path / "library.backup")
    return path


def everything():
    models = [one for one in apps.get_models(include_auto_created=True) if one is not LibraryState]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def alter(path, *statements):
    assert checksums.remove(path)
    with closing(sqlite3.connect(path)) as file:
        file.executescript(";".join(statements))
    checksums.append(path)


def test_a_restore_brings_back_every_table_and_reuses_no_row(library, backup, settings):
    saved, key = everything(), settings.SECRET_KEY
    library.add({"id": "d1", "text": "towage"}, {"id": "later", "text": "towage"})
    last_row = library.row("later")
    SigningKey.objects.update(value="another installation's")
    with pytest.raises(CommandError, match=r"already has collections, users.*--replace"):
        call_command("restore", backup)
    assert library.find("towage") == {"d1", "later"}

    call_command("restore", backup, "--replace")
    assert everything() == saved
    assert key == settings.SECRET_KEY == (settings.HOME / "secret-key").read_text()
    assert (library.find("salvage"), library.find("towage")) == ({"d1"}, set())
    library.add({"id": "next", "text": "pilotage"})
    assert library.row("next") > last_row


def test_a_backup_of_an_earlier_release_is_migrated(library, backup):
    graph = MigrationLoader(None).graph
    undone = graph.backwards_plan(("index", "0002_signing_key"))
    assert len(undone) == 1, "Undo the later migrations here too."
    alter(
        backup,
        "DROP TABLE index_signingkey",
        "DELETE FROM django_migrations WHERE name = '0002_signing_key'",
    )
    before = backup.read_bytes()
    call_command("restore", backup, "--replace")
    assert library.find("salvage") == {"d1"} and SigningKey.objects.count() == 1
    assert backup.read_bytes() == before


def test_what_cannot_be_restored_is_refused_and_changes_nothing(library, backup, tmp_path):
    content = backup.read_bytes()
    damaged = {
        "empty": b"",
        "text": b"notes" * 999,
        "cut": content[:-8192],
        "one letter changed": content.replace(b"salvage", b"selvage", 1),
    }
    for name, bad in damaged.items():
        (tmp_path / name).write_bytes(bad)
        with pytest.raises(CommandError, match="not a backup of a library, or it is damaged"):
            call_command("restore", tmp_path / name, "--replace")
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", tmp_path / "absent", "--replace")
    alter(
        backup, "INSERT INTO django_migrations VALUES (NULL, 'index', '0099_later', '2099-01-01')"
    )
    with pytest.raises(CommandError, match="later release"):
        call_command("restore", backup, "--replace")
    assert Document.objects.count() == 1


def test_a_backup_is_private_and_overwrites_nothing_unasked(backup, tmp_path):
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match=r"exists.*--replace"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="could not be written: No such file"):
        call_command("backup", tmp_path / "absent" / "file")
    assert not list(tmp_path.glob("unfinished-*"))


def test_a_library_in_use_is_not_replaced(library, backup, monkeypatch):
    monkeypatch.setattr(files, "sole_use", sole_use.sole_use)
    monkeypatch.setattr(sole_use, "PATIENCE", 0)
    library.add({"id": "later", "text": "towage"})
    with closing(connections.create_connection("default")) as idle:
        idle.cursor().execute("SELECT 1 FROM auth_user").fetchall()
        with pytest.raises(CommandError, match=r"in use\. Stop the server"):
            call_command("restore", backup, "--replace")
    assert library.find("towage") == {"later"}


def test_a_backup_opens_as_an_sqlite_file(backup):
    with closing(sqlite3.connect(backup)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert file.execute("SELECT key FROM documents_document").fetchall() == [("d1",)]
