"""`/api/search` and `search`: the contract, and counts that a click bears out."""

import json

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import CommandError, call_command

from dialogue import columns
from dialogue.models import Step


@pytest.fixture
def search(client):
    return lambda q="", **options: client.get("/api/search", {"q": q, **options}).json()


def counts(turn, name="Subject"):
    [column] = [one for one in turn["columns"] if one["name"] == name]
    return {group["label"]: group["count"] for group in column["groups"]} | {
        None: column["other"]["count"]
    }


def choice(turn, label):
    return next(g["choice"] for c in turn["columns"] for g in c["groups"] if g["label"] == label)


def test_groups_are_named_by_what_tells_the_hits_apart(acts, search):
    turn = search("state aid")
    assert (turn["total"], turn["reading"], len(turn["results"])) == (45, "(state AND aid)", 20)
    assert turn["reply"].startswith("There are 45 documents.")
    assert counts(turn) == {"wine": 15, "cheese": 12, "steel": 12, None: 6}
    assert counts(turn, "Place") == {"Italy": 23, "Spain": 22, None: 0}
    assert counts(turn, "Type") == {"Decision": 30, "Regulation": 15, None: 0}
    assert counts(turn, "Period")[None] == 5
    assert not Step.objects.exists()


@pytest.mark.parametrize("sample_size", [2048, 16])
@pytest.mark.parametrize("disjoint", [False, True])
def test_every_count_is_what_its_click_gives(
    acts, search, every_engine, monkeypatch, sample_size, disjoint
):
    monkeypatch.setattr(columns, "SAMPLE_SIZE", sample_size)
    turn = search("aid", disjoint=disjoint)
    assert len(turn["columns"]) == 4
    for column in turn["columns"]:
        groups = [*column["groups"], column["other"]]
        for group in groups:
            assert search("aid", choose=group["choice"], limit=1)["total"] == group["count"]
        assert search("aid", gather=[one["choice"] for one in groups])["total"] == 45


def test_choose_gather_and_exclude_combine(acts, search):
    turn = search("aid")
    wine, steel, italy = (choice(turn, label) for label in ("wine", "steel", "Italy"))
    assert search("aid", choose=[wine, italy])["total"] == 8
    assert search("aid", gather=[wine, steel])["total"] == 27
    narrowed = search("aid", gather=[wine, steel], exclude=italy)
    assert narrowed["total"] == 13
    assert narrowed["notes"][0]["text"] == "Excluding removed 14 documents."
    assert search(narrowed["reading"])["total"] == 13


def test_a_label_that_repeats_the_query_names_no_group(acts, search):
    acts.add(
        *[{"text": "wine", "descriptors": [one]} for one in ["steel", "cheese"] * 9],
        collection="acts",
    )
    assert set(counts(search("Wines"))) == {"State aid", "steel", "cheese", None}


def test_disjoint_groups_add_up_even_where_the_sample_shows_no_overlap(
    library, search, monkeypatch
):
    monkeypatch.setattr(columns, "SAMPLE_SIZE", 10)
    tags = [["oak"]] * 10 + [["elm"]] * 9 + [["oak", "elm"]]
    library.add(*({"text": "timber", "descriptors": one} for one in tags))
    assert sum(counts(search("timber", disjoint=True)).values()) == 20


def test_limit_zero_lists_every_hit(acts, search):
    results = search("wine", limit=0)["results"]
    assert sorted(results, key=lambda one: int(one["id"][1:])) == [
        {"id": f"d{n}", "collection": "acts"} for n in range(1, 16)
    ]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"q": "(fraud OR deceit"}, "never closed"),
        ({"q": "descriptor(whine)"}, "The nearest are: wine"),
        ({"choose": "???"}, "not a choice"),
        ({"limit": "many"}, "limit"),
        ({"limit": -1}, "negative"),
    ],
)
def test_bad_requests_name_the_cause(acts, client, parameters, cause):
    response = client.get("/api/search", parameters)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_gaps_are_said(acts, search):
    acts.add({"title": "Scanned aid decision"}, collection="acts")
    notes = [note["text"] for note in search("aid date:1990..2000")["notes"]]
    assert notes[0].startswith("6 otherwise matching documents have no date")
    assert notes[1].startswith("1 document has no text")


def test_a_citation_that_is_not_held_says_so(library, search):
    library.add("As held in 347 U.S. 483, it may not.")
    [note] = search("347 U.S. 483")["notes"]
    assert note["text"] == "347 U.S. 483 is not in the collections."
    assert note["offers"][0]["count"] == 1


def test_a_private_collection_shows_only_to_its_readers(acts, search, client):
    private = acts.add(
        *[{"text": "aid", "descriptors": ["Project Heron"]}] * 9, collection="firm", public=False
    )
    for visitor in (None, User.objects.create_user("outsider")):
        if visitor:
            client.force_login(visitor)
        turn = search("aid", limit=0)
        assert turn["total"] == 45
        assert "Heron" not in json.dumps(turn)
        assert "Heron" not in search("descriptor(Project Herons)")["error"].split(".")[1]
    group = Group.objects.create(name="Partners")
    private.readers.add(group)
    visitor.groups.add(group)
    assert counts(search("aid"), "Collection") == {"Acts": 45, "Firm": 9, None: 0}


def test_the_command_prints_the_same_turn(acts, search, capsys):
    wine = choice(search("aid"), "wine")
    call_command("search", "aid", "--choose", wine, "--limit", "3", "--json")
    assert json.loads(capsys.readouterr().out) == search("aid", choose=wine, limit=3)
    call_command("search", "aid")
    assert f"15  wine  [{wine}]" in capsys.readouterr().out
    with pytest.raises(CommandError, match="error at 5"):
        call_command("search", "aid /s")


def test_the_sample_comes_when_nothing_is_loaded_and_goes_when_something_is(
    library, search, capsys
):
    call_command("search", "negligence")
    assert "Fictional sample" in capsys.readouterr().out
    assert search("negligence")["total"] > 10
    assert "only a sample" in search("zeppelin")["reply"]
    library.add("negligence")
    turn = search("negligence")
    assert (turn["total"], turn["sample"]) == (1, False)
    assert "no term" in search("descriptor(Drowning)")["error"]
