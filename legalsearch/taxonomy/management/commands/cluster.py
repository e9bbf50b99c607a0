from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from clustering.bisection import cluster
from clustering.cluto import parse_matrix, weigh
from legalsearch.documents.readers.decoding import decode
from legalsearch.documents.readers.unpacking import gunzip
from legalsearch.errors import UserError
from legalsearch.management.base import LibraryCommand


class Command(LibraryCommand):
    help = "Clusters the rows of a CLUTO matrix and prints one cluster number a line, from 0."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matrix", type=Path, required=True, help="plain, or ending in .gz")
        parser.add_argument("-k", type=int, required=True, help="the number of clusters")
        parser.add_argument("--criterion", choices=("i1", "i2"), default="i2")
        parser.add_argument("--seed", type=int, default=0, help="another seed gives another run")

    def handle(self, *args: Any, matrix: Path, k: int, seed: int, **options: Any) -> None:
        try:
            content = matrix.read_bytes()
            text = decode(gunzip(content) if matrix.suffix.lower() == ".gz" else content)
        except OSError as error:
            raise UserError(f"Cannot read {matrix}: {error.strerror}.") from error
        except UserError as error:
            raise UserError(f"Cannot read {matrix}: {error}.") from error
        try:
            counts = parse_matrix(text)
        except ValueError as error:
            raise UserError(f"{matrix} is not a CLUTO matrix: {error}.") from error
        if not 1 <= k <= counts.height:
            raise UserError(f"-k must be from 1 to {counts.height}, the number of rows.")
        if seed < 0:
            raise UserError("--seed must not be negative.")
        labels = cluster(weigh(counts), k, criterion=options["criterion"], seed=seed)
        self.stdout.write("\n".join(map(str, labels.tolist())))
