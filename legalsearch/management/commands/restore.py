from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from legalsearch.backup.files import restore
from legalsearch.documents.models import Collection, Document
from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.management.base import LibraryCommand, adopt_secret_key
from legalsearch.progress import ProgressBars
from legalsearch.thesaurus.models import Thesaurus


class Command(LibraryCommand):
    help = "Fill this library from a backup, on SQLite or PostgreSQL. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="discard what the library holds now"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not replace and (held := _holdings()):
            raise UserError(
                f"This library already has {', '.join(held)}. "
                "Restore into an empty one, or add --replace to discard them."
            )
        with ProgressBars() as progress:
            restore(file, progress)
            adopt_secret_key()
            snapshot.catch_up(progress)
        self.stdout.write(f"Restored {Document.objects.count():,} documents from {file}.")


def _holdings() -> list[str]:
    kinds = {
        "collections": Collection.objects.filter(is_sample=False),
        "thesauri": Thesaurus.objects.filter(is_sample=False),
        "users": User.objects.all(),
    }
    return [name for name, found in kinds.items() if found.exists()]
