"""Who cites whom, among all documents. Only what is masked by a `View` may be shown."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from legalsearch.citations.keys import digest
from legalsearch.citations.models import Block
from legalsearch.citations.storing import ENTRY, Kind
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View

# The opinions of one case share its citation. What more documents share than this is no citation,
# and must not multiply the links.
_MOST_NAMESAKES = 50


class Graph:
    """The stored keys, joined."""

    def __init__(self, entries: NDArray[Any]) -> None:
        self._keys, self._rows, self._collections, self._kinds = (
            np.ascontiguousarray(entries[column]) for column in ENTRY.names or ()
        )
        names = np.flatnonzero(self._kinds < Kind.CITES_ID)
        self._names = names[np.argsort(self._keys[names])]
        self._name_keys = self._keys[self._names]
        self.size = int(self._rows.max(initial=0)) + 1

    def named(self, key: str) -> Rows:
        number = digest(key)
        start, end = (self._name_keys.searchsorted(number, side) for side in ("left", "right"))
        return self._rows[self._names[start:end]].astype(np.int64)

    def named_by(self, digests: NDArray[np.int64]) -> tuple[Rows, Rows]:
        """Each place in `digests`, beside each row that it names."""
        which, names = self._join(digests)
        return which, self._rows[names].astype(np.int64)

    def mentioning(self, keys: Iterable[str]) -> Rows:
        found = np.isin(self._keys, list(map(digest, keys))) & (self._kinds >= Kind.CITES_ID)
        return np.unique(self._rows[found]).astype(np.int64)

    def irregularly_named(self) -> Rows:
        return np.unique(self._rows[self._kinds == Kind.IRREGULAR_NAME]).astype(np.int64)

    @cached_property
    def links(self) -> tuple[Rows, Rows, NDArray[np.uint8]]:
        """Citing rows, cited rows and kinds: each pair once, under its strongest kind."""
        mentions = np.flatnonzero(self._kinds >= Kind.CITES_ID)
        which, names = self._join(self._keys[mentions])
        mentions = mentions[which]
        # An id means the document of the citing one's own collection, if that has one.
        at_home = self._collections[mentions] == self._collections[names]
        answered = np.zeros(len(self._keys), np.bool_)
        answered[mentions[at_home]] = True
        kept = at_home | ~answered[mentions] | (self._kinds[mentions] != Kind.CITES_ID)
        mentions, names = mentions[kept], names[kept]

        pairs = self._rows[mentions].astype(np.int64) * self.size + self._rows[names]
        pairs, kinds = np.divmod(np.sort(pairs * len(Kind) + self._kinds[mentions]), len(Kind))
        strongest = np.diff(pairs, append=-1) != 0
        citing, cited = np.divmod(pairs[strongest], self.size)
        return citing, cited, kinds[strongest].astype(np.uint8)

    def _join(self, digests: NDArray[np.int64]) -> tuple[Rows, Rows]:
        """Each place in `digests`, beside each entry that it names."""
        if not len(self._names):
            return self._names, self._names
        keys, firsts, counts = np.unique(self._name_keys, return_index=True, return_counts=True)
        places = np.minimum(keys.searchsorted(digests), len(keys) - 1)
        held = np.flatnonzero(keys[places] == digests)
        firsts, counts = firsts[places[held]], np.minimum(counts[places[held]], _MOST_NAMESAKES)
        steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        return np.repeat(held, counts), self._names[np.repeat(firsts, counts) + steps]


def graph_of(view: View) -> Graph:
    def read() -> Graph:
        with connection.cursor() as cursor:
            cursor.execute("SELECT number, stamp FROM citations_block ORDER BY number")
            return _read(tuple(cursor.fetchall()))

    return view.snapshot.remember(Graph, read)


def readable(view: View, rows: Rows) -> NDArray[np.bool_]:
    """Keys are stored before their documents are indexed, so a row may be past the view's end."""
    return (rows < view.arrays.size) & view.visible.take(rows, mode="clip")


@lru_cache(maxsize=1)
def _read(stamps: tuple[tuple[int, int], ...]) -> Graph:
    """Cached by the stamps, so that an edit of the thesaurus or of descriptors costs nothing."""
    blocks = Block.objects.order_by("pk").values_list("entries", flat=True)
    return Graph(np.frombuffer(b"".join(blocks), ENTRY))
