"""Searches one point in time of the remote index. Hits hold a query, not their rows."""

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from legalsearch.errors import Unavailable, UserError
from legalsearch.index import snapshot
from legalsearch.index.arrays import ATTRIBUTES, Arrays, Rows
from legalsearch.index.engines import opensearch_schema as schema
from legalsearch.index.engines.base import Hits, Order, Scores, Searcher
from legalsearch.index.engines.opensearch_client import Gone, Json, call
from legalsearch.index.engines.opensearch_queries import Compiler, all_of
from legalsearch.index.plan import Plan, Slot
from legalsearch.index.planner import Planner
from legalsearch.index.revisions import Revision
from legalsearch.query.tree import Node

if TYPE_CHECKING:
    from legalsearch.index.view import View

MOST_CANDIDATES = 250_000
_HITS_A_REQUEST = 10_000  # OpenSearch's own limit
_BUCKETS_A_REQUEST = 10_000
_FIRST_PAGE = 20
_KEEP_ALIVE = "2m"
# A node allows 300 points in time, so a process closes all but its latest few.
_POINTS_KEPT = 10
_SECONDS_FOR_A_SWAP = 5
_NEWEST = [{"date": "desc"}, {"row": "asc"}]
_SORTS: dict[str, list[Json]] = {
    "relevance": [{"_score": "desc"}, *_NEWEST],
    "newest": _NEWEST,
    "oldest": [{"date_or_last": "asc"}, {"row": "asc"}],
    "shuffled": [{"shuffle": "asc"}, {"row": "asc"}],
}
_TALLIED = {"year": "year", "collection": "collection"} | {n: f"{n}_value" for n in ATTRIBUTES}

_opened: deque[str] = deque()
_opening = threading.Lock()


class _Lagging(Gone):
    """A rebuilt index has been swapped in, and lacks what was edited while it was built."""


class Point(NamedTuple):
    id: str
    revision: Revision


class OpenSearchSearcher(Searcher):
    """The index may be ahead of this machine's arrays, but never behind revision `needed`."""

    def __init__(self, alias: str, needed: int, arrays: Arrays) -> None:
        self._alias = alias
        self._needed = needed
        self._arrays = arrays
        self._point: Point | None = None

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return True

    def match(self, plan: Plan, view: "View") -> Hits:
        return QueryHits(self, plan, view)

    def search(self, body: Json) -> tuple[Json, Revision]:
        point = self._point
        try:
            point = point or self._reopen(None)
            return _search(point.id, body), point.revision
        except Unavailable:  # It may have expired, or gone with its index or its node.
            point = self._reopen(point)
            return _search(point.id, body), point.revision

    @cached_property
    def value_codes(self) -> dict[str, int]:
        return {schema.label(value): code for code, value in enumerate(self._arrays.values)}

    def _reopen(self, lost: Point | None) -> Point:
        with _opening:
            if self._point is None or self._point == lost:
                try:
                    self._point = self._open_point()
                except Gone as error:
                    snapshot.background.start()
                    if isinstance(error, _Lagging):
                        snapshot.background.wait(_SECONDS_FOR_A_SWAP)
                    raise
            return self._point

    def _open_point(self) -> Point:
        while len(_opened) >= _POINTS_KEPT:
            with suppress(Unavailable):  # It expires by itself.
                call("DELETE", "/_search/point_in_time", {"pit_id": [_opened.popleft()]})
        path = f"/{self._alias}/_search/point_in_time"
        point = call("POST", path, keep_alive=_KEEP_ALIVE, allow_partial_pit_creation="false")
        _opened.append(point["pit_id"])
        revision = schema.marked_revision(_search(point["pit_id"], schema.MARKER_QUERY))
        if revision is None or revision.number < self._needed:
            raise _Lagging
        return Point(point["pit_id"], revision)


