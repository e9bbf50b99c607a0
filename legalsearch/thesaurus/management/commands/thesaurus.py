from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.thesaurus.importing import import_file


class Command(LibraryCommand):
    help = "Imports or exports a thesaurus: SKOS or a table, by extension, gzipped or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["import"])
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", help="The thesaurus, where the file does not tell which.")
        parser.add_argument(
            "--dry-run", action="store_true", help="List what an import would change; save nothing."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with ProgressBars() as progress:
            report = import_file(
                options["file"], options["name"], progress, dry_run=options["dry_run"]
            )
        for warning in report.warnings:
            self.stdout.write(warning)
        for heading, lines in report.differences() if report.dry_run else ():
            for line in lines:
                self.stdout.write(f"{heading}: {line}")
        self.stdout.write(report.summary())
