"""The classifier on eurlex and portugal, through its commands, beside Annif if that is given."""

import calendar
import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import harness
from benchmarks.classifier_peer import PEERS, Cost, Ranking, Record, read_records, run_annif, timed
from legalsearch.classifier.algorithm import metrics
from legalsearch.text.folding import label_key

_MONTHS = {name.lower() for name in calendar.month_name}
_DEPTH = 10


class Dataset(NamedTuple):
    thesaurus: str
    train: str
    dev: str
    tests: list[str]
    key: str  # of a proposal: what the files' descriptors are


DATASETS = {
    "eurlex": Dataset("eurovoc.ttl.gz", "train", "dev", ["test"], "notation"),
    "portugal": Dataset("descritores.ttl", "stj-train", "stj-dev", ["stj-test", "lisboa"], "label"),
}


class Run(NamedTuple):
    """One system on one dataset. Rankings and `applied` are by file."""

    costs: dict[str, Cost]
    rankings: dict[str, list[Ranking]]
    applied: dict[str, list[int]]  # how many of each ranking


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--only", choices=list(DATASETS))
    parser.add_argument("--annif", type=Path, help="the `annif` of an environment with omikuji")
    parser.add_argument("--peers", nargs="+", choices=list(PEERS), default=list(PEERS))
    options = parser.parse_args()
    harness.open_library(options.home)
    from django.conf import settings

    scratch = settings.HOME / "classifier-benchmark"
    scratch.mkdir(exist_ok=True)
    for name in [options.only] if options.only else DATASETS:
        dataset, folder = DATASETS[name], options.data / name
        paths = {
            part: folder / f"{part}.jsonl.gz"
            for part in (dataset.train, dataset.dev, *dataset.tests)
        }
        runs = {"legalsearch": run_ours(name, folder, paths, scratch)}
        for peer in options.peers if options.annif else ():
            tests = {part: paths[part] for part in (dataset.dev, *dataset.tests)}
            kept = scratch / f"{peer}-{name}"
            found = run_annif(options.annif.absolute(), peer, paths[dataset.train], tests, kept)
            costs = {"train": Cost(*found["training"])}
            costs |= {f"suggest {part}": Cost(*one["cost"]) for part, one in found["tests"].items()}
            rankings = {part: one["rankings"] for part, one in found["tests"].items()}
            runs[f"Annif {peer}"] = Run(costs, rankings, {})
        records = {part: read_records(path) for part, path in paths.items()}
        print(f"\n## {name}")
        print_quality(name, runs, records)
        harness.print_table(
            ["system", "step", "wall s", "CPU s", "peak GB"],
            (
                [system, step, *(f"{figure:.1f}" for figure in cost)]
                for system, run in runs.items()
                for step, cost in run.costs.items()
            ),
        )
        if name == "eurlex":
            print_text_alone(records["test"], scratch)
            print_groups(records["test"], scratch)


def legalsearch(output: Path, *words: Any) -> Cost:
    return timed([sys.executable, Path(__file__).parents[1] / "manage.py", *words], output)


def run_ours(name: str, folder: Path, paths: dict[str, Path], scratch: Path) -> Run:
    dataset, output = DATASETS[name], scratch / "output.txt"
    legalsearch(output, "thesaurus", "import", folder / dataset.thesaurus)
    run = Run({}, {}, {})
    run.costs["load"] = legalsearch(output, "load", paths[dataset.train], "--collection", name)
    run.costs["train"] = legalsearch(output, "classifier", "train", "--collection", name)
    for part in dataset.dev, *dataset.tests:
        cost = legalsearch(output, "classifier", "suggest", paths[part], "--json")
        with output.open(encoding="utf-8") as lines:
            found = [json.loads(line)["descriptors"] for line in lines]
        run.costs[f"suggest {part}"] = cost
        run.rankings[part] = [[(one[dataset.key], one["score"]) for one in own] for own in found]
        run.applied[part] = [sum(one["accepted"] for one in own) for own in found]
    return run


