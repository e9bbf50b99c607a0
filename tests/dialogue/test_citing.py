"""What a turn does with a typed citation or case name."""

import pytest

MARLOWE = {
    "id": "marlowe",
    "title": "UNITED STATES v. MARLOWE PHARMACEUTICALS, INC.",
    "citation": "17 Ald. 374",
    "date": "1977-01-01",
    "text": "The pension stands.\nJustice Osgood, dissenting.\nUnited States v. Marlowe is wrong.",
}


@pytest.fixture
def search(client):
    return lambda q: client.get("/api/search", {"q": q}).json()


def found(turn):
    return [one["id"] for one in turn["results"]]


def test_only_a_bare_name_brings_a_document_that_lacks_its_words(library, search):
    library.add(MARLOWE)
    names = [
        "U.S. v. Marlowe Pharms., Inc.",
        "US v Marlowe, 17 Ald. 374, 380 (9th Cir. 1977)",
        "17 Ald. 374, at 380",
        "17 Ald. 374(b)(6)",
    ]
    more = [
        "pension NOT 17 Ald. 374",
        "17 Ald. 374 /p immunity",
        "17 Ald. 374 date(aft 1990)",
        "United States v. Marlowe bananas",
        "United States v. Marlowe NOT pension",
    ]
    assert [query for query in names + more if found(search(query))] == names


def test_the_exact_parties_come_before_a_longer_name(library, search):
    longer = {"id": "longer", "title": "Hale, Sheriff of Aldmark v. U.S.", "date": "1997"}
    library.add(longer, {"id": "exact", "title": "ALDMARK et al. v. UNITED STATES", "date": "1981"})
    assert found(search("Aldmark v. U.S.")) == ["exact", "longer"]


def test_the_courts_opinion_comes_before_its_dissent(library, search):
    dissent = "Justice Osgood, dissenting.\nSee 17 Ald. 374; 17 Ald. 374."
    library.add({**MARLOWE, "id": "dissent", "text": dissent}, MARLOWE)
    assert found(search("17 Ald. 374")) == ["marlowe", "dissent"]


def test_a_citation_copied_from_the_sample_says_that_it_is_fictional(library, client):
    library.add(MARLOWE, is_sample=True)
    reader = client.get(f"/documents/{library.row('marlowe')}/")
    assert reader.context["citation_to_copy"].endswith("17 Ald. 374 (1977) [fictional]")


def test_a_name_brings_no_namesake_id_of_another_collection(library, search):
    library.add(MARLOWE)
    library.add({"id": "marlowe", "text": "A memo."}, collection="memos")
    assert search("17 Ald. 374, 380")["total"] == 1


def test_a_named_case_is_shown_and_opened_from_its_start(library, search, client):
    library.add(MARLOWE)
    [result] = search("United States v. Marlowe")["results"]
    assert result["snippet"].startswith("The pension stands.")
    listed = client.get("/search/", {"q": "United States v. Marlowe"}, follow=True)
    step = listed.request["PATH_INFO"].strip("/").rpartition("/")[2]
    reader = client.get(result["path"], {"step": step}).content.decode()
    assert "Hit 1 of 1" in reader
    assert 'id="match"' not in reader


def test_a_case_name_that_no_title_has_says_so(library, search):
    library.add(MARLOWE, "As in Finch v. Hale.")
    [note] = search("Finch v. Hale")["notes"]
    assert note["text"].startswith("No title here names these parties")
    assert search("U.S. v. Marlowe")["notes"] == []


def test_the_bare_number_of_an_act_is_offered_only_if_it_finds_more(library, search):
    library.add({"id": "31990L0001", "title": "Council Directive 90/1/EEC on hats"}, "Hats.")
    assert not any("list of" in one["text"] for one in search("Directive 90/1/EEC")["notes"])
    library.add("Directives 89/2/EEC on caps and 90/1/EEC")
    assert any("list of" in one["text"] for one in search("Directive 90/1/EEC")["notes"])


@pytest.mark.parametrize(
    ("texts", "query"),
    [(["red blue " * 3_000], "red +p blue"), (["red blue " * 1_000] * 60, "red +p blue +p red")],
    ids=["in marking one document", "over many documents"],
)
def test_connectors_that_run_away_are_refused(library, search, client, texts, query):
    library.add(*texts)
    assert "millions of ways" in search(query)["error"]
    assert "millions of ways" in client.get("/search/", {"q": query}, follow=True).content.decode()


def test_the_help_page_takes_its_descriptor_from_the_library(acts, client, search):
    examples = client.get("/help/").context["sections"][-1].examples
    assert examples[-1].query.startswith("descriptor(")
    assert search(examples[-1].query)["total"]


def test_opinions_are_filtered_by_their_opening_heading(library, search):
    stances = {"d": "dissenting", "c": "concurring", "b": "concurring and dissenting"}
    separate = [{"id": k, "text": f"Justice Oke, {v}.\nMy opinion."} for k, v in stances.items()]
    library.add(MARLOWE, *separate)
    assert set(found(search("opinion(dissent)"))) == {"d", "b"}
    assert set(found(search("opinion(concurrence)"))) == {"c", "b"}
    assert found(search("opinion(court)")) == ["marlowe"]
    assert "opinion(" not in search("opinion(s)")["reading"]
