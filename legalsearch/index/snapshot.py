"""The state of the library that a turn reads."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection
from legalsearch.errors import Unavailable
from legalsearch.index import revisions, upkeep
from legalsearch.index.background import Background
from legalsearch.index.engines import engine_class
from legalsearch.index.engines.base import Searcher
from legalsearch.index.memo import Memo
from legalsearch.index.store import Store
from legalsearch.index.tagging import Tagging
from legalsearch.index.upkeep import catch_up, rebuild
from legalsearch.thesaurus.atlas import Atlas

__all__ = ["Snapshot", "background", "catch_up", "current", "keep_serving", "rebuild"]

_SECONDS_BEHIND_A_SHORT_WRITE = 2
_SECONDS_FOR_LAST_TURNS = 10

T = TypeVar("T")


class Snapshot:
    def __init__(self, store: Store, old: "Snapshot | None") -> None:
        self.store = store
        self.arrays = store.arrays()
        # These come straight from the database, so a change of privacy never waits for the index.
        with revisions.reading():
            self.revision, self._thesaurus_stamp = revisions.latest()
            self.collections = _collections()
            same_thesaurus = old and old._thesaurus_stamp == self._thesaurus_stamp
            self.atlas: Atlas = old.atlas if old and same_thesaurus else Atlas()
            # True while documents that the database holds are still being indexed.
            self.behind = _is_behind(store)
        engine = engine_class()(store.engine_folder)
        earlier = old.searcher if old else None
        self.searcher: Searcher = engine.open(self.arrays, store.revision, earlier)
        self._remembered = Memo()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        return self._remembered.remember(key, compute)

    def tagging(self, narrower: bool = True, by_people: bool = False) -> Tagging:
        return self.remember(
            (Tagging, narrower, by_people),
            lambda: Tagging(self.arrays, self.atlas, narrower, by_people),
        )

    def outlasts_writes(self, store: Store) -> bool:
        """A long load raises the revision at every batch, yet changes nothing here till it ends."""
        if store != self.store:
            return False
        revision, thesaurus_stamp = revisions.latest()
        if revision != self.revision:
            if not (
                thesaurus_stamp == self._thesaurus_stamp
                and _is_behind(store)
                and _values(_collections()) == _values(self.collections)
            ):
                return False
            self.revision, self.behind = revision, True
        return True


background = Background()
_snapshot: Snapshot | None = None
_replaced: tuple[Snapshot, float] | None = None
_refreshing = threading.RLock()
_serving = False


def keep_serving() -> None:
    """From now on a turn never waits for long indexing: it reads what is already indexed."""
    global _serving
    _serving = True


def current() -> Snapshot:
    global _snapshot, _replaced
    _release_replaced(_SECONDS_FOR_LAST_TURNS)
    if snapshot := _still_current():
        return snapshot
    with _refreshing:
        old = _snapshot
        snapshot = _still_current() or _refreshed(old)
        if old and snapshot is not old:
            _release_replaced(0)
            _replaced = old, time.monotonic()
        _snapshot = snapshot
        return snapshot


def _still_current() -> Snapshot | None:
    snapshot = _snapshot
    if snapshot and snapshot.store.revision == revisions.latest()[0] and snapshot.store.untouched():
        return snapshot
    return None


def _refreshed(old: Snapshot | None) -> Snapshot:
    if _serving:
        background.catch_up(0 if old and old.behind else _SECONDS_BEHIND_A_SHORT_WRITE)
    else:
        catch_up()
    store = upkeep.published()
    while store:
        fault = None
        if revisions.knows(store.revision) and store.readable():
            try:
                if old and old.outlasts_writes(store):
                    return old
                snapshot = Snapshot(store, old)
                # An engine may open without a file that was just swept, and fail only in a search.
                if store.readable():
                    return snapshot
            except Exception as error:  # Each engine has its own for a file that has gone.
                fault = error
        # A writer may have published, and swept these files away, since the manifest was read.
        tried, store = store, upkeep.published()
        if store == tried:
            if fault:
                raise fault
            break
    raise Unavailable(
        str(background.failure or "")
        or _("The search index is being rebuilt from the database. Please try again shortly.")
    )


def _release_replaced(after_seconds: float) -> None:
    """What a snapshot remembers refers back to it, which would keep its arrays and files alive."""
    global _replaced
    replaced = _replaced
    if replaced and time.monotonic() - replaced[1] >= after_seconds:
        _replaced = None
        replaced[0]._remembered.clear()


def _is_behind(store: Store) -> bool:
    return revisions.pending(store.revision) != (0, 0)


def _collections() -> dict[int, Collection]:
    return Collection.objects.order_by("name").in_bulk()


def _values(collections: dict[int, Collection]) -> list[list[Any]]:
    fields = Collection._meta.concrete_fields
    return [[field.value_from_object(one) for field in fields] for one in collections.values()]
