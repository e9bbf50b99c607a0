"""Who cites whom, among all documents. Only what is masked by a `View` may be shown."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from legalsearch.citations.keys import digest
from legalsearch.citations.models import Block
from legalsearch.citations.storing import ENTRY, Kind, block_of
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View

# The opinions of one case share its citation. Past this many only those loaded last are linked,
# so that a key which a whole collection shares does not multiply the links.
_MOST_NAMESAKES = 50

Digests = NDArray[np.int64]
Picked = NDArray[Any] | slice


class Entries(NamedTuple):
    """The columns of stored entries, in the order of their keys."""

    keys: Digests
    rows: NDArray[np.int32]
    collections: NDArray[np.int32]
    kinds: NDArray[np.uint8]

    @classmethod
    def unpacked(cls, content: bytes = b"") -> "Entries":
        entries = np.frombuffer(content, ENTRY)
        return cls._make(entries[column].copy() for column in ENTRY.names or ())

    def at(self, picked: Picked) -> "Entries":
        return Entries._make(column[picked] for column in self)

    def under(self, key: int) -> Rows:
        start, end = self.keys.searchsorted(key), self.keys.searchsorted(key, "right")
        return self.rows[start:end].astype(np.int64)

    def holds_any(self, digests: Digests) -> bool:
        fewer, more = sorted((self.keys, digests), key=len)  # both are in order
        return bool((more.searchsorted(fewer) < more.searchsorted(fewer, "right")).any())

    def join(self, digests: Digests) -> tuple[Rows, Rows]:
        """Each place in `digests`, beside each entry under it."""
        ends = self.keys.searchsorted(digests, "right")
        counts = np.minimum(ends - self.keys.searchsorted(digests), _MOST_NAMESAKES)
        which = np.repeat(np.arange(len(digests)), counts)
        return which, np.arange(len(which)) + (ends - np.cumsum(counts))[which]


class Links(NamedTuple):
    """Each pair once, under its strongest kind."""

    citing: NDArray[np.int32]
    cited: NDArray[np.int32]
    kinds: NDArray[np.uint8]

    def at(self, picked: Picked) -> "Links":
        return Links._make(column[picked] for column in self)


class _Part(NamedTuple):
    """What the rows of one block say of others."""

    stamp: int
    mentions: Entries
    links: Links  # in the order of the cited rows


class Graph:
    """The stored keys, joined block by block, so that an edit costs only the blocks it touches."""

    def __init__(self, names: Entries, parts: dict[int, _Part]) -> None:
        self._names = names
        self._parts = parts

    @classmethod
    def empty(cls) -> "Graph":
        return cls(Entries.unpacked(), {})

    def named(self, key: str) -> Rows:
        return self._names.under(digest(key))

    def named_by(self, digests: Digests) -> tuple[Rows, Rows]:
        """Each place in `digests`, beside each row that it names."""
        which, names = self._names.join(digests)
        return which, self._names.rows[names].astype(np.int64)

    def irregularly_named(self) -> Rows:
        return _distinct([self._names.rows[self._names.kinds == Kind.IRREGULAR_NAME]])

    def mentioning(self, keys: Iterable[str]) -> Rows:
        parts = self._parts.values()
        return _distinct([part.mentions.under(key) for key in map(digest, keys) for part in parts])

    @property
    def links(self) -> Links:
        return _together(self.links_by_block())

    def links_by_block(self) -> list[Links]:
        return [part.links for part in self._parts.values()]

    def links_from(self, rows: Rows) -> Links:
        numbers = self._parts.keys() & block_of(rows).tolist()
        near = _together(self._parts[number].links for number in sorted(numbers))
        return near.at(np.isin(near.citing, rows))

    def links_to(self, row: int) -> Links:
        ends = np.array([row, row + 1], np.int32)
        return _together(
            one.at(slice(*one.cited.searchsorted(ends))) for one in self.links_by_block()
        )

    def caught_up(self, stamps: Mapping[int, int]) -> "Graph":
        """The graph of the blocks that now bear these stamps."""
        kept = {n: part for n, part in self._parts.items() if stamps.get(n) == part.stamp}
        if len(kept) == len(stamps) == len(self._parts):
            return self
        blocks = Block.objects.in_bulk(stamps.keys() - kept).values()
        read = {block.pk: (block.stamp, Entries.unpacked(block.entries)) for block in blocks}
        new_names = [entries.at(entries.kinds < Kind.CITES_ID) for _, entries in read.values()]
        stale = np.isin(block_of(self._names.rows), list(self._parts.keys() - kept))
        names = _merged([self._names.at(~stale), *new_names])

        if kept:
            renamed = _differing(self._names.at(stale), _merged(new_names))
            for number, part in kept.items():
                if part.mentions.holds_any(renamed):
                    kept[number] = part._replace(links=_linked(part.mentions, names))
        for number, (stamp, entries) in read.items():
            mentions = entries.at(entries.kinds >= Kind.CITES_ID)
            kept[number] = _Part(stamp, mentions, _linked(mentions, names))
        return Graph(names, dict(sorted(kept.items())))


_newest = Graph.empty()


def graph_of(view: View) -> Graph:
    return view.snapshot.remember(Graph, _catch_up)


def readable(view: View, rows: NDArray[np.integer[Any]]) -> NDArray[np.bool_]:
    """Keys are stored before their documents are indexed, so a row may be past the view's end."""
    return (rows < view.arrays.size) & view.visible.take(rows, mode="clip")


