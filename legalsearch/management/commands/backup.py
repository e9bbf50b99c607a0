from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from legalsearch.backup.files import back_up
from legalsearch.errors import UserError
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = "Save the whole library, with its users and their research, in one file. Safe in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if file.resolve() == Path(settings.DATABASES["default"]["NAME"]).resolve():
            raise UserError(f"{file} is the library itself. Name another file.")
        if file.is_dir():
            raise UserError(f"{file} is a folder. Name a file, such as {file / 'library.backup'}.")
        if file.exists() and not replace:
            raise UserError(f"{file} exists. Name another file, or add --replace.")
        with ProgressBars() as progress:
            back_up(file, progress)
        self.stdout.write(
            f"Saved the library in {file} ({file.stat().st_size / 1e6:,.1f} MB). "
            "It holds private collections and the secret key, so keep it private."
        )
