"""The index follows the database, and mends itself."""

import random

import pytest
from django.core.management import call_command

from legalsearch.documents.deleting import delete_documents
from legalsearch.errors import Unavailable
from legalsearch.index import snapshot, store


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


def test_a_view_keeps_its_state_while_the_library_changes(library):
    library.add("old text")
    before = library.view
    library.add({"id": "d1", "text": "new text"}, "old again")
    assert library.find("old", before) == {"d1"}
    assert library.find("new", before) == set()
    assert library.find("old") == {"d3"}


@pytest.mark.parametrize("harm", ["delete", "truncate", "garble"])
@pytest.mark.parametrize("pattern", ["manifest.json", "*/tokens", "*/entries", "*/engine/*.idx"])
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


def test_a_server_says_so_while_it_rebuilds_rather_than_count_short(library, settings, monkeypatch):
    library.add("salvage", "salvage")
    (library.view.snapshot.store.folder / "tokens").unlink()
    started = []
    monkeypatch.setattr(snapshot, "_INDEXED_IN_A_TURN", 1)
    monkeypatch.setattr(snapshot, "catch_up_in_background", lambda: started.append(True))
    snapshot.keep_serving()
    with pytest.raises(Unavailable, match="being rebuilt"):
        library.find("salvage")
    assert started
    snapshot.catch_up()
    assert library.find("salvage") == {"d1", "d2"}


def test_reindex(library, capsys):
    library.add("salvage")
    call_command("reindex")
    assert capsys.readouterr().out == "Indexed 1 documents.\n"
    assert library.find("salvage") == {"d1"}
