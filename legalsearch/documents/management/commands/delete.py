from argparse import ArgumentParser
from typing import Any

from legalsearch.documents.deleting import delete_documents
from legalsearch.documents.lookup import find_row
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = "Remove documents. If any id is unknown, none is removed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="+", metavar="ID")
        parser.add_argument("--collection", metavar="NAME", help="for an id that two share")

    def handle(self, *args: Any, **options: Any) -> None:
        rows = {find_row(key, options["collection"]) for key in options["ids"]}
        with ProgressBars() as progress:
            delete_documents(rows, progress)
        self.stdout.write(f"Deleted {len(rows):,} document{'' if len(rows) == 1 else 's'}.")
