"""Related documents: precision, missing authorities, coverage of subjects, and speed.

Descriptors are the answers, so scotus and portugal are loaded without them. Settings were chosen
on the tuning half of the queries (and on stj-dev); `--tuning` shows those figures instead.
"""

import gzip
import json
import re
import subprocess
import sys
import time
from collections import Counter
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from benchmarks import harness

QUERIES = 300
# Reporter citations with their pin cites, and the names of cases, which would give them away too.
CITATIONS = re.compile(
    r"\d+\s+(?:U\.\s?S\.(?!\s?C)|S\.\s?Ct\.|L\.\s?Ed\.(?:\s?2d)?)"
    r",?\s+(?:at\s+)?[\d_]+(?:[-–, ]+\d+\b(?! [A-Z]\.))*"
    r"|(?:[A-Z][\w.'’&-]*,?\s+){1,4}v\.\s+(?:[A-Z][\w.'’&-]*\s*){1,4}"
)


def read(path: Path) -> list[dict]:
    with gzip.open(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def load(name: str, records: list[dict]) -> np.ndarray:
    """Without descriptors. Gives the row of each record."""
    from legalsearch.documents.models import Collection
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records

    collection, new = Collection.objects.get_or_create(name=name, defaults={"public": True})
    if new:
        save_records(collection, (record_from(one | {"descriptors": []}) for one in records))
    rows = dict(collection.documents.values_list("key", "pk"))
    return np.array([rows[one["id"]] for one in records])


def build_and_time(name: str):
    """Builds the universe, and prints how long that and the reader's panel take."""
    from django.test import Client
    from django.urls import reverse

    from legalsearch.index.view import view_of_everything
    from legalsearch.related.building import build
    from legalsearch.related.landscape import landscape_of

    wall, processor = time.perf_counter(), time.process_time()
    made = build()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    view, client = view_of_everything(), Client(headers={"HX-Request": "true", "Host": "localhost"})
    times = []
    for row in np.random.default_rng(0).choice(view.arrays.rows, 205):
        started = time.perf_counter(), time.process_time()
        assert client.get(reverse("related-panel", args=[row])).status_code == 200
        times.append([time.perf_counter() - started[0], time.process_time() - started[1]])
    median, slow = 1000 * np.percentile(times[5:], [50, 95], axis=0)
    both = "{:.0f} ({:.0f})".format
    harness.print_table(
        ["", "documents", "issues", "build s (CPU)", "panel ms (CPU)", "95th percentile"],
        [[name, made.documents, made.issues, both(wall, processor), both(*median), both(*slow)]],
    )
    return landscape_of(view)


def tfidf(texts: list[str], **options):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectoriser = TfidfVectorizer(sublinear_tf=True, min_df=2, dtype=np.float32, **options)
    return vectoriser, vectoriser.fit_transform(texts)


def scotus(data: Path, tuning: bool) -> None:
    from legalsearch.related.recommending import for_document

    opinions = read(data / "scotus/opinions.jsonl.gz")
    rows = load("scotus", opinions)
    load("uscode", read(data / "scotus/uscode.jsonl.gz"))
    landscape = build_and_time("scotus and US Code")
    answers = {row: one.get("descriptors") for row, one in zip(rows, opinions, strict=True)}
    halves = np.array_split(np.random.default_rng(0).permutation(len(rows)), 2)
    precisions = [
        [
            sum(
                answers.get(one.row) == answers[row]
                for one in for_document(landscape, row).documents
            )
            / 10
            for row in rows[half].tolist()
        ]
        for half in (halves[:1] if tuning else halves)
    ]
    table = [["tuning half", np.mean(precisions[0])]]
    if not tuning:
        table += [
            ["other half", np.mean(precisions[1])],
            ["all", np.concatenate(precisions).mean()],
        ]
    harness.print_table(["Queries", "precision@10 for the same issue"], table)
    missing_authorities(landscape.view, opinions, rows, halves[not tuning])


def missing_authorities(view, opinions: list[dict], rows: np.ndarray, half: np.ndarray) -> None:
    """The opinions asked about are left out of the universe, and nothing later is visible."""
    from scipy import sparse

    from legalsearch.related.landscape import Landscape
    from legalsearch.related.learning import learn
    from legalsearch.related.recommending import for_draft

    place = {one["id"]: at for at, one in enumerate(opinions)}
    cites = [[place[key] for key in one.get("cites", []) if key in place] for one in opinions]
    asked = [at for at in half if len(cites[at]) >= 3][:QUERIES]
    kept = np.ones(len(rows), np.bool_)
    kept[asked] = False
    universe = learn(view, rows[kept])
    vectoriser, weighted = tfidf([one["text"] for one in opinions], stop_words="english")
    links = sparse.lil_array((len(rows), len(rows)))
    for at in np.flatnonzero(kept):
        links[at, cites[at]] = 1
    links, dates = links.tocsr(), view.arrays.date[rows]
    recalls: dict[str, list[float]] = {}
    for at in asked:
        earlier = kept & (dates < dates[at])
        if not (wanted := set(rows[[one for one in cites[at] if earlier[one]]].tolist())):
            continue
        draft = CITATIONS.sub(" ", opinions[at]["text"])
        by_text = (weighted @ vectoriser.transform([draft]).T).toarray()[:, 0] * earlier
        # With no citations of its own to match, a draft can only borrow those of its neighbours.
        nearest = np.argsort(-by_text)[:20]
        by_citations = by_text[nearest] @ links[nearest] * earlier
        mixed = by_text / by_text.max() + 0.5 * by_citations / max(by_citations.max(), 1e-9)
        scores = {
            "tf-idf": by_text,
            "cited by its tf-idf neighbours": by_citations,
            "the two mixed": mixed,
        }
        found = {name: rows[np.argsort(-score)[:20]].tolist() for name, score in scores.items()}
        found["Tantivy's more-like-this"] = more_like_this(opinions, draft, rows, earlier)
        among = np.isin(np.arange(view.arrays.size), rows[earlier])
        advice = for_draft(Landscape(view, universe, among), draft, 20)
        found["legalsearch"] = [offer.card.row for offer in advice.missing]
        for name, offered in found.items():
            recalls.setdefault(name, []).append(len(wanted.intersection(offered)) / len(wanted))
    harness.print_table(
        [f"{len(recalls['tf-idf'])} opinions without their citations", "recall@20"],
        [[name, np.mean(values)] for name, values in recalls.items()],
    )


_tantivy = {}


def more_like_this(
    opinions: list[dict], draft: str, rows: np.ndarray, allowed: np.ndarray
) -> list[int]:
    import tantivy

    if not _tantivy:
        schema = tantivy.SchemaBuilder()
        schema.add_integer_field("place", stored=True)
        schema.add_text_field("text", tokenizer_name="en_stem")
        index = _tantivy["index"] = tantivy.Index(schema.build())
        writer = index.writer(num_threads=1)
        for at, one in enumerate(opinions):
            writer.add_document(tantivy.Document(place=at, text=one["text"]))
        writer.commit()
        index.reload()
    index = _tantivy["index"]
    query = tantivy.Query.more_like_this_document_fields_query(index.schema, {"text": draft})
    searcher = index.searcher()
    places = (
        searcher.doc(address)["place"][0] for _, address in searcher.search(query, len(rows)).hits
    )
    return rows[list(islice((at for at in places if allowed[at]), 20))].tolist()


def portugal(data: Path, tuning: bool) -> None:
    """A subject is covered when one of ten documents shares a descriptor with its summary."""
    from legalsearch.related import ranking
    from legalsearch.related.outlines import outline
    from legalsearch.related.reading import read_document
    from legalsearch.related.recommending import for_document
    from legalsearch.text.folding import label_key

    summaries = read(data / "portugal/stj-train.jsonl.gz")
    rows = load("stj", summaries)
    build_and_time("stj-train")
    uses = Counter(label_key(label) for one in summaries for label in one.get("descriptors", []))

    def subjects(summary: dict) -> set[str]:  # "Matéria de facto" is no subject.
        keys = map(label_key, summary.get("descriptors", []))
        return {key for key in keys if 5 <= uses[key] <= len(summaries) / 100}

    known = {row: subjects(one) for row, one in zip(rows.tolist(), summaries, strict=True)}
    split = "dev" if tuning else "test"
    pool = [one for one in read(data / f"portugal/stj-{split}.jsonl.gz") if subjects(one)]
    random, joined = np.random.default_rng(0), []
    while len(joined) < QUERIES:
        parts = [pool[at] for at in random.choice(len(pool), 2 + len(joined) % 2, replace=False)]
        labels = [label_key(label) for one in parts for label in one["descriptors"]]
        if len(labels) == len(set(labels)):
            joined.append(parts)
    texts = ["\n\n".join(one["text"] for one in parts) for parts in joined]
    asked = load(
        f"joined-{split}",
        [{"id": f"{split}-{at}", "text": text, "language": "pt"} for at, text in enumerate(texts)],
    )
    vectoriser, weighted = tfidf([one["text"] for one in summaries], strip_accents="unicode")

    from legalsearch.index.view import view_of_everything
    from legalsearch.related.landscape import Landscape, landscape_of

    view = view_of_everything()
    universe = landscape_of(view).universe
    landscape = Landscape(view, universe, np.isin(np.arange(view.arrays.size), rows))
    covered: dict[str, list[bool]] = {}
    for row, text, parts in zip(asked.tolist(), texts, joined, strict=True):
        related = for_document(landscape, row)
        whole = outline(universe.space, [read_document(view, row)], asked[:1], asked[:1])[
            0
        ].documents
        in_turn = zip_longest(*(issue.offers for issue in related.issues))
        cosines = (weighted @ vectoriser.transform([text]).T).toarray()[:, 0]
        lists = {
            "one blended list, by tf-idf": rows[np.argsort(-cosines)].tolist(),
            "one blended list, by our similarity": ranking.most_alike(
                landscape, whole, row, 10
            ).tolist(),
            "the panel's issues, taken in turn": [
                one.card.row for turn in in_turn for one in turn if one
            ],
            "the best ten overall": [one.row for one in related.documents],
        }
        for name, offered in lists.items():
            found = set().union(*(known[one] for one in offered[:10]))
            covered.setdefault(name, []).extend(bool(subjects(one) & found) for one in parts)
    harness.print_table(
        ["Ten documents for a joined text", "subjects covered"],
        [[name, np.mean(values)] for name, values in covered.items()],
    )


def eurlex(data: Path, tuning: bool) -> None:
    from legalsearch.documents.models import Document

    if not Document.objects.exists():
        harness.load_eurlex(data)
    build_and_time("eurlex")


def main() -> None:
    parts = {part.__name__: part for part in (scotus, portugal, eurlex)}
    parser = harness.arguments(__doc__)
    parser.add_argument(
        "--only", choices=parts, help="by default all, each in a library of its own"
    )
    parser.add_argument("--tuning", action="store_true")
    options = parser.parse_args()
    if options.only:
        harness.open_library(options.home and options.home / options.only)
        parts[options.only](options.data, options.tuning)
    else:
        for name in parts:
            subprocess.run(
                [sys.executable, "-m", "benchmarks.related", *sys.argv[1:], "--only", name],
                check=True,
            )


if __name__ == "__main__":
    main()
