from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from legalsearch.errors import UserError
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.thesaurus.exporting import export, thesaurus_named
from legalsearch.thesaurus.importing import import_file


class Command(LibraryCommand):
    help = "Imports or exports a thesaurus: SKOS or a table, by extension, gzipped or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["import", "export"])
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", help="The thesaurus, where the file does not tell which.")
        parser.add_argument(
            "--dry-run", action="store_true", help="List what an import would change; save nothing."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "import":
            self._import(options["file"], options["name"], options["dry_run"])
        elif options["dry_run"]:
            raise UserError("--dry-run is for imports.")
        else:
            self._export(options["file"], options["name"])

    def _import(self, path: Path, name: str | None, dry_run: bool) -> None:
        with ProgressBars() as progress:
            report = import_file(path, name, progress, dry_run=dry_run)
        for warning in report.warnings:
            self.stdout.write(warning)
        for heading, lines in report.differences() if dry_run else ():
            for line in lines:
                self.stdout.write(f"{heading}: {line}")
        if report.adopted:
            self.stdout.write(
                f"Candidate terms {'to adopt' if dry_run else 'adopted'}: {report.adopted}."
            )
        self.stdout.write(report.summary())

    def _export(self, path: Path, name: str | None) -> None:
        thesaurus = thesaurus_named(name)
        try:
            path.write_bytes(export(thesaurus, path.name))
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}") from error
        self.stdout.write(f"Exported {thesaurus.name} to {path}.")
