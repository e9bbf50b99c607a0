"""Brings the index up to the database's revision, or builds it anew.

One process at a time writes the published store. A new store is built under a lock of its own, so
that edits are indexed and served all the while.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from legalsearch.documents.models import Document
from legalsearch.errors import Unavailable
from legalsearch.index import revisions
from legalsearch.index.engines import engine_class
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.index.store import Store
from legalsearch.index.writer import Writer
from legalsearch.progress import Progress, silent

# A web request indexes up to this many documents itself, and leaves more to the background.
_INDEXED_IN_A_TURN = 300
# Below this much of superseded words or entries, a rebuild is not worth its while.
_SPARE_TOKENS, _SPARE_ENTRIES = 2_000_000, 10_000


def published() -> Store | None:
    return Store.published(_root())


def catch_up(progress: Progress = silent, thorough: bool = False) -> None:
    """Indexes all that the database holds. `thorough` first reads every file, to find damage."""
    with _writing():
        store = _verified(thorough)
        if store:
            _advance(store, progress)
    if store is None or _is_mostly_dead(store):
        with _building():
            # Unless another process has built one while this one waited.
            rival = published()
            if rival is None or (store and rival.folder == store.folder):
                _build(progress)
                return
        catch_up(progress)


def rebuild(progress: Progress = silent) -> None:
    """Builds everything anew beside the old index, which serves until then."""
    with _building():
        _build(progress, shared_too=True)


def catch_up_briefly(patience: float) -> bool:
    """Does it only if it is quick, waiting so many seconds for a lock. False if work is left."""
    revision, store = revisions.latest()[0], published()
    if store and store.revision == revision and store.untouched():
        return True
    pending = store and revisions.pending(store.revision)
    if store and pending and not _is_short(*pending) and store.readable():
        return False
    with suppress(Timeout):
        with _writing(patience):
            if store := _verified():
                revision = revisions.latest()[0]
                own = revisions.backlog(store.revision, revision)
                work = own, engine_class()(store.engine_folder).lacking(own, revision)
                if not all(one and _is_short(*map(len, one)) for one in work):
                    return False
                _advance(store, silent)
                return not _is_mostly_dead(store)
        if not Document.objects.all()[_INDEXED_IN_A_TURN:].exists():
            with _building(patience):
                if published() is None:
                    _build(silent)
            return True
    return False


def _is_mostly_dead(store: Store) -> bool:
    """Edits and deletions leave their old words behind."""
    arrays = store.arrays()
    live_tokens = int((arrays.token_bounds[:, -1] - arrays.token_bounds[:, 0]).sum())
    return (
        store.count("tokens") > 2 * live_tokens + _SPARE_TOKENS
        or store.count("entries") > 4 * len(arrays.rows) + _SPARE_ENTRIES
    )


def _is_short(documents: int, retagged: int) -> bool:
    # Descriptors alone are many times quicker, unless the engine wants the document again.
    share = 1 if engine_class().holds_descriptors else 0.05
    return documents + share * retagged <= _INDEXED_IN_A_TURN


def _verified(thorough: bool = False) -> Store | None:
    """The published store, unless it is damaged or from another history. Needs the lock."""
    store = published()
    if store is None or (revisions.knows(store.revision) and store.sound(thorough)):
        return store
    store.withdraw()
    return None


def _advance(store: Store, progress: Progress) -> None:
    if _follow(store, progress) or not store.untouched():
        store.publish()


def _follow(store: Store, progress: Progress) -> bool:
    """Writes what the store and its engine lack. False if the store was up to date."""
    revision = revisions.latest()[0]
    own = revisions.backlog(store.revision, revision)
    if own is None:
        raise Unavailable(_("The database was replaced while it was being indexed. Try again."))
    # Asked first, so that an engine out of reach costs no work.
    lacking = engine_class()(store.engine_folder).lacking(own, revision)
    if any(map(len, own)):
        writer = Writer(store)
        writer.write_descriptors(own.descriptors)
        writer.write_documents(own.documents, progress)
    _update_engine(store, lacking, revision, progress)
    moved, store.revision = store.revision != revision, revision
    return moved


def _update_engine(
    store: Store, lacking: Backlog | None, revision: Revision, progress: Progress
) -> None:
    if lacking and len(lacking.documents):
        store.branch_engine()
    engine = engine_class()(store.engine_folder)
    if lacking is None:
        engine.rebuild(store.arrays(), revision, progress)
    else:
        engine.update(store.arrays(), lacking, revision, progress)


def _build(progress: Progress, shared_too: bool = False) -> None:
    """An engine that machines share is rebuilt only if it is missing, or if `shared_too`."""
    store = Store.create(_root() / "building")
    store.revision = revisions.latest()[0]
    lacking = engine_class()(store.engine_folder).lacking(None, store.revision)
    rows = np.fromiter(Document.objects.order_by("pk").values_list("pk", flat=True), np.int64)
    Writer(store).write_documents(rows, progress)
    _update_engine(store, None if shared_too else lacking, store.revision, progress)
    store.seal()
    with _writing():
        _follow(store, progress)  # What was edited meanwhile.
        store.become_generation()
        store.publish()


@contextmanager
def _writing(patience: float = -1) -> Iterator[None]:
    with _explaining_disk_faults(), _lock("index", patience):
        _sweep()
        try:
            yield
        finally:
            Store.sweep(_root())


@contextmanager
def _building(patience: float = -1) -> Iterator[None]:
    with _explaining_disk_faults(), _lock("building", patience):
        _discard_building()
        try:
            yield
        finally:
            _discard_building()


def _sweep() -> None:
    """Whatever a process that died has left."""
    Store.sweep(_root())
    if (_root() / "building").exists():
        with suppress(Timeout), _lock("building", 0):
            _discard_building()


def _discard_building() -> None:
    shutil.rmtree(_root() / "building", ignore_errors=True)


@contextmanager
def _explaining_disk_faults() -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise
    except OSError as error:
        message = _(
            "The search index could not be written (%(cause)s). "
            "What is stored is safe, and is indexed once that is mended."
        )
        raise Unavailable(message % {"cause": error.strerror or error}) from error


def _root() -> Path:
    return settings.HOME / "index" / settings.ENGINE


def _lock(name: str, patience: float) -> FileLock:
    """Beside the index, so that deleting that cannot let in a second writer."""
    path = settings.HOME / f"{name}-{settings.ENGINE}.lock"
    return FileLock(path, timeout=patience, poll_interval=0.01)
