"""The index follows the database, and mends itself."""

import errno
import gc
import random
import threading
import weakref

import pytest
from django.core.management import call_command

from legalsearch.documents.deleting import delete_documents
from legalsearch.errors import Unavailable
from legalsearch.index import frequencies, memo, revisions, snapshot, store, upkeep
from legalsearch.index.background import Background
from legalsearch.index.engines import tantivy
from legalsearch.index.engines.tantivy import TantivyEngine
from legalsearch.index.store import Store
from legalsearch.query.parser import parse


@pytest.fixture(autouse=True)
def local_engine(settings):
    settings.ENGINE = "tantivy"


@pytest.fixture
def serving(monkeypatch):
    """A web process whose background thread never gets round to its work."""
    asked = []
    monkeypatch.setattr(snapshot, "background", Background())
    monkeypatch.setattr(snapshot.background, "start", lambda **options: asked.append(True))
    monkeypatch.setattr(upkeep, "_INDEXED_IN_A_TURN", 1)
    snapshot.keep_serving()
    return asked


def store_without_indexing(library, *texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(snapshot, "catch_up", lambda progress: None)
        library.add(*texts)


def test_random_edits_agree_with_a_plain_map(library, every_engine):
    chance, held = random.Random(1), {}
    for _ in range(14):
        key = f"k{chance.randrange(5)}"
        if key in held and chance.random() < 0.4:
            delete_documents([library.row(key)])
            del held[key]
        else:
            held[key] = chance.sample(["ash", "elm", "oak", "yew"], 2)
            library.add({"id": key, "text": " ".join(held[key])})
        for word in ("ash", "oak"):
            assert library.find(word) == {key for key, words in held.items() if word in words}
        assert library.find("NOT elm") == {key for key, words in held.items() if "elm" not in words}


def test_term_counts_follow_edits_in_old_views_and_new(library):
    def counts(view):
        found = zip(view.arrays.lexicon.terms, frequencies.term_counts(view).tolist(), strict=True)
        return {term[3:]: count for term, count in found if count}

    library.add("ash ash elm", "ash")
    first = library.view
    assert counts(first) == {"ash": 2, "elm": 1}
    library.add({"id": "d1", "text": "oak elm"}, {"id": "d3", "text": "oak"})
    delete_documents([library.row("d2")])
    for _ in range(2):
        assert counts(library.view) == {"oak": 2, "elm": 1}
        assert counts(first) == {"ash": 2, "elm": 1}


def test_a_view_keeps_its_state_while_the_library_changes(library):
    library.add("old text")
    before = library.view
    library.add({"id": "d1", "text": "new text"}, "old again")
    assert library.find("old", before) == {"d1"}
    assert library.find("new", before) == set()
    assert library.find("old") == {"d3"}


@pytest.mark.parametrize("harm", ["delete", "truncate", "garble"])
@pytest.mark.parametrize("pattern", ["manifest.json", "*/tokens", "*/entries", "*/engine*/*/*.idx"])
def test_a_damaged_file_is_rebuilt(library, settings, monkeypatch, pattern, harm):
    library.add("a harbour dues claim", "harbour pilots")
    [path] = (settings.HOME / "index" / settings.ENGINE).glob(pattern)
    content = path.read_bytes()
    path.unlink()
    if harm != "delete":
        path.write_bytes(content[: len(content) // 2] if harm == "truncate" else content[::-1])
    monkeypatch.setattr(snapshot, "_snapshot", None)
    assert library.find("harbour /s dues") == {"d1"}
    assert library.find("harbour") == {"d1", "d2"}


def test_a_new_tokeniser_rebuilds_and_leaves_one_generation(library, settings, monkeypatch):
    library.add("salvage")
    old = library.view.snapshot.store.folder
    monkeypatch.setattr(store, "_FORMAT", [0, 0])
    monkeypatch.setattr(snapshot, "_snapshot", None)
    assert library.find("salvage") == {"d1"}
    assert list(old.parent.glob("generation-*")) == [library.view.snapshot.store.folder] != [old]


def test_a_server_says_so_while_it_rebuilds_rather_than_count_short(library, serving):
    library.add("salvage", "salvage")
    (library.view.snapshot.store.folder / "tokens").unlink()
    with pytest.raises(Unavailable, match="being rebuilt"):
        library.find("salvage")
    assert serving
    snapshot.catch_up()
    assert library.find("salvage") == {"d1", "d2"}


def test_a_truncated_file_is_not_read_while_another_process_holds_the_lock(library, serving):
    library.add("salvage", "salvage")
    (library.view.snapshot.store.folder / "text").write_bytes(b"")
    store_without_indexing(library, "one", "two")
    library_lock = upkeep._lock("index", 0)
    with library_lock, pytest.raises(Unavailable, match="being rebuilt"):
        snapshot._snapshot.behind = True  # so as not to wait for the lock
        library.find("salvage")


def test_a_long_load_leaves_the_old_state_serving_and_warm(library, serving):
    collection = library.add("salvage")
    before = library.view
    for _ in range(2):
        store_without_indexing(library, "salvage", "salvage")
        assert library.view is before and before.snapshot.behind
    with revisions.write():
        collection.public = False
        collection.save()
    assert not library.view.collections[collection.pk].public
    snapshot.catch_up()
    assert len(library.find("salvage")) == 5 and not library.view.snapshot.behind


@pytest.mark.parametrize("engine", ["tantivy", "whoosh"])
def test_a_write_that_fails_at_the_last_step_leaves_the_old_state(
    library, serving, settings, monkeypatch, engine
):
    settings.ENGINE = engine
    library.add("salvage")
    folder = library.view.snapshot.store.folder

    def full(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "publish", full)
        with pytest.raises(Unavailable, match="No space left"):
            library.add({"id": "d1", "text": "towage"})
        patch.setattr(snapshot, "_snapshot", None)
        assert (library.find("salvage"), library.find("towage")) == ({"d1"}, set())
        assert library.view.snapshot.behind
    library.add({"id": "d1", "text": "pilotage"})
    assert [library.find(word) for word in ("towage", "pilotage")] == [set(), {"d1"}]
    assert library.view.snapshot.store.folder == folder  # It took no rebuild.


def test_a_reader_follows_a_store_that_is_replaced_as_it_opens_it(library, serving, monkeypatch):
    library.add("salvage")
    arrays = Store.arrays

    def overtaken(self):
        monkeypatch.setattr(Store, "arrays", arrays)
        snapshot.rebuild()
        return arrays(self)

    monkeypatch.setattr(Store, "arrays", overtaken)
    assert library.find("salvage") == {"d1"}


@pytest.mark.parametrize("suffix", ["pos", "fieldnorm", "term"])
def test_a_reader_keeps_no_store_that_was_half_swept_as_it_opened_it(
    library, serving, monkeypatch, suffix
):
    library.add("salvage award")
    opened = TantivyEngine.open

    def overtaken(self, *state):
        monkeypatch.setattr(TantivyEngine, "open", opened)
        next(self.folder.rglob(f"*.{suffix}")).unlink()
        try:
            return opened(self, *state)
        finally:
            snapshot.rebuild()

    monkeypatch.setattr(TantivyEngine, "open", overtaken)
    assert library.find('"salvage award"') == {"d1"}


def test_edits_are_served_during_a_rebuild_and_outlast_it(library):
    library.add("salvage")

    def edit_meanwhile(stage, done, total):
        if stage == "Indexing" and not library.find("towage"):
            library.add("towage")
            assert library.find("towage") == {"d2"}

    snapshot.rebuild(edit_meanwhile)
    assert upkeep.published().revision == revisions.latest()[0]
    assert library.find("salvage OR towage") == {"d1", "d2"}


def test_superseded_words_are_cleared_away(library, monkeypatch):
    monkeypatch.setattr(upkeep, "_SPARE_TOKENS", 0)
    for edition in range(8):
        library.add({"id": "a", "text": f"edition {edition}"})
    assert len(library.view.arrays.tokens) <= 6


def test_a_replaced_snapshot_frees_its_memory_without_the_collector(library):
    library.add("salvage")
    gc.disable()
    try:
        assert library.view.count(parse("salvage").tree) == 1
        old = weakref.ref(library.view.snapshot)
        for _ in range(2):
            library.add("towage")
            library.find("towage")
        assert old() is None
    finally:
        gc.enable()


def test_a_memo_computes_once_for_many_threads_and_is_bounded(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_KEPT", 2)
    remembered, calls = memo.Memo(), []

    def slow():
        calls.append(threading.Event().wait(0.05))

    threads = [threading.Thread(target=remembered.remember, args=("a", slow)) for _ in range(4)]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    assert len(calls) == 1
    for key in "bca":
        remembered.remember(key, slow)
    assert len(calls) == 4


def test_reindex(library, capsys):
    library.add("salvage")
    call_command("reindex")
    assert capsys.readouterr().out == "Indexed 1 documents.\n"
    assert library.find("salvage") == {"d1"}


def test_a_write_opens_only_the_collection_that_it_changed(library, monkeypatch):
    library.add({"id": "still", "text": "lien"}, collection="still")
    busy = library.add({"id": "gone", "text": "lien"}, {"id": "kept", "text": "lien"})
    assert library.find("lien") == {"still", "gone", "kept"}
    opened, index = set(), tantivy._index
    monkeypatch.setattr(tantivy, "_index", lambda folder: opened.add(folder.name) or index(folder))
    delete_documents([library.row("gone")])
    assert library.view.count(parse("lien").tree) == 2
    library.add({"id": "new", "text": "lien fee"})
    assert library.find("lien OR fee") == {"still", "kept", "new"}
    assert opened == {str(busy.pk)}