class QueryHits(Hits):
    def __init__(self, searcher: OpenSearchSearcher, plan: Plan, view: "View") -> None:
        self._searcher = searcher
        self._view = view
        self._compiler = view.remember(Compiler, lambda: Compiler(view))
        self._revision: Revision | None = None
        visible = all_of(
            {"terms": {"collection": list(view.collections)}},
            {"range": {"row": {"lt": view.arrays.size}}},
        )
        wanted = self._compiler.compile(plan, [visible], self._candidates)
        self._query = {"bool": {"must": wanted, "filter": visible}}
        # Nearly every turn wants the first page, so it comes with the total.
        first = self._search(size=_FIRST_PAGE, sort=_SORTS["relevance"], track_total_hits=True)
        self.total = first["hits"]["total"]["value"]
        self._best = first["hits"]["hits"]

    def page(self, offset: int, limit: int, order: Order = "relevance") -> tuple[Rows, Scores]:
        end = min(offset + limit, self.total)
        known = order == "relevance" and end <= len(self._best)
        hits = self._best[offset:end] if known else self._sorted(order, offset, end)
        rows = np.array([hit["sort"][-1] for hit in hits], np.int64)
        scores = np.array([_score(hit, order) for hit in hits], np.float32)
        # The arrays may already know of a deletion that is on its way to the index.
        return rows[self._view.visible[rows]], scores[self._view.visible[rows]]

    def sample(self, size: int) -> Rows:
        size = min(size, self.total)
        hits = (
            self._best
            if size == self.total == len(self._best)
            else self._sorted("shuffled", 0, size)
        )
        rows = np.sort(np.array([hit["sort"][-1] for hit in hits], np.int64))
        return rows[self._view.visible[rows]]

    def counts(self, trees: Sequence[Node]) -> list[int]:
        planner, compiler = Planner(self._view), self._compiler
        plans = [planner.plan(tree) for tree in trees]
        if not plans or not self.total:
            return [0] * len(plans)
        filters = [compiler.compile(plan, [self._query], self._candidates) for plan in plans]
        answer = self._search(aggs={"counts": {"filters": {"filters": filters}}})
        return [bucket["doc_count"] for bucket in answer["aggregations"]["counts"]["buckets"]]

    def tally(self, name: str) -> dict[int, int]:
        counts = {bucket["key"]["value"]: bucket["doc_count"] for bucket in self._tallies[name]}
        if name not in ATTRIBUTES:
            return counts
        codes = self._searcher.value_codes
        return {codes[label]: count for label, count in counts.items() if label in codes}

    @cached_property
    def _tallies(self) -> dict[str, list[Json]]:
        """All in one request, since a turn that wants one wants most."""
        return self._buckets(self._query, {name: _by(field) for name, field in _TALLIED.items()})

    def _sorted(self, order: str, start: int, end: int) -> list[Json]:
        options: Json = {"sort": _SORTS[order], "track_scores": order != "shuffled"}
        if end <= start:
            return []
        if end <= _HITS_A_REQUEST:
            options["from"] = start
            return self._search(size=end - start, **options)["hits"]["hits"]
        hits: list[Json] = []
        for done in range(0, end, _HITS_A_REQUEST):
            part = self._search(size=min(end - done, _HITS_A_REQUEST), **options)["hits"]["hits"]
            hits += part[max(start - done, 0) :]
            options["search_after"] = part[-1]["sort"]
        return hits

    def _candidates(self, query: Json) -> Rows:
        """Fetched as a bitmap: each bucket sums one bit for each of its rows."""
        blocks = _by("block") | {"aggs": {"bits": {"sum": {"field": "bit"}}}}
        buckets = self._buckets(query, {"blocks": blocks}, MOST_CANDIDATES)["blocks"]
        firsts = np.array([one["key"]["value"] for one in buckets], np.int64) * schema.ROWS_A_BLOCK
        bits = np.array([one["bits"]["value"] for one in buckets], np.int64)
        block, place = np.nonzero(bits[:, None] >> np.arange(schema.ROWS_A_BLOCK) & 1)
        return firsts[block] + place

    def _buckets(self, query: Json, wanted: Json, most_hits: int = 0) -> dict[str, list[Json]]:
        """Every bucket of some composite aggregations, in as many requests as that takes."""
        buckets: dict[str, list[Json]] = {name: [] for name in wanted}
        while wanted:
            answer = self._search(query=query, aggs=wanted, track_total_hits=True)
            if most_hits and answer["hits"]["total"]["value"] > most_hits:
                message = _(
                    "More than %(limit)d documents hold the words of these connectors. "
                    "Add a word, a descriptor or a date to narrow the search."
                )
                raise UserError(message % {"limit": most_hits})
            for name, part in answer["aggregations"].items():
                buckets[name] += part["buckets"]
                if len(part["buckets"]) < _BUCKETS_A_REQUEST:
                    del wanted[name]
                else:
                    wanted[name]["composite"]["after"] = part["after_key"]
        return buckets

    def _search(self, query: Json | None = None, **options: Any) -> Json:
        body = {"size": 0, "track_total_hits": False, "stored_fields": "_none_", **options}
        answer, revision = self._searcher.search({"query": query or self._query, **body})
        if self._revision not in (None, revision):
            raise Unavailable(_("The library changed during this search. Please try again."))
        self._revision = revision
        return answer


def _by(field: str) -> Json:
    sources = [{"value": {"terms": {"field": field}}}]
    return {"composite": {"size": _BUCKETS_A_REQUEST, "sources": sources}}


def _search(point: str, body: Json) -> Json:
    body = {**body, "pit": {"id": point, "keep_alive": _KEEP_ALIVE}}
    return call("POST", "/_search", body, allow_partial_search_results="false")


def _score(hit: Json, order: Order) -> float:
    return hit["sort"][0] if order == "relevance" else hit["_score"]
