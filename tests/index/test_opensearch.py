"""What only a shared, remote index can get wrong. The suite of every engine covers matching."""

import socket
from contextlib import contextmanager

import pytest

from legalsearch.documents.deleting import delete_documents
from legalsearch.errors import Unavailable, UserError
from legalsearch.index import revisions, snapshot
from legalsearch.index.engines import engine_class, opensearch, opensearch_search
from legalsearch.index.engines.opensearch_client import call
from legalsearch.index.models import Change, LibraryState
from legalsearch.progress import silent
from legalsearch.query.parser import parse

pytestmark = [
    pytest.mark.parametrize("every_engine", ["opensearch"], indirect=True),
    pytest.mark.usefixtures("every_engine"),
]


@pytest.fixture
def other_machine(settings, tmp_path):
    """The same database and OpenSearch, with another disk and another process's memory."""

    @contextmanager
    def entered():
        mine = settings.HOME, snapshot._snapshot
        settings.HOME, snapshot._snapshot = tmp_path / "other", None
        settings.HOME.mkdir(exist_ok=True)
        yield
        settings.HOME, snapshot._snapshot = mine

    return entered


def engine():
    return engine_class()(snapshot.current().store.engine_folder)


def hits(view, query):
    return view.match(parse(query).tree)


def indexes():
    return set(engine()._indexes())


def forget_points():
    call("DELETE", "/_search/point_in_time", {"pit_id": [opensearch_search._opened[-1]]})


def test_machines_that_number_words_differently_share_one_index(library, other_machine):
    library.add({"id": "a", "text": "old words", "type": "memo"})
    library.add({"id": "a", "text": "tenant pays rent", "type": "lease"})
    before = indexes()
    with other_machine():
        assert library.find("tenant /2 rent type(=lease)") == {"a"}
        library.add({"id": "b", "text": "rent of a tenant", "type": "note"})
    view = library.view
    assert library.find("tenant /3 rent") == {"a", "b"}
    assert {view.arrays.values[code] for code in hits(view, "rent").tally("type")} == {
        "lease",
        "note",
    }
    assert indexes() == before


def test_a_slow_machine_cannot_undo_newer_writes(library):
    library.add("old", "doomed")
    old, revision = library.view.arrays, revisions.latest()[0]
    library.add({"id": "d1", "text": "new"})
    delete_documents([library.row("d2")])
    [index] = indexes()
    opensearch._write(index, old, old.rows, revision, silent)
    assert engine().revision() == revisions.latest()[0]
    view = library.view
    assert [hits(view, word).total for word in ("old", "doomed", "new")] == [0, 0, 1]


def test_a_turn_keeps_its_state_while_another_machine_writes(library, other_machine):
    library.add("rent", "rent")
    found = hits(library.view, "rent")
    with other_machine():
        library.add({"id": "d1", "text": "tax"})
    assert found.counts([parse("rent").tree]) == [2]
    forget_points()
    with pytest.raises(Unavailable, match="changed during this search"):
        found.tally("year")
    assert library.find("rent") == {"d2"}


def test_an_expired_point_in_time_is_opened_again(library):
    library.add("rent")
    found = hits(library.view, "rent")
    forget_points()
    assert found.tally("year") == {0: 1}


@pytest.mark.django_db(transaction=True)
def test_a_missing_index_is_rebuilt(library):
    library.add("rent")
    assert library.find("rent") == {"d1"}
    call("DELETE", f"/{indexes().pop()}")
    with pytest.raises(Unavailable, match="being rebuilt"):
        library.find("rent")
    snapshot.background.wait(60)
    assert library.find("rent") == {"d1"}


@pytest.mark.django_db(transaction=True)
def test_a_rebuilt_index_that_missed_an_edit_is_caught_up_before_it_answers(library):
    library.add("rent")
    old, revision = library.view.arrays, revisions.latest()[0]
    library.add("rent")
    view = library.view
    engine()._build(old, revision, silent)
    assert library.find("rent", view) == {"d1", "d2"}


def test_a_database_restored_from_a_copy_gets_a_new_index(library):
    library.add("rent")
    copy = LibraryState.objects.get()
    library.add("rent")
    library.add("rent").documents.exclude(key="d1").delete()
    Change.objects.filter(pk__gt=copy.revision).delete()
    copy.save()
    assert hits(library.view, "rent").total == 1
    assert engine().revision() == revisions.latest()[0]
    assert len(indexes()) == 1


def test_an_outage_is_explained_and_what_was_stored_meanwhile_is_found(library, settings):
    library.add("rent")
    address = settings.OPENSEARCH_URL
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.OPENSEARCH_URL = f"http://admin:secret@127.0.0.1:{deaf.getsockname()[1]}"
        for act in (library.find, library.add):
            with pytest.raises(Unavailable, match=r"OpenSearch\) is not answering") as refusal:
                act("rent")
            assert "secret" not in str(refusal.value)
    settings.OPENSEARCH_URL = address
    assert library.find("rent") == {"d1", "d2"}


def test_answers_longer_than_one_request_are_whole(library, monkeypatch):
    library.add(
        *({"text": "rent due" if n % 3 else "due. Rent", "date": str(1900 + n)} for n in range(150))
    )
    everything = hits(library.view, "rent /s due").page(0, 150, "oldest")[0].tolist()
    monkeypatch.setattr(opensearch_search, "_HITS_A_REQUEST", 30)
    monkeypatch.setattr(opensearch_search, "_BUCKETS_A_REQUEST", 2)
    found = hits(library.view, "rent /s due")
    assert found.total == len(found.tally("year")) == 100
    assert found.page(45, 50, "oldest")[0].tolist() == everything[45:95]
    assert found.page(0, 100)[0].tolist() == everything[::-1]
    assert found.sample(100).tolist() == everything


def test_only_connectors_have_a_limit_of_candidates(library, monkeypatch):
    library.add("rent due", "rent due", "rent due tax")
    monkeypatch.setattr(opensearch_search, "MOST_CANDIDATES", 2)
    assert len(library.find('"rent du*e"')) == 3
    assert library.find("rent /s due & tax") == {"d3"}
    with pytest.raises(UserError, match="More than 2 documents"):
        library.find("rent /s due")
