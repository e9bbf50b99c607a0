"""What every benchmark needs: a library of its own, a clock and a table."""

import argparse
import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds eurlex/, scotus/, …")
    parser.add_argument("--home", type=Path, help="keep the library here, and reuse it next time")
    return parser


def open_library(home: Path | None = None) -> bool:
    """Starts Django in a scratch home, or in `home`. True if it holds no documents yet."""
    if home is None:
        home = Path(tempfile.mkdtemp(prefix="legalsearch-benchmark-"))
        atexit.register(shutil.rmtree, home, ignore_errors=True)
    os.environ["LEGALSEARCH_HOME"] = str(home)
    os.environ["DJANGO_SETTINGS_MODULE"] = "legalsearch.settings"
    import django

    django.setup()
    from legalsearch.documents.models import Document
    from legalsearch.management.base import prepare_database

    prepare_database()
    return not Document.objects.exists()


def command(*words: object) -> None:
    from django.core.management import call_command

    call_command(*map(str, words))


def load_eurlex(data: Path) -> None:
    command("thesaurus", "import", data / "eurlex/eurovoc.ttl.gz")
    files = sorted((data / "eurlex").glob("*.jsonl.gz"))
    command("load", *files, "--collection", "eurlex", "--public")


def load_scotus(data: Path) -> None:
    command("thesaurus", "import", data / "scotus/issues.ttl")
    command("load", data / "scotus/opinions.jsonl.gz", "--collection", "scotus", "--public")


def milliseconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median wall time, after one run to warm up."""
    work()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """A real `serve` on the open library's home; gives its address."""
    manage = Path(__file__).parent.parent / "manage.py"
    arguments = [sys.executable, manage, "serve", "--port", "0", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1].rstrip("/")
        finally:
            server.terminate()
