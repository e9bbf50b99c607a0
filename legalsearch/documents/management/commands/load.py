from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from legalsearch.documents.loading import collection_named, load
from legalsearch.documents.management.reporting import print_report
from legalsearch.documents.sources import Sources
from legalsearch.errors import UserError
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = (
        "Add or update documents from files, folders and ZIP files: JSON Lines, JSON, PDF, DOCX, "
        "HTML, text, Akoma Ntoso, USLM, CSV and XLSX."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--collection", default="documents", metavar="NAME", help="default: documents"
        )
        parser.add_argument(
            "--public", action="store_true", help="let everyone see a new collection"
        )
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            help="a new collection's default; otherwise that of its first documents",
        )
        parser.add_argument(
            "--dates", choices=["dmy", "mdy"], help="how to read a date such as 01/02/2024"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        public, language = options["public"], options["language"] or ""
        collection = collection_named(options["collection"], public=public, language=language)
        if language not in ("", collection.language):
            raise UserError(
                f"The default language of “{collection.name}” is {collection.language}. Change it "
                "in the admin, or load into another collection."
            )
        sources = Sources.on_disk(options["paths"])
        with ProgressBars() as progress:
            report = load(collection, sources, progress, date_order=options["dates"])
        if public and not collection.public:
            self.stderr.write(
                f"“{collection.name}” stays private, as loading never changes who sees a "
                "collection. Make it public in the admin."
            )
        print_report(self, report)
