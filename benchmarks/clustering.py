"""Hard clustering on CLUTO's matrices, and soft clustering on Portuguese judgments."""

import gzip
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import Stemmer
from sklearn.cluster import BisectingKMeans
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from clustering import cluto, measures
from clustering.estimators import RepeatedBisection, SoftByCase, SoftBySegment
from clustering.rows import SparseRows, tfidf
from legalsearch.text.folding import label_key
from legalsearch.text.stopwords import is_stop_word

SEEDS = range(5)
CLASSES = 50


def ours(counts: SparseRows, seed: int) -> Any:
    return RepeatedBisection(10, random_state=seed).fit_predict(cluto.weigh(counts))


def ours_plain(counts: SparseRows, seed: int) -> Any:
    return RepeatedBisection(10, random_state=seed).fit_predict(tfidf(counts, power=1))


def scikit_learn(counts: SparseRows, seed: int) -> Any:
    matrix = counts._replace(indptr=counts.indptr.astype(np.int32)).to_scipy()
    rows = TfidfTransformer().fit_transform(matrix)
    return BisectingKMeans(10, n_init=10, random_state=seed).fit_predict(rows)


def hard(folder: Path) -> None:
    sets = [
        (
            cluto.parse_matrix(gzip.decompress(path.read_bytes()).decode()),
            path.with_suffix(".rclass").read_text().split(),
        )
        for path in sorted(folder.glob("*.mat.gz"))
    ]
    methods: dict[str, Callable[[SparseRows, int], Any]] = {
        "Repeated bisection": ours,
        "The same on plain tf-idf": ours_plain,
        "BisectingKMeans, n_init=10": scikit_learn,
    }
    print(f"k = 10 on {len(sets)} matrices; means over {len(SEEDS)} seeds; seconds for all\n")
    print("| Method | Entropy | Purity | Wall | CPU |\n|---|---|---|---|---|")
    for name, method in methods.items():
        method(sets[0][0], 0)
        wall, cpu = time.perf_counter(), time.process_time()
        runs = [(method(counts, seed), classes) for seed in SEEDS for counts, classes in sets]
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        entropy = np.mean([measures.entropy(*run) for run in runs])
        purity = np.mean([measures.purity(*run) for run in runs])
        seconds = f"{wall / len(SEEDS):.2f} | {cpu / len(SEEDS):.2f}"
        print(f"| {name} | {entropy:.3f} | {purity:.3f} | {seconds} |")


def judgments(folder: Path) -> tuple[list[list[str]], Any]:
    """The headnotes and classes of those with two or three common descriptors and as many notes."""
    records = []
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                descriptors = dict.fromkeys(map(label_key, record.get("descriptors", [])))
                records.append((record.get("headnotes", []), list(descriptors)))
    uses = Counter(one for _, descriptors in records for one in descriptors)
    common = [descriptor for descriptor, _ in uses.most_common(CLASSES)]
    marked = ((notes, [one in descriptors for one in common]) for notes, descriptors in records)
    kept = [(notes, row) for notes, row in marked if sum(row) == len(notes) in (2, 3)]
    return [notes for notes, _ in kept], np.array([row for _, row in kept])


def soft(folder: Path) -> None:
    headnotes, classes = judgments(folder)
    stemmer = Stemmer.Stemmer("portuguese")

    def stems(text: str) -> list[str]:
        words = label_key(text).split()
        return stemmer.stemWords([word for word in words if not is_stop_word(word, "pt")])

    def weighted(texts: list[str]) -> SparseRows:
        return tfidf(CountVectorizer(analyzer=stems, min_df=2).fit_transform(texts))

    whole = weighted([" ".join(notes) for notes in headnotes])
    segments = weighted([note for notes in headnotes for note in notes])
    owners = np.repeat(np.arange(len(headnotes)), [len(notes) for notes in headnotes])
    methods: dict[str, Callable[[int], Any]] = {
        "Hard": lambda seed: np.eye(CLASSES, dtype=bool)[
            RepeatedBisection(CLASSES, random_state=seed).fit_predict(whole)
        ],
        "Soft, by segment": lambda seed: (
            SoftBySegment(CLASSES, random_state=seed).fit(segments, owners=owners).memberships_
        ),
        "Soft, by case": lambda seed: (
            SoftByCase(CLASSES, random_state=seed).fit(whole).memberships_
        ),
    }
    print(f"\nk = {CLASSES} on {len(headnotes)} judgments; means over {len(SEEDS)} seeds\n")
    print("| Method | Clusters a document | F0.5 | F1 | F2 | F1 over hard |\n" + "|---" * 6 + "|")
    scores = {}
    for name, method in methods.items():
        runs = [method(seed) for seed in SEEDS]
        scores[name] = [
            np.mean([measures.f_measure(run, classes, beta) for run in runs])
            for beta in (0.5, 1, 2)
        ]
        cells = " | ".join(f"{score:.3f}" for score in scores[name])
        gain = scores[name][1] / scores["Hard"][1] - 1
        print(f"| {name} | {np.sum(runs, axis=2).mean():.2f} | {cells} | {gain:+.1%} |")


if __name__ == "__main__":
    hard(Path(sys.argv[1]) / "cluto")
    soft(Path(sys.argv[1]) / "portugal")
