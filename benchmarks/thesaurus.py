"""Times importing, exporting and editing EuroVoc, and compares its export with the file."""

import gzip
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import harness

MERGED_DOCUMENTS = 5_000


def main() -> None:
    options = harness.arguments(__doc__).parse_args()
    is_empty = harness.open_library(options.home)
    rows: list[tuple[str, str, str]] = []

    def timed(task: str, work: Callable[[], object]) -> None:
        wall, processor = time.perf_counter(), time.process_time()
        work()
        seconds = (time.perf_counter() - wall, time.process_time() - processor)
        rows.append((task, f"{seconds[0]:.2f}", f"{seconds[1]:.2f}"))

    from legalsearch.thesaurus.atlas import Atlas
    from legalsearch.thesaurus.importing import import_file

    eurovoc = options.data / "eurlex/eurovoc.ttl.gz"
    if is_empty:
        timed("Import EuroVoc", lambda: import_file(eurovoc))
        harness.load_eurlex(options.data)
    timed("Import it again, as a release", lambda: import_file(eurovoc))
    timed("Read the concepts into memory", Atlas)
    _merge_and_undo(timed)
    files = [eurovoc, *sorted((options.data / "formats").glob("skos-*"))]
    # The excerpt of EuroVoc would update EuroVoc, and so is no round trip.
    trips = [_round_trip(path, timed) for path in files if "excerpt" not in path.name]
    harness.print_table(["Task", "Seconds", "CPU seconds"], rows)
    harness.print_table(["File", "Triples", "Differing in Turtle", "Differing in RDF/XML"], trips)


def _merge_and_undo(timed: Callable[[str, Callable[[], object]], None]) -> None:
    from legalsearch.index.view import view_of_everything
    from legalsearch.query.tree import concept
    from legalsearch.thesaurus.editing import editing, undo
    from legalsearch.thesaurus.models import Concept, Edit
    from legalsearch.thesaurus.outline import outline_of

    view = view_of_everything()
    counts = view.concept_counts
    by_use = sorted(view.atlas.terms, key=lambda number: counts[number])
    merged = next((n for n in by_use if counts[n] >= MERGED_DOCUMENTS), by_use[-1])
    survivor = view.atlas.find("State aid")[0]
    view.match(concept(survivor))

    def merge() -> None:
        with editing(Concept.objects.get(pk=merged)) as draft:
            draft.merge(survivor)

    timed(f"Merge a concept that finds {counts[merged]:,} documents", merge)
    timed("The next search", lambda: view_of_everything().match(concept(survivor)).total)
    timed("Build the tree with its counts", lambda: outline_of(view_of_everything()))
    timed("Undo the merge", lambda: undo(Edit.objects.latest("pk")))


def _round_trip(path: Path, timed: Callable[[str, Callable[[], object]], None]) -> list[object]:
    from legalsearch.thesaurus.exporting import export
    from legalsearch.thesaurus.importing import import_file

    thesaurus = import_file(path).thesaurus
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    original = _triples(content, path.name.split(".")[1])
    if "eurovoc" in path.name:
        timed("Export EuroVoc as Turtle", lambda: export(thesaurus, "out.ttl"))
    copies = [_triples(export(thesaurus, f"out.{suffix}"), suffix) for suffix in ("ttl", "rdf")]
    return [path.name, len(original), *(len(original ^ copy) for copy in copies)]


def _triples(content: bytes, suffix: str) -> set:
    """Blank nodes are named by what is said of them, so that two files can be compared."""
    import pyoxigraph as rdf

    dataset = rdf.Dataset(rdf.parse(content, rdf.RdfFormat.from_extension(suffix)))
    dataset.canonicalize(rdf.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


if __name__ == "__main__":
    main()
