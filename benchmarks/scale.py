"""EURLEX57K ten times over: time to load, time by turn, memory and disk.

Set DATABASE_URL (an empty database) and LEGALSEARCH_OPENSEARCH_URL to measure that set-up.
"""

import gzip
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import numpy as np
import orjson

from benchmarks import harness
from benchmarks.concurrency import Outcome, Researcher, edit_thesaurus
from benchmarks.queries import EURLEX

CONNECTORS = ["cod /s quota", "export /5 refund", "aid /p recover!", "dumping /s steel"]


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    if harness.open_library(options.home):
        load(options.data, options.copies)
    print_disk()
    began = time.perf_counter()
    with harness.serving() as address:
        print(f"Start of `serve`: {time.perf_counter() - began:.0f} s")
        time_turns(address)
        time_edits(address)
        print_memory()


def load(data: Path, copies: int) -> None:
    harness.command("thesaurus", "import", data / "eurlex/eurovoc.ttl.gz")
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted((data / "eurlex").glob("*.jsonl.gz")):
            with gzip.open(source) as lines:
                records = list(map(orjson.loads, lines))
            for copy in range(copies):
                with Path(folder, f"{copy}-{source.stem}").open("wb") as file:
                    for record in records:
                        file.write(orjson.dumps({**record, "id": f"{record['id']}-{copy}"}) + b"\n")
        manage = Path(__file__).parent.parent / "manage.py"
        began = time.perf_counter()
        command = [sys.executable, manage, "load", folder, "--collection", "eurlex", "--public"]
        subprocess.run(command, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"Load: {time.perf_counter() - began:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of CPU, "
        f"peak {used.ru_maxrss / 1e6:.1f} GB with mapped files"
    )


def print_disk() -> None:
    from django.conf import settings
    from django.db import connection

    from legalsearch.index import snapshot
    from legalsearch.index.engines import engine_class, opensearch_client

    store = snapshot.current().store
    sizes = {"arrays": sum(seal.size for seal in store.seals.values())}
    if settings.ENGINE == "opensearch":
        alias = engine_class()(store.engine_folder)._alias
        stats = opensearch_client.call("GET", f"/{alias}/_stats/store")
        sizes["engine"] = stats["_all"]["primaries"]["store"]["size_in_bytes"]
    else:
        sizes["engine"] = sum(seal.size for seal in store.engine_seals.values())
    if connection.vendor == "sqlite":
        sizes["database"] = Path(connection.settings_dict["NAME"]).stat().st_size
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            sizes["database"] = cursor.fetchone()[0]
    print("Disk:", ", ".join(f"{name} {size / 1e9:.2f} GB" for name, size in sizes.items()))


def time_turns(address: str) -> None:
    with httpx.Client(base_url=address, trust_env=False, timeout=300) as client:

        def api(query: str) -> float:
            return harness.milliseconds(
                lambda: client.get("/api/search", params={"q": query}).raise_for_status(), 3
            )

        times = {"API search": list(map(api, EURLEX)), "Connectors": list(map(api, CONNECTORS))}
    outcome = Outcome()
    for query in EURLEX:
        Researcher(address, outcome).converse(query, None, random.Random(0))
    assert not outcome.errors + outcome.wrong, outcome
    times["Conversation, in pages"] = [1000 * seconds for seconds in outcome.turns]
    harness.print_table(
        ["Turn", "Number", "Median, ms", "p95, ms"],
        ([name, len(ms), *map(round, np.percentile(ms, [50, 95]))] for name, ms in times.items()),
    )


def time_edits(address: str) -> None:
    from legalsearch.documents.models import Collection
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records

    def save(key: str) -> None:
        record = record_from({"id": key, "text": f"honey w{time.time_ns()}"})
        save_records(Collection.objects.get(name="eurlex"), [record])

    save("corrected")
    kinds = {
        "Adding a document": lambda number: save(f"added-{time.time_ns()}"),
        "Correcting its words": lambda number: save("corrected"),
        "Adding a term": edit_thesaurus,
    }
    rows = []
    for name, edit in kinds.items():
        outcome, edits, firsts = Outcome(), [], []
        for number in range(3):
            began = time.perf_counter()
            edit(2 * number)
            edits.append(time.perf_counter() - began)
            outcome.turns.clear()
            Researcher(address, outcome).converse("honey", None, random.Random(0))
            firsts.append(outcome.turns[0])
        rows.append([name, *(round(1000 * np.median(one)) for one in (edits, firsts))])
    harness.print_table(["Edit", "Saving, ms", "The next turn, ms"], rows)


def print_memory() -> None:
    """Of the server's largest process, as Linux reports it."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in _descendants(os.getpid())]
    fields = [dict(line.split(":", 1) for line in status.splitlines()) for status in statuses]
    own, mapped = max(
        [int(one.get(name, "0 kB").split()[0]) / 1e6 for name in ("RssAnon", "RssFile")]
        for one in fields
    )
    print(f"\nWeb process: {own:.1f} GB of its own, {mapped:.1f} GB of shared mapped files")


def _descendants(pid: int) -> list[int]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return children + [one for child in children for one in _descendants(child)]


if __name__ == "__main__":
    main()
