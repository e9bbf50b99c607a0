"""How well Subject scatters EURLEX57K, beside ordinary facets and strictly disjoint groups."""

from collections.abc import Callable
from functools import cache
from statistics import mean, median

import numpy as np

from benchmarks import harness
from benchmarks.queries import EURLEX

PAGE = 20
WANTED_DOCUMENTS = 40
SEED = 0


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--labels", action="store_true", help="also print each query's labels")
    options = parser.parse_args()
    if harness.open_library(options.home):
        harness.load_eurlex(options.data)
    from dialogue.payload import literal_turn
    from legalsearch.index.view import view_of_everything

    view = view_of_everything()
    totals = [literal_turn(view, query).total for query in EURLEX]
    print(f"{len(EURLEX)} queries of {min(totals):,} to {max(totals):,} hits")
    methods = {
        "The 20 most frequent descriptors": facets(view),
        "Strictly disjoint": subject(view, disjoint=True),
        "Subject": subject(view, disjoint=False),
    }
    harness.print_table(
        ["Method", "Covered", "Overlap", "Clicks to 20 results", "Walks that end above 20"],
        ([name, *measure(view, method)] for name, method in methods.items()),
    )
    print(f"\n{check_counts(view):,} counts checked, each equal to what its click gives")
    print(f"Choosing groups for 10,000 documents over 2,000 descriptors: {grouping_time():.2f} ms")
    print(f"A rendered turn, at the median: {rendered_turn_time():.1f} ms")
    for query in EURLEX if options.labels else ():
        groups = literal_turn(view, query).columns[0].groups
        print(f"\n{query}: " + "; ".join(f"{group.label} {group.count}" for group in groups))


def subject(view, disjoint: bool) -> Callable:
    from dialogue.columns import Scatter
    from dialogue.context import Constraint, Context

    def trees(query, hits):
        context = Context((Constraint(query, typed=query),), disjoint)
        scatter = Scatter(view, context, hits)
        # Facets list places among their descriptors; here they are the next column.
        groups = scatter.subjects().groups or next(
            (column.groups for column in scatter.columns() if column.name == "Place"), []
        )
        return [group.tree for group in groups]

    return trees


def facets(view) -> Callable:
    from legalsearch.query.tree import Descriptor

    tagging = view.snapshot.tagging(narrower=False)

    def trees(query, hits):
        found = np.zeros(view.arrays.size, bool)
        found[hits.sample(hits.total)] = True
        sizes = np.bincount(tagging.concepts[np.repeat(found, np.diff(tagging.bounds))])
        sizes[sizes == hits.total] = 0  # Clicking one of these would change nothing.
        commonest = np.argsort(-sizes, kind="stable")[:20]
        return [Descriptor(f"@{number}", narrower=False) for number in commonest if sizes[number]]

    return trees


def measure(view, method: Callable) -> list[float]:
    """A reader wants one hit, and clicks any label that fits it, else "Other"."""
    from legalsearch.query.parser import parse
    from legalsearch.query.tree import And, none_of

    @cache
    def bearing(tree):
        found = np.zeros(view.arrays.size, bool)
        found[view.match(tree).sample(view.total)] = True
        return found

    covers, overlaps, clicks, stuck = [], [], [], []
    for query in EURLEX:

        @cache
        def scatter(path, query=query):
            hits = view.match(And(path))
            return hits, method(query, hits) if hits.total > PAGE else []

        start = (parse(query).tree,)
        hits, trees = scatter(start)
        rows = hits.sample(hits.total)
        memberships = sum(bearing(tree)[rows].astype(int) for tree in trees)
        covers.append(np.mean(memberships > 0))
        overlaps.append(np.sum(memberships > 1) / np.sum(memberships > 0))
        random = np.random.default_rng(SEED)
        for wanted in random.choice(rows, WANTED_DOCUMENTS):
            path = start
            while trees := scatter(path)[1]:
                fitting = [tree for tree in trees if bearing(tree)[wanted]]
                path += (fitting[random.integers(len(fitting))] if fitting else none_of(trees),)
            clicks.append(len(path) - 1)
            stuck.append(scatter(path)[0].total > PAGE)
        bearing.cache_clear()
    return [float(mean(map(float, values))) for values in (covers, overlaps, clicks, stuck)]


def check_counts(view) -> int:
    from dialogue.payload import literal_turn

    checked = 0
    for query in EURLEX:
        for column in literal_turn(view, query).columns:
            for group in [*column.groups, column.other]:
                assert literal_turn(view, query, [group.choice]).total == group.count, group.label
                checked += 1
    return checked


def grouping_time() -> float:
    from clustering.groups import Goal, Incidence, Merits, choose_groups, spread_of

    documents, descriptors, each = 10_000, 2_000, 5
    random = np.random.default_rng(SEED)
    zipf = 1 / np.arange(1, descriptors + 1)
    zipf /= zipf.sum()
    labels = np.concatenate(
        [random.choice(descriptors, each, False, zipf) for _ in range(documents)]
    )
    incidence = Incidence(
        np.arange(documents + 1) * each, labels.astype(np.int32), np.ones(len(labels), bool)
    )
    merits = Merits(np.ones(descriptors, bool), np.full(descriptors, 0.5), zipf * each)
    rows = np.arange(documents)
    return harness.milliseconds(
        lambda: choose_groups(spread_of(incidence, rows, len(merits.allowed)), merits, Goal())
    )


def rendered_turn_time() -> float:
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    pages = [client.get("/search/", {"q": query})["Location"] for query in EURLEX]
    return median(harness.milliseconds(lambda page=page: client.get(page), 3) for page in pages)


if __name__ == "__main__":
    main()
