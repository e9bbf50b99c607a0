"""Themes, proposed taxonomies and folding, on collections loaded without their descriptors."""

import gzip
import json
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.harness import arguments, milliseconds, open_library, print_table

FILES = {"scotus": "scotus/opinions*", "eurlex": "eurlex/*", "portugal": "portugal/stj-train*"}
QUERIES = {
    "scotus": [
        *("search warrant", "tax", "discrimination", "free speech", "death penalty"),
        *("antitrust", "immigration", "arbitration", "patent", "water"),
    ],
    "eurlex": ["waste", "sanctions", "tobacco", "regulation"],
    "portugal": ["divórcio", "despedimento", "homicídio", "seguro"],
}
LARGE = 250_000
REPEATS = 5


def records(data: Path, *patterns: str) -> Iterator[dict[str, Any]]:
    for path in sorted(path for one in patterns for path in data.glob(f"{one}.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                yield record | {"descriptors": []}


def load(name: str, source: Iterator[dict[str, Any]]) -> None:
    from legalsearch.documents.models import Collection
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records

    save_records(Collection(name=name, public=True), map(record_from, source))


def cpu_milliseconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return 1000 * (time.process_time() - started)

    return median(once() for _ in range(REPEATS))


def measure_query(collection: str, words: str) -> tuple[list[object], str]:
    from legalsearch.index.view import view_of_everything
    from legalsearch.query import tree
    from legalsearch.query.parser import parse
    from legalsearch.taxonomy.duplicates import fold
    from legalsearch.taxonomy.themes import SAMPLE_SIZE, themes
    from legalsearch.text.tokens import words_of

    view, asked = view_of_everything(), frozenset(words_of(words))
    query = parse(f"collection({collection}) {words}").tree
    hits = view.match(query)
    # Hits remember what they have counted, so every run gets its own.
    unused = [view.match(query) for _ in range(2 * REPEATS + 2)]

    def counted() -> list[tuple[Any, int]]:
        fresh = unused.pop()
        found = themes(view, fresh.sample(SAMPLE_SIZE), asked)
        return list(zip(found, fresh.counts([theme.tree for theme in found]), strict=True))

    found = counted()
    covered = hits.counts([tree.Or(tuple(theme.tree for theme, _ in found))])[0]
    page = hits.page(0, 20)[0]
    fold(view, hits.page(20, 20)[0])
    started = time.process_time()
    fold(view, page)
    folding = 1000 * (time.process_time() - started)
    shares = covered / hits.total, sum(size for _, size in found) / covered
    times = round(milliseconds(counted, REPEATS)), round(cpu_milliseconds(counted))
    labels = "; ".join(f"{theme.label} ({size})" for theme, size in found)
    return [collection, words, hits.total, len(found), *shares, *times, folding], labels


def measure_themes() -> None:
    results = [measure_query(name, words) for name in QUERIES for words in QUERIES[name]]
    for row, labels in results:
        print(f"{row[1]}: {labels}\n")
    header = ["Collection", "Query", "Hits", "Themes", "Covered", "Themes a covered hit"]
    print_table([*header, "ms", "CPU ms", "Folding, CPU ms"], (row for row, _ in results))


def measure_taxonomy(home: Path, name: str, show: bool) -> None:
    """Runs in a process of its own, so that the peak memory is the proposal's."""
    open_library(home)
    from legalsearch.documents.models import Collection
    from legalsearch.index.view import view_of_everything
    from legalsearch.progress import silent
    from legalsearch.taxonomy.outline import Outline
    from legalsearch.taxonomy.proposing import propose

    wall, cpu = time.perf_counter(), time.process_time()
    propose(silent, Collection.objects.get(name=name).pk)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    # Linux keeps `ru_maxrss` across exec, which would count the parent's loading.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e6
    outline = Outline(Collection.objects.get(name=name).taxonomy, view_of_everything())
    for node in outline.roots if show else ():
        below = "; ".join(child.topic.label for child in node.children)
        print(f"{node.topic.label} ({node.size}): {below}")
    placed = sum(node.size for node in outline.roots)
    row = [outline.total, placed, len(outline.kept()), round(wall), round(cpu), peak]
    print_table(["Documents", "Placed", "Topics", "Seconds", "CPU seconds", "Peak GB"], [row])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--large", action="store_true", help=f"a taxonomy for {LARGE} documents")
    options = parser.parse_args()
    empty = open_library(options.home)
    from django.conf import settings

    from legalsearch.index.snapshot import catch_up

    if empty and options.large:
        rounds = (
            record | {"id": f"{record['id']}-{copy}"}
            for copy in count()
            for record in records(options.data, "*/*")
        )
        load("large", islice(rounds, LARGE))
    elif empty:
        for name, pattern in FILES.items():
            load(name, records(options.data, pattern))
    catch_up()
    if not options.large:
        measure_themes()
    asked = (settings.HOME, "large" if options.large else "scotus", not options.large)
    child = get_context("spawn").Process(target=measure_taxonomy, args=asked)
    child.start()
    child.join()
    raise SystemExit(child.exitcode)


if __name__ == "__main__":
    main()