def _catch_up() -> Graph:
    global _newest
    with connection.cursor() as cursor:
        cursor.execute("SELECT number, stamp FROM citations_block")
        _newest = graph = _newest.caught_up(dict(cursor.fetchall()))
    return graph


def _linked(mentions: Entries, names: Entries) -> Links:
    which, named = names.join(mentions.keys)
    # An id means the document of the citing one's own collection, if that has one.
    at_home = mentions.collections[which] == names.collections[named]
    answered = np.zeros(len(mentions.keys), np.bool_)
    answered[which[at_home]] = True
    kept = at_home | ~(answered & (mentions.kinds == Kind.CITES_ID))[which]
    which, named = which[kept], named[kept]

    size = int(mentions.rows.max(initial=0)) + 1
    pairs = names.rows[named].astype(np.int64) * size + mentions.rows[which]
    pairs, kinds = np.divmod(np.sort(pairs * len(Kind) + mentions.kinds[which]), len(Kind))
    strongest = np.diff(pairs, append=-1) != 0
    cited, citing = np.divmod(pairs[strongest], size)
    return Links(citing.astype(np.int32), cited.astype(np.int32), kinds[strongest].astype(np.uint8))


def _merged(runs: list[Entries]) -> Entries:
    """A stable sort merges runs that are already in order, in little more than one pass."""
    entries = Entries._make(map(np.concatenate, zip(Entries.unpacked(), *runs, strict=True)))
    order = np.argsort(entries.keys, kind="stable")
    keys = entries.keys[order]
    crowded = keys[_MOST_NAMESAKES:][keys[_MOST_NAMESAKES:] == keys[:-_MOST_NAMESAKES]]
    if len(crowded):  # By row, so that every process links the same ones.
        among = np.isin(keys, crowded)
        order[among] = order[among][np.lexsort((entries.rows[order[among]], keys[among]))]
    return entries.at(order)


def _differing(old: Entries, new: Entries) -> Digests:
    """The keys that name other documents than they did."""
    # Keys are hashes, so with its row and collection mixed in, each stands for its whole entry.
    before, after = (
        one.keys ^ (one.rows.astype(np.int64) << 32 | one.collections) for one in (old, new)
    )
    return np.union1d(old.keys[~np.isin(before, after)], new.keys[~np.isin(after, before)])


def _together(parts: Iterable[Links]) -> Links:
    none = np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.uint8)
    return Links._make(map(np.concatenate, zip(none, *parts, strict=True)))


def _distinct(rows: list[NDArray[Any]]) -> Rows:
    return np.unique(np.concatenate([np.empty(0, np.int64), *rows]))