def print_quality(name: str, runs: dict[str, Run], records: dict[str, list[Record]]) -> None:
    """Micro-F1 is at the threshold that is best on dev."""
    dataset, meaning = DATASETS[name], meanings(name)
    seen = {_letters(record["title"]) for record in records[dataset.train]}
    rows = []
    for system, run in runs.items():
        dev = _tables(records[dataset.dev], run.rankings[dataset.dev], meaning)
        threshold = metrics.best_f1(*dev)[1]
        for part in dataset.tests:
            hits, scores, wanted = _tables(records[part], run.rankings[part], meaning)
            applied = np.arange(_DEPTH) < np.array(run.applied.get(part, [0]))[:, None]
            applied = np.broadcast_to(applied, hits.shape)
            subsets = {part: np.ones(len(hits), np.bool_)}
            if name == "eurlex":
                new = [_letters(record["title"]) not in seen for record in records[part]]
                subsets[f"{part}, {sum(new):,} new titles"] = np.array(new)
            for subset, chosen in subsets.items():
                own = hits[chosen], scores[chosen], wanted[chosen], applied[chosen]
                rows.append([system, subset, *_figures(*own, threshold)])
    header = ["nDCG@5", "micro-F1", "recall at 90% precision", "applied: right", "applied: recall"]
    harness.print_table(["system", "documents", *header], rows)


def meanings(name: str) -> Callable[[str], object]:
    """Spellings of one concept are one descriptor, for every system. Unknown ones count too."""
    from legalsearch.documents.models import Collection
    from legalsearch.thesaurus.atlas import Atlas

    if DATASETS[name].key == "notation":
        return str
    atlas, own = Atlas(), Collection.objects.get(name=name).thesaurus_id
    terms = [term for term in atlas.terms.values() if term.thesaurus == own]
    numbers = {label_key(text): term.number for term in terms for _, text in term.synonyms}
    numbers |= {label_key(text): term.number for term in terms for text in term.preferred.values()}
    return lambda text: numbers.get(label_key(text), label_key(text))


def print_text_alone(records: list[Record], scratch: Path) -> None:
    """With no title, date or language, as a pasted text comes."""
    path, output = scratch / "text-alone.jsonl", scratch / "output.txt"
    bare = ({name: record[name] for name in ("id", "text", "descriptors")} for record in records)
    path.write_text("\n".join(map(json.dumps, bare)))
    legalsearch(output, "classifier", "evaluate", path)
    print(f"\nTest, text alone:\n{output.read_text(encoding='utf-8')}")


def print_groups(records: list[Record], scratch: Path) -> None:
    """Loads the test documents without their descriptors, and sees which groups they join."""
    from legalsearch.index.view import view_of_everything
    from legalsearch.query.parser import parse

    bare = scratch / "unlabelled.jsonl"
    bare.write_text("\n".join(json.dumps(record | {"descriptors": []}) for record in records))
    cost = legalsearch(scratch / "output.txt", "load", bare, "--collection", "unlabelled")
    view = view_of_everything()
    truth: dict[str, set[str]] = {}
    for record in records:
        for notation in record["descriptors"]:
            truth.setdefault(notation, set()).add(record["id"])
    right = found = wanted = 0
    for notation in sorted(truth, key=lambda notation: -len(truth[notation]))[:100]:
        query = f"collection(unlabelled) AND descriptor(#http://eurovoc.europa.eu/{notation})"
        hits = view.match(parse(query).tree)
        members = {view.arrays.field_text(row, "id") for row in hits.page(0, hits.total)[0]}
        right += len(members & truth[notation])
        found, wanted = found + len(members), wanted + len(truth[notation])
    harness.print_table(
        ["test, loaded unlabelled", "members that belong", "recall", "wall s", "CPU s"],
        [["its 100 largest groups", right / found, right / wanted, *map(round, cost[:2])]],
    )


def _tables(
    records: Sequence[Record], rankings: Sequence[Ranking], meaning: Callable[[str], object]
) -> tuple[Any, Any, Any]:
    hits = np.zeros((len(records), _DEPTH), np.bool_)
    scores, wanted = np.zeros(hits.shape, np.float32), np.zeros(len(records), np.int64)
    for at, (record, ranking) in enumerate(zip(records, rankings, strict=True)):
        missing = set(map(meaning, record["descriptors"]))
        wanted[at] = len(missing)
        for place, (descriptor, score) in enumerate(ranking):
            hits[at, place], scores[at, place] = meaning(descriptor) in missing, score
            missing.discard(meaning(descriptor))
    return hits, scores, wanted


def _figures(hits: Any, scores: Any, wanted: Any, applied: Any, threshold: float) -> list[object]:
    recalls = {point.precision: point.recall for point in metrics.curve(hits, scores, wanted)}
    return [
        metrics.ndcg(hits, wanted),
        metrics.precision_recall_f1(hits, scores >= threshold, wanted)[2],
        recalls.get(90, 0.0),
        *(metrics.precision_recall_f1(hits, applied, wanted)[:2] if applied.any() else "––"),
    ]


def _letters(title: str) -> str:
    return " ".join(word for word in re.findall("[a-z]+", title.lower()) if word not in _MONTHS)


if __name__ == "__main__":
    main()
