"""What a document cites and what cites it, as far as one viewer may see."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from legalsearch.citations import irregular
from legalsearch.citations.finding import find_citations, own_keys
from legalsearch.citations.graph import graph_of, readable
from legalsearch.citations.opinions import role_of
from legalsearch.citations.storing import Kind
from legalsearch.citations.typed import keys_typed, named_rows
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View


class Link(NamedTuple):
    start: int  # in characters
    end: int
    row: int


@dataclass(frozen=True)
class CitedBy:
    """Each newest first. Nothing here says that the document is still good law."""

    rows: list[int]  # all of them, those below included
    amending: list[int]  # by their titles
    repealing: list[int]


def links_in(view: View, text: str, row: int | None = None) -> list[Link]:
    """In order and never overlapping. `row` is the document that the text belongs to, if any."""
    own = [] if row is None else own_keys([view.arrays.field_text(row, "citation")])[0]
    citations = find_citations(text, own[0] if own else "") + irregular.find(view, text)
    targets = {key: target_of(view, key, row) for key in {citation.key for citation in citations}}
    links: list[Link] = []
    for start, end, key in sorted(citations, key=lambda one: (one.start, -one.end)):
        if (target := targets[key]) and (not links or links[-1].end <= start):
            links.append(Link(start, end, target))
    return links


def cites(view: View, row: int) -> list[int]:
    """Newest first."""
    if not view.can_read(row):
        return []
    cited = graph_of(view).links_from(np.array([row])).cited
    noticed = irregular.find(view, view.arrays.field_text(row, "text"))
    others = [target for one in noticed if (target := target_of(view, one.key, row))]
    return _newest_first(view, np.union1d(cited, np.array(others, np.int64)))


def cited_by(view: View, row: int) -> CitedBy:
    if not view.can_read(row):
        return CitedBy([], [], [])
    citing, _cited, kinds = graph_of(view).links_to(row)
    return CitedBy(
        _newest_first(view, np.union1d(citing, irregular.citing(view, row))),
        _newest_first(view, citing[kinds == Kind.AMENDS]),
        _newest_first(view, citing[kinds == Kind.REPEALS]),
    )


def citing_rows(view: View, key: str) -> Rows:
    """Answers `cites(@12)`, and `cites(410 U.S. 113)` whether or not that case is held."""
    if key.startswith("@"):
        return np.array(cited_by(view, _row(key)).rows, np.int64)
    graph, keys = graph_of(view), keys_typed(key)
    held = [row for one in keys for row in graph.named(one).tolist()]
    by_any_name = [citing for row in held for citing in cited_by(view, row).rows]
    rows = np.union1d(graph.mentioning(keys), np.array(by_any_name, np.int64))
    return rows[readable(view, rows)]


def cited_rows(view: View, key: str) -> list[int]:
    """Answers `citedby(@12)` and `citedby(410 U.S. 113)`: what that document cites."""
    rows = [_row(key)] if key.startswith("@") else named_rows(view, key)
    return [cited for row in rows for cited in cites(view, row)]


def cited_counts(view: View) -> NDArray[np.int64]:
    """By row: how many documents cite it."""

    def count() -> NDArray[np.int64]:
        counts = np.zeros(view.arrays.size, np.int64)
        for citing, cited, _kinds in graph_of(view).links_by_block():
            np.add.at(counts, cited[readable(view, citing) & (cited < len(counts))], 1)
        return counts * view.visible

    return view.remember(cited_counts, count)


def standing(view: View, row: int) -> tuple[int, bool]:
    """How many documents `cited_by` lists, and whether any repeals this one, without the list."""

    def marked() -> tuple[set[int], set[int]]:
        graph = graph_of(view)
        repeals = (one.at(one.kinds == Kind.REPEALS) for one in graph.links_by_block())
        repealed = {
            row for one in repeals for row in one.cited[readable(view, one.citing)].tolist()
        }
        return repealed, set(graph.irregularly_named().tolist())

    repealed, irregularly_named = view.remember(standing, marked)
    count = len(cited_by(view, row).rows) if row in irregularly_named else cited_counts(view)[row]
    return int(count), row in repealed


def target_of(view: View, key: str, source: int | None = None) -> int | None:
    """Of the documents under one citation: the court's own opinion, in the same collection."""
    rows = graph_of(view).named(key)
    held = rows[readable(view, rows)].tolist()
    if not held or source in held:
        return None
    collections = view.arrays.collection
    home = collections[source or 0]
    return min(held, key=lambda row: (bool(role_of(view, row)), collections[row] != home, row))


def _row(key: str) -> int:
    return int(key[1:]) if key[1:].isdecimal() and len(key) < 20 else 0


def _newest_first(view: View, rows: NDArray[np.integer[Any]]) -> list[int]:
    rows = rows[readable(view, rows)]
    return rows[np.lexsort((rows, -view.arrays.date[rows]))].tolist()
