"""OpenSearch: one remote index, written by every machine that serves the library.

Each write carries its revision as an external version, so machines may repeat one another's work
or overtake each other, and the index never goes backwards.
"""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cached_property

import numpy as np
import orjson

from legalsearch.index import revisions
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.index.engines import opensearch_schema as schema
from legalsearch.index.engines.base import Engine, Searcher
from legalsearch.index.engines.opensearch_client import Gone, Json, call, failure
from legalsearch.index.engines.opensearch_search import OpenSearchSearcher
from legalsearch.index.models import LibraryState
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.jobs.locks import library_lock
from legalsearch.progress import Progress

PREFIX = "legalsearch"
_BYTES_A_REQUEST = 4_000_000
_ROWS_WORTH_A_TURN = 1000


class OpenSearchEngine(Engine):
    holds_descriptors = True

    def revision(self) -> Revision | None:
        return self._published()[1]

    def lacking(self, own: Backlog | None, revision: Revision) -> Backlog | None:
        held = self.revision()
        return held and revisions.backlog(held, revision)

    def rebuild(self, arrays: Arrays, revision: Revision, progress: Progress) -> None:
        replaced = self._serving()
        with library_lock("opensearch"):
            # Unless another machine has rebuilt it while this one waited.
            if self._serving() <= replaced:
                self._build(arrays, revision, progress)
        self._catch_up(arrays, revision, progress)

    def update(
        self, arrays: Arrays, changed: Backlog, revision: Revision, progress: Progress
    ) -> None:
        # Machines take turns at a long write, so that only the first has to make it.
        is_long = sum(map(len, changed)) > _ROWS_WORTH_A_TURN
        with library_lock("opensearch") if is_long else nullcontext():
            self._catch_up(arrays, revision, progress)

    def open(self, arrays: Arrays, revision: Revision, earlier: Searcher | None = None) -> Searcher:
        return OpenSearchSearcher(self._alias, revision.number, arrays)

    @cached_property
    def _library(self) -> str:
        state, _ = LibraryState.objects.get_or_create(pk=1)
        return f"{PREFIX}-{state.library.hex}"

    @property
    def _alias(self) -> str:
        return f"{self._library}-{schema.FORMAT}"

    def _indexes(self) -> Json:
        """This library's, abandoned builds included. Asking does not need them to be sound."""
        return call("GET", f"/{self._library}-*/_alias")

    def _serving(self) -> set[str]:
        return {name for name, one in self._indexes().items() if self._alias in one["aliases"]}

    def _published(self) -> tuple[str | None, Revision | None]:
        """The index that searches read, and its revision."""
        try:
            answer = call(
                "POST",
                f"/{self._alias}/_search",
                schema.MARKER_QUERY,
                allow_partial_search_results="false",
            )
        except Gone:
            return None, None
        revision = schema.marked_revision(answer)
        return revision and answer["hits"]["hits"][0]["_index"], revision

    def _build(self, arrays: Arrays, revision: Revision, progress: Progress) -> None:
        """Beside the old index, which serves until the alias moves."""
        for abandoned in self._indexes().keys() - self._serving():
            if abandoned.startswith(f"{self._alias}-"):  # Another release's may still be serving.
                call("DELETE", f"/{abandoned}")
        index = f"{self._alias}-{secrets.token_hex(4)}"
        call("PUT", f"/{index}", {**schema.DEFINITION, "aliases": {_inlet(index): {}}})
        _write(index, arrays, arrays.rows, revision, progress)
        moves = [{"remove": {"index": old, "alias": self._alias}} for old in self._serving()]
        moves.append({"add": {"index": index, "alias": self._alias}})
        call("POST", "/_aliases", {"actions": moves})
        # Only now: a node drops an index's shards before it sees the rest of the same request.
        for other in self._indexes().keys() - {index}:
            call("DELETE", f"/{other}")

    def _catch_up(self, arrays: Arrays, revision: Revision, progress: Progress) -> None:
        """Asks what the index lacks now: another machine may have written or replaced it."""
        index, held = self._published()
        lacking = held and revisions.backlog(held, revision)
        if index is None or held is None or lacking is None:
            raise Gone
        if held.number < revision.number:
            _write(index, arrays, np.union1d(*lacking), revision, progress)


def _inlet(index: str) -> str:
    """Writing to a deleted index would create it afresh, unmapped; writing to its alias fails."""
    return f"{index}-writes"


def _write(index: str, arrays: Arrays, rows: Rows, revision: Revision, progress: Progress) -> None:
    _send(index, schema.documents(arrays, rows, progress), revision)
    _send(index, [("revision", schema.marker(revision))], revision, refresh="true")


def _send(
    index: str, documents: Iterable[tuple[int | str, Json]], revision: Revision, **params: str
) -> None:
    for body in _bodies(documents, revision):
        answer = call(
            "POST",
            f"/{_inlet(index)}/_bulk",
            body,
            require_alias="true",
            filter_path="items.*.error",
            **params,
        )
        for item in answer.get("items", []):
            error = item["index"]["error"]
            if error["type"] != "version_conflict_engine_exception":  # A newer one is there.
                raise failure(500, json.dumps(error))


def _bodies(documents: Iterable[tuple[int | str, Json]], revision: Revision) -> Iterator[bytes]:
    body = bytearray()
    for key, document in documents:
        action = {"_id": str(key), "version": revision.number, "version_type": "external_gte"}
        body += b"%b\n%b\n" % (orjson.dumps({"index": action}), orjson.dumps(document))
        if len(body) >= _BYTES_A_REQUEST:
            yield bytes(body)
            body.clear()
    if body:
        yield bytes(body)
