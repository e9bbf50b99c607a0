import pytest

from legalsearch import archives
from legalsearch.documents.deleting import delete_documents
from legalsearch.errors import UserError
from legalsearch.related import storage
from legalsearch.related.building import build
from legalsearch.related.feedback import note_use
from legalsearch.related.models import Build, Chunk
from legalsearch.related.recommending import for_document, for_draft, for_folder
from legalsearch.text.tokens import words_of


def ids(offers):
    return [offer.card.id for offer in offers]


def subjects(keys):
    return {key.rstrip("0123456789") for key in keys} - {"mixed"}


def test_each_issue_has_its_own_passage_and_documents(law):
    related = law.related("mixed")
    assert [subjects(ids(issue.offers)) for issue in related.issues] == [{"salvage"}, {"patent"}]
    for issue, phrase in zip(related.issues, ["salvage award", "patent infringement"], strict=True):
        passage = law.mixed()[slice(*issue.passage)].strip()
        assert phrase in str(issue.name).lower()
        assert phrase in passage and passage.endswith(".")
        assert all(offer.reasons for offer in issue.offers)
    assert subjects(one.id for one in related.documents) == {"salvage", "patent"}


def test_the_leading_case_is_offered_with_its_reason(law):
    offers = {offer.card.id: offer for offer in law.related("lease3").issues[0].offers}
    assert "lease3" not in offers
    assert offers["lease0"].reasons[:2] == [
        "Cited in this document",
        "Cited by 6 documents on this issue",
    ]


def test_headnotes_divide_a_document_and_point_into_its_text(law, library):
    text = f"{law.prose('lease', 'y', 9)}\n\n{law.prose('libel', 'y', 2)}"
    headnotes = [law.prose("libel", "z", 1), law.prose("lease", "z", 1)]
    library.add({"id": "noted", "text": text, "headnotes": headnotes})
    lease, libel = law.related("noted").issues
    assert "rent arrears" in text[slice(*lease.passage)]
    assert text[slice(*libel.passage)] == law.prose("libel", "y", 2)


def test_a_statute_loaded_later_takes_the_issue_of_the_passages_citing_it(law, library):
    text = "Whoever preserves a ship is owed recompense."
    library.add({"id": "act", "type": "statute", "citation": "46 U.S.C. § 100", "text": text})
    (issue,) = law.related("act").issues
    assert issue.name == law.related("salvage1").issues[0].name
    shelves = law.related("salvage1").issues[0].shelves
    assert (shelves[1].heading, ids(shelves[1].offers)) == ("Legislation", ["act"])


def test_a_brief_keeps_only_the_cited_issues_that_its_own_words_agree_with(law, library):
    text = f"{law.prose('lease', 'b')} See 101 U.S. 10; 103 U.S. 10."
    library.add({"id": "brief", "type": "Brief", "text": text})
    assert [subjects(ids(one.offers)) for one in law.related("brief").issues] == [{"lease"}]
    assert "Briefs" in [shelf.heading for shelf in law.related("lease1").issues[0].shelves]


@pytest.mark.parametrize("text", ["Quarks and gluons obey chromodynamics.", "", "§ 1"])
def test_no_association_is_better_than_a_wrong_one(law, library, text):
    library.add({"id": "odd", "title": "Odd", "text": text})
    assert law.related("odd").issues == law.related("odd").documents == []


def test_new_and_edited_documents_join_without_a_rebuild(law, library):
    stamp = Build.objects.get().stamp
    library.add({"id": "new", "type": "case", "text": law.prose("libel", "new")})
    query = law.related("libel1").issues[0].name.query
    assert "new" in library.find(query)
    library.add({"id": "new", "type": "case", "text": law.prose("lease", "new")})
    assert "new" not in library.find(query)
    assert subjects(ids(law.related("new").issues[0].offers)) == {"lease"}
    assert Build.objects.get().stamp == stamp


def test_a_copy_in_another_collection_is_not_offered_again(law, library):
    row = library.row("lease1")
    library.add(*law.judgments("lease"), collection="copies")
    related = for_document(law.everything, row)
    for keys in (ids(related.issues[0].offers), [one.id for one in related.documents]):
        assert "lease0" in keys and "lease1" not in keys
        assert len(set(keys)) == len(keys)


def test_another_process_reads_the_same_universe(law, library, monkeypatch):
    monkeypatch.setattr(archives, "_PIECE_BYTES", 1000)
    library.add({"id": "new", "text": law.prose("libel", "new")})
    before = storage.load(library.view.collections).universe
    monkeypatch.setattr(storage, "_loaded", {})
    after = storage.load(library.view.collections).universe
    assert after is not before and after.labels == before.labels
    assert after.outlines.rows.tolist() == before.outlines.rows.tolist()
    assert (after.outlines.segments.topics == before.outlines.segments.topics).all()


