"""The state of the library that a turn reads, and how it is kept up with the database."""

import logging
import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from legalsearch.documents.models import Collection, Document
from legalsearch.errors import Unavailable
from legalsearch.index import revisions
from legalsearch.index.arrays import FILE_TYPES, Arrays
from legalsearch.index.engines import engine_class
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.index.store import Store
from legalsearch.index.tagging import Tagging
from legalsearch.index.writer import Writer
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus.atlas import Atlas

# A web request indexes up to this many documents itself, and leaves more to the background.
_INDEXED_IN_A_TURN = 300
_SECONDS_BEHIND_A_SHORT_WRITE = 2

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Snapshot:
    def __init__(self, store: Store, previous: "Snapshot | None") -> None:
        self.store = store
        self.revision, self._thesaurus_stamp = revisions.latest()
        # True while documents that the database holds are still being indexed.
        self.behind = store.revision != self.revision
        # These come straight from the database, so a change of privacy never waits for the index.
        self.collections = Collection.objects.order_by("name").in_bulk()
        same_thesaurus = previous and previous._thesaurus_stamp == self._thesaurus_stamp
        self.atlas: Atlas = previous.atlas if previous and same_thesaurus else Atlas()
        self.arrays: Arrays = _arrays(store, previous)
        self.searcher = engine_class()(store.engine_folder).open(self.arrays, self.atlas)
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    def tagging(self, narrower: bool = True, by_people: bool = False) -> Tagging:
        return self.remember(
            (Tagging, narrower, by_people),
            lambda: Tagging(self.arrays, self.atlas, narrower, by_people),
        )


_snapshot: Snapshot | None = None
_refreshing = threading.RLock()
_background: threading.Thread | None = None
_serving = False


def keep_serving() -> None:
    """From now on a turn never waits for long indexing: it reads what is already indexed."""
    global _serving
    _serving = True


def current() -> Snapshot:
    global _snapshot
    if snapshot := _still_current():
        return snapshot
    with _refreshing:
        if snapshot := _still_current():
            return snapshot
        if _serving:
            _catch_up_briefly()
            _snapshot = _open_published()
        else:
            with _lock():
                _snapshot = Snapshot(_update(silent), _snapshot)
        return _snapshot


def catch_up(progress: Progress = silent, thorough: bool = False) -> None:
    """Indexes all that the database holds. `thorough` first reads every file, to find damage."""
    with _lock():
        _update(progress, thorough)


def rebuild(progress: Progress = silent) -> None:
    """Builds everything anew beside the old index, which serves until then."""
    with _lock():
        _write(Store.create(_root()), None, revisions.latest()[0], progress, afresh=True)


def _still_current() -> Snapshot | None:
    snapshot = _snapshot
    if snapshot and snapshot.store.revision == revisions.latest()[0] and snapshot.store.untouched():
        return snapshot
    return None


def _root() -> Path:
    root = settings.HOME / "index" / settings.ENGINE
    root.mkdir(parents=True, exist_ok=True)
    return root


def _lock(timeout: float = -1) -> FileLock:
    return FileLock(settings.HOME / f"index-{settings.ENGINE}.lock", timeout=timeout)


def _arrays(store: Store, previous: Snapshot | None) -> Arrays:
    def unchanged(name: str) -> bool:
        old = previous.store if previous else None
        return bool(old and old.folder == store.folder and old.count(name) == store.count(name))

    if previous and unchanged("entries"):
        return previous.arrays
    lexicon = previous.arrays.lexicon if previous and unchanged("terms") else None
    return Arrays({name: store.read(name) for name in FILE_TYPES}, lexicon)


def _survey(revision: Revision, thorough: bool = False) -> tuple[Store | None, Backlog | None]:
    """The published store and what it lacks, unless it has to be built anew. Needs the lock."""
    store = Store.published(_root())
    if store is None:
        return None, None
    lacking = revisions.backlog(store.revision, revision) if store.sound(thorough) else None
    if lacking is None:
        store.withdraw()
        return None, None
    return store, lacking


def _update(progress: Progress, thorough: bool = False) -> Store:
    revision = revisions.latest()[0]
    store, lacking = _survey(revision, thorough)
    if store and store.revision == revision and store.untouched():
        held = engine_class()(store.engine_folder).revision()
        if held and held.number >= revision.number:
            return store
    if store is None or _mostly_dead(store):
        store, lacking = Store.create(_root()), None
    return _write(store, lacking, revision, progress)


def _mostly_dead(store: Store) -> bool:
    written = store.count("entries")
    return written > 10_000 and written > 4 * Document.objects.count()


def _write(
    store: Store,
    lacking: Backlog | None,
    revision: Revision,
    progress: Progress,
    afresh: bool = False,
) -> Store:
    writer = Writer(store, _arrays(store, _snapshot))
    if lacking is None:
        rows = np.fromiter(Document.objects.order_by("pk").values_list("pk", flat=True), np.int64)
        writer.write_documents(rows, progress)
    else:
        writer.write_descriptors(lacking.descriptors)
        writer.write_documents(lacking.documents, progress)
    arrays = _arrays(store, _snapshot)
    engine = engine_class()(store.engine_folder)
    held = None if afresh else engine.revision()
    changed = revisions.backlog(held, revision) if held else None
    if changed is None:
        engine.rebuild(arrays, revision, progress)
    else:
        engine.update(arrays, changed, revision, progress)
    store.publish(revision)
    return store


def _catch_up_briefly() -> None:
    revision = revisions.latest()[0]
    published = Store.published(_root())
    short = _is_short(revisions.backlog(published.revision, revision) if published else None)
    try:
        with _lock(_SECONDS_BEHIND_A_SHORT_WRITE if short and not _long_write_seen() else 0):
            store, lacking = _survey(revision)
            if _is_short(lacking if store and _is_whole(store) else None):
                _update(silent)
                return
    except Timeout:
        return
    except OSError:
        logger.exception("The index could not be written; searches use its last good state.")
        return
    catch_up_in_background()


def _is_short(lacking: Backlog | None) -> bool:
    if lacking is None:
        return Document.objects.count() <= _INDEXED_IN_A_TURN
    resent = len(lacking.descriptors) if engine_class().holds_descriptors else 0
    return len(lacking.documents) + resent <= _INDEXED_IN_A_TURN


def _is_whole(store: Store) -> bool:
    """Whether catching up can do without rebuilding."""
    return not _mostly_dead(store) and engine_class()(store.engine_folder).revision() is not None


def _long_write_seen() -> bool:
    return bool(_snapshot and _snapshot.behind)


def catch_up_in_background() -> None:
    global _background

    def work() -> None:
        try:
            catch_up()
        finally:
            connection.close()

    if _background is None or not _background.is_alive():
        _background = threading.Thread(target=work, daemon=True)
        _background.start()


def _open_published() -> Snapshot:
    store = Store.published(_root())
    if store is None:
        raise Unavailable(
            _("The search index is being rebuilt from the database. Please try again shortly.")
        )
    old = _snapshot
    same_files = old and (old.store.folder, old.store.seals) == (store.folder, store.seals)
    if old and same_files and old.revision == revisions.latest()[0]:
        return old
    return Snapshot(store, old)
