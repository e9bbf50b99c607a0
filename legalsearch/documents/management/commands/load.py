import gzip
import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from legalsearch.documents.models import Collection
from legalsearch.documents.records import Record, record_from
from legalsearch.documents.saving import save_records
from legalsearch.errors import UserError
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = "Add or update documents from JSON Lines files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--collection", default="documents", metavar="NAME")
        parser.add_argument("--public", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["collection"]
        collection = Collection.objects.filter(name=name, is_sample=False).first() or Collection(
            name=name, public=options["public"]
        )
        with ProgressBars() as progress:
            saved = save_records(collection, self.records(options["paths"]), progress)
        if not saved.total:
            raise UserError("No document was loaded.")
        self.stdout.write(f"Loaded {saved.total:,} documents into “{name}”.")

    def records(self, paths: list[Path]) -> Iterator[Record]:
        for path in paths:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
                for number, line in enumerate(lines, 1):
                    try:
                        if line.strip():
                            yield record_from(json.loads(line))
                    except (UserError, ValueError) as error:
                        self.stderr.write(f"{path}, line {number}: {error}")