def test_loading_stores_nothing_while_no_universe_exists(unbuilt):
    unbuilt.load()
    assert unbuilt.public is None and not Chunk.objects.exists()


def test_a_deleted_document_never_shows(law, library):
    delete_documents([library.row("lease0")])
    related = law.related("lease1")
    assert "lease0" not in ids(related.issues[0].offers) + [one.id for one in related.documents]


def test_a_universe_goes_when_all_its_documents_have(law, library):
    delete_documents(library.view.arrays.rows.tolist())
    library.add("A new beginning.")
    assert law.public is None and not Chunk.objects.exists()


def test_an_issue_keeps_its_number_and_no_other_takes_it(law, library):
    kept, lost = (law.related(key).issues[0].name.query for key in ("lease1", "libel1"))
    delete_documents([library.row(f"libel{number}") for number in range(8)])
    library.add(*law.judgments("merger"))
    build()
    assert subjects(library.find(kept)) == {"lease"}
    assert library.find(lost) == set()
    assert Build.objects.count() == 1


def test_names_are_headings_over_a_phrase_and_repeat_no_word(unbuilt, library):
    thesaurus = library.thesaurus("""
        :sea a skos:Concept; skos:prefLabel "Maritime law"@en .
        :rescue a skos:Concept; skos:prefLabel "Rescue (at sea)"@en; skos:broader :sea .
    """)
    library.add(*unbuilt.judgments("salvage", descriptors=["Rescue (at sea)"]), thesaurus=thesaurus)
    library.add(*unbuilt.judgments("lease"), *unbuilt.judgments("patent"))
    build()
    tiers = unbuilt.related("salvage1").issues[0].name.tiers
    assert tiers == ["Maritime law", "Rescue", "Salvage award"]
    landscape = unbuilt.public
    names = [words_of(str(landscape.name(at))) for at in range(len(landscape.universe.labels))]
    assert len({frozenset(words) for words in names}) == len(names) == 3
    assert all(len(set(words)) == len(words) for words in names)


@pytest.mark.parametrize("texts", [[], ["Only one document."], ["Apples.", "Pears."]])
def test_too_little_to_compare_is_refused(library, texts):
    library.add(*texts)
    with pytest.raises(UserError, match="Load more documents"):
        build()


@pytest.mark.parametrize("texts", [["Rent is due."] * 2, ["Rent due.", "Rent paid.", "§", "Tax."]])
def test_a_tiny_library_builds(unbuilt, library, texts):
    library.add(*texts)
    build()
    assert [one.id for one in unbuilt.related("d1").documents] == ["d2"]


def test_a_draft_gets_its_issues_and_what_it_does_not_cite(law):
    advice = for_draft(law.public, f"{law.prose('patent', 'draft')} See 102 U.S. 13.")
    assert [one.id for one in advice.cited] == ["patent3"]
    assert ids(advice.missing)[0] == "patent0"
    assert "patent3" not in ids(advice.missing) + ids(advice.issues[0].offers)


def test_a_passage_does_not_begin_in_the_table_of_authorities(law):
    prose = law.prose("patent", "draft")
    text = f"Patent Law Review 7 ..............27, 28 {prose}"
    assert text[slice(*for_draft(law.public, text).issues[0].passage)] == prose


def test_a_remark_gives_the_key_phrases_that_this_text_dwells_on(law):
    name = law.related("patent1").issues[0].name
    phrase = next(one for one, _rows in name.phrases[len(name.tiers) :] if " " in one)
    text = f"The patent infringement was before the {phrase}, as was the inventor. " * 4
    assert for_draft(law.public, text).issues[0].remark == f"Discusses “{phrase}”"


def test_a_remark_gives_the_law_that_the_passage_is_about(law):
    text = f"The Gadgets Act applies. {law.prose('patent', 'x', 2)} " * 9
    assert "“Gadgets Act”" in for_draft(law.public, text).issues[0].remark


def test_a_folder_shows_its_thread_and_what_it_lacks(law, library):
    saved = [library.row(key) for key in ("lease2", "lease3", "lease4", "libel5")]
    thread = for_folder(law.public, [*saved, 10**9])
    assert thread.issues == [(law.related("lease2").issues[0].name, 3)]
    assert ids(thread.missing)[0] == "lease0"
    assert thread.missing[0].reasons[0] == "Cited by 3 documents in this folder"
    assert not {offer.card.row for offer in thread.missing} & set(saved)
    assert for_folder(law.public, []).missing == []


def test_use_reorders_but_brings_in_nothing_off_point(law, library):
    before = ids(law.related("lease1").issues[0].offers)
    for _ in range(40):
        note_use(library.row(before[-1]), saved=True)
        note_use(library.row("libel0"), saved=False)
    after = ids(law.related("lease1").issues[0].offers)
    assert after.index(before[-1]) < len(before) - 1
    assert subjects(after) == {"lease"}
