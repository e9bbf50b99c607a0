import re

import pytest

from dialogue.keeping import folders
from dialogue.keeping.models import Folder, SavedDocument
from legalsearch.documents.deleting import delete_documents
from legalsearch.related.models import Use


def folder():
    return Folder.objects.get().get_absolute_url()


def test_saving_again_adds_to_the_note_and_counts_once(cases, visitor):
    row = cases.row("d1")
    for note in ("<i>first</i>", "", "second"):
        visitor.save(row, note)
    assert "&lt;i&gt;first&lt;/i&gt;\n\nsecond" in visitor.read(folder())
    assert f'<a href="{folder()}">Brief</a>' in visitor.read(f"/documents/{row}/save/")
    assert Use.objects.get(pk=row).saved == 1


def test_notes_are_edited_and_documents_removed(cases, visitor):
    visitor.save(cases.row("d1"), "first")
    change = f"/my/saved/{SavedDocument.objects.get().pk}/"
    visitor.post(change, {"note": "better"})
    visitor.post(folder(), {"name": "Appeal", "note": "due Friday"})
    page = visitor.read(folder())
    assert all(words in page for words in ("better", "Appeal", "due Friday"))
    visitor.post(change, {"delete": ""})
    assert "Marsh" not in visitor.read(folder())


def test_a_note_that_is_part_of_an_earlier_one_is_kept(cases, visitor):
    for note in ("not good law", "good law", "good law"):
        visitor.save(cases.row("d1"), note)
    assert SavedDocument.objects.get().note == "not good law\n\ngood law"


def test_an_older_tab_overwrites_no_note(cases, visitor):
    visitor.save(cases.row("d1"), "first")
    of_folder, of_saved = re.findall(r'name="was" value="(\w+)"', visitor.read(folder()))
    change = f"/my/saved/{SavedDocument.objects.get().pk}/"
    for note in ("from one tab", "from another"):
        visitor.post(change, {"note": note, "was": of_saved})
    assert SavedDocument.objects.get().note == "from one tab\n\nfrom another"
    visitor.post(folder(), {"name": "Brief", "note": "due Friday", "was": of_folder})
    visitor.post(folder(), {"name": "Appeal", "note": "", "was": of_folder})
    assert Folder.objects.values_list("name", "note").get() == ("Appeal", "due Friday")


def test_a_note_never_grows_too_long_to_edit(cases, visitor):
    answers = [visitor.save(cases.row("d1"), letter * 15_000).status_code for letter in "ab"]
    assert answers == [302, 400]


def test_a_note_outlives_its_document_and_finds_it_again(cases, visitor):
    visitor.save(cases.row("d1"), "my theory")
    delete_documents([cases.row("d1")])
    page = visitor.read(folder())
    assert "my theory" in page
    assert "no longer available" in page
    assert "no longer available" in visitor.read(folder() + "bibliography/")
    cases.add({"id": "d1", "title": "Marsh v. Reed, corrected", "text": "A lease."})
    assert "Marsh v. Reed, corrected" in visitor.read(folder())


def test_a_document_that_is_closed_leaves_only_the_note(cases, firm, ana, visitor):
    assert visitor.save(cases.row("m1")).status_code == 404
    ana.save(cases.row("m1"), "my theory")
    ana.user.groups.clear()
    assert "my theory" in ana.read(folder())
    for page in ("", "bibliography/", "folder.csv", "folder.ris"):
        assert "Nightjar" not in ana.read(folder() + page)


def test_a_bibliography_gives_full_citations_in_order(cases, visitor):
    title = "Council Directive 93/13/EEC of 5 April 1993 on unfair terms in contracts"
    cases.add({"id": "31993L0013", "title": title, "text": "Terms."})
    for key in ("d1", "31993L0013", "d2"):
        visitor.save(cases.row(key), "a note")
    page = visitor.get(folder() + "bibliography/")
    entries = [entry for entry, *_rest in page.context["entries"]]
    assert entries == ["Alder v. Birch (1985)", title, "Marsh v. Reed, 12 U.S. 34 (1990)"]
    assert "a note" not in page.text
    assert "a note" in visitor.read(folder() + "bibliography/", notes="")


def test_a_full_folder_refuses_more(cases, visitor, monkeypatch):
    monkeypatch.setattr(folders, "MOST_SAVED", 1)
    assert [visitor.save(cases.row(key)).status_code for key in ("d1", "d2")] == [302, 400]
    assert SavedDocument.objects.count() == 1


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "login"])
def test_saving_never_leads_to_another_site(cases, visitor, back):
    path = f"/documents/{cases.row('d1')}/"
    assert visitor.post(path + "save/", {"folder": "Brief", "next": back}).url == path
