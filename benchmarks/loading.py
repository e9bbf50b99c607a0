"""How long `load` takes on the 57,000 EU acts, new and unchanged, and in how much memory."""

import resource
import time
from collections import defaultdict

from benchmarks.harness import arguments, command, open_library, print_table


class StageClock:
    """A `Progress` that charges the time since its last call to the stage that reports."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        self._last = time.perf_counter(), time.process_time()

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.perf_counter(), time.process_time()
        for which in (0, 1):
            self.seconds[stage][which] += now[which] - self._last[which]
        self._last = now


def main() -> None:
    options = arguments(__doc__).parse_args()
    if not open_library(options.home):
        raise SystemExit("This benchmark needs an empty home.")
    from legalsearch.documents.loading import collection_named, load
    from legalsearch.documents.sources import Sources

    command("thesaurus", "import", options.data / "eurlex/eurovoc.ttl.gz")
    files = sorted((options.data / "eurlex").glob("*.jsonl.gz"))
    rows = []
    for run in ("First load", "Unchanged reload"):
        clock = StageClock()
        report = load(collection_named("eurlex", public=True), Sources.on_disk(files), clock)
        clock("Finishing", 1, 1)
        print(report.summary())
        totals = [sum(pair) for pair in zip(*clock.seconds.values(), strict=True)]
        for stage, (wall, processor) in (clock.seconds | {"All": totals}).items():
            rows.append((run, stage, f"{wall:.1f}", f"{processor:.1f}"))
    print_table(("Run", "Stage", "Wall (s)", "CPU (s)"), rows)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


if __name__ == "__main__":
    main()
