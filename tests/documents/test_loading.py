import gzip
import json

import pytest

from legalsearch.documents import tagging
from legalsearch.documents.loading import collection_named
from legalsearch.documents.models import Collection, Descriptor, Document
from legalsearch.documents.records import Record
from legalsearch.documents.saving import save_records
from legalsearch.documents.signals import documents_indexed, documents_saved
from legalsearch.errors import UserError
from legalsearch.thesaurus.editing import editing, undo
from legalsearch.thesaurus.models import Concept, Thesaurus
from tests.documents.builders import cap_case, jsonl, pdf, typeset, workbook, zipped

TERMS = """
:lease a skos:Concept; skos:prefLabel "lease"@en; skos:notation "10" .
:rent a skos:Concept; skos:prefLabel "rent"@en .
:tort a skos:Concept; skos:prefLabel "tort"@en .
"""


def labels(key):
    live = Descriptor.objects.filter(document__key=key, rejected=False)
    return {str(each.concept) for each in live}


def test_a_bad_record_is_named_and_the_rest_load(library, run, write):
    lines = '{"id": "a", "text": "kite"}\n\n{oops\n{"id": "c"}\n{"id": "d", "text": "kite"}'
    said = run("load", write("a.jsonl.gz", gzip.compress(lines.encode())), fails=True)
    assert "a.jsonl.gz, line 3: this is not valid JSON" in said
    assert "a.jsonl.gz, line 4: “text” is missing" in said
    assert "private: only administrators" in said
    assert library.find("kite") == {"a", "d"}


def test_loading_again_updates_in_place_and_leaves_the_rest_alone(library, run, write):
    run("load", write("a.jsonl", jsonl({"id": "a", "text": "old"}, {"id": "b", "text": "same"})))
    row = library.row("a")
    Document.objects.filter(key="b").update(title="Corrected")
    heard = []

    def listen(sender, documents=(), rows=(), **others):
        heard.append([each.pk for each in documents] or rows)

    documents_saved.connect(listen)
    documents_indexed.connect(listen)
    path = write("a.jsonl", jsonl({"id": "a", "text": "new"}, {"id": "b", "text": "same"}))
    assert "0 added, 1 changed, 1 unchanged" in run("load", path)
    assert (library.find("old"), library.find("new"), library.row("a")) == (set(), {"a"}, row)
    assert heard == [[row], [row]]
    assert Document.objects.get(key="b").title == "Corrected"


def test_a_reload_never_changes_privacy(run, write):
    path = write("a.txt", "Text.")
    run("load", path, "--collection", "open", "--public")
    assert "everyone can see it" in run("load", path, "--collection", "Open")
    run("load", path, "--collection", "closed")
    assert "stays private" in run("load", path, "--collection", "closed", "--public")
    assert dict(Collection.objects.values_list("name", "public")) == {"open": True, "closed": False}


def test_a_reload_replaces_only_the_descriptors_from_the_file(library, run, write):
    library.thesaurus(TERMS)
    record = {
        "id": "a",
        "text": "x",
        "descriptors": ["10", "https://example.org/tests/rent", "Kite"],
    }
    run("load", write("a.jsonl", jsonl(record)))
    assert labels("a") == {"lease", "rent", "Kite"}
    [tort], [rent] = library.view.find_concepts("tort"), library.view.find_concepts("rent")
    tagging.add_descriptor([library.row("a")], tort)
    tagging.remove_descriptor([library.row("a")], rent)
    assert "1 changed" in run("load", write("a.jsonl", jsonl(record | {"descriptors": ["rent"]})))
    assert labels("a") == {"tort"}
    assert library.view.concept_counts[[tort, rent]].tolist() == [1, 0]


def test_the_sample_goes_only_when_something_is_stored(library, run, write):
    sample = Thesaurus.objects.create(name="Sample", is_sample=True)
    library.add("fiction", collection="sample", is_sample=True, thesaurus=sample)
    assert "No document was loaded" in run("load", write("a.jsonl", "{"), fails=True)
    assert [each.name for each in Collection.objects.all()] == ["sample"]
    run("load", write("a.txt", "Fact."), "--language", "pt")
    assert library.find("fiction OR fact") == {"a.txt"}
    assert Document.objects.get().language == "pt"


def test_two_loads_that_begin_together_share_a_collection_unless_privacy_differs(library):
    first, second, third = (collection_named("new", public=each) for each in (True, True, False))
    save_records(first, [Record("a", "kite")])
    save_records(second, [Record("b", "kite")])
    with pytest.raises(UserError, match="just created"):
        save_records(third, [Record("c", "kite")])
    assert library.find("kite") == {"a", "b"}


def test_a_repeated_id_is_reported(library, run, write):
    said = run("load", write("a.jsonl", jsonl({"id": 1, "text": "one"}, {"id": 1, "text": "two"})))
    assert "the id “1” was already used" in said
    assert Document.objects.get().text == "two"


def test_a_locked_pdf_is_named_and_leaves_nothing_behind(library, run, write):
    write("in/open.pdf", pdf(typeset("No juris-", "diction.")))
    write("in/photo.jpg", "")
    folder = write("in/locked.pdf", pdf(typeset("Secret."), locked=True)).parent
    said = run("load", folder, fails=True)
    assert "locked.pdf: it is locked with a password" in said
    assert "1 file or record could not be loaded" in said
    assert library.find("jurisdiction") == {"open.pdf"}
    assert Document.objects.count() == 1


def test_a_long_cell_is_loaded_whole(library, run, write):
    run("load", write("a.csv", "id,text\n1," + "word " * 60_000 + "finale"))
    assert library.find("finale") == {"1"}


def test_a_file_is_one_document_however_it_is_reached(run, write):
    path = write("in/smith/a.txt", "Text.")
    run("load", path.parent.parent, path.parent.parent)
    assert "1 unchanged" in run("load", path)
    assert list(Document.objects.values_list("key", "folder")) == [("smith/a.txt", "smith")]


def test_a_different_file_of_the_same_name_replaces_nothing(run, write):
    run("load", write("smith/brief.txt", "For Smith."))
    assert "its id is “brief.txt (2)”" in run("load", write("jones/brief.txt", "For Jones."))
    assert "1 unchanged" in run("load", write("copy/brief.txt", "For Smith."))
    assert "1 changed" in run("load", write("jones/brief.txt", "Amended."))
    assert dict(Document.objects.values_list("key", "text")) == {
        "brief.txt": "For Smith.",
        "brief.txt (2)": "Amended.",
    }


def test_reloading_a_folder_reports_changed_and_vanished_files(run, write):
    folder = write("in/a.txt", "One.").parent
    gone = write("in/sub/b.txt", "Two.")
    run("load", folder, write("in2/c.txt", "Three.").parent)
    gone.unlink()
    write("in/a.txt", "Changed.")
    said = run("load", folder)
    assert "a.txt: changed" in said
    assert "b.txt: vanished. Its document is kept, with the id “sub/b.txt”" in said
    assert "c.txt" not in said
    assert Document.objects.count() == 3


def test_a_sheet_of_metadata_joins_files_by_name(run, write):
    sheet = workbook(
        ["File name", "Title", "Year", "Keywords", "Client"],
        ["Lease", "The lease", 2019, "rent; term", "Smith"],
        ["b\\memo.txt", "B’s memo"],
        ["memo.txt", "Whose?"],
        ["lost.pdf", "Lost"],
    )
    files = {"a/lease.txt": "One.", "a/memo.txt": "Two.", "b/memo.txt": "Three.", "z.xlsx": sheet}
    said = run("load", write("all.zip", zipped(files | {"__MACOSX/._a.txt": "x"})), fails=True)
    assert "row 4: several files are named “memo.txt”" in said
    assert "row 5: no file named “lost.pdf”" in said
    titles = {"a/lease.txt": "The lease", "a/memo.txt": "memo", "b/memo.txt": "B’s memo"}
    assert dict(Document.objects.values_list("key", "title")) == titles
    lease = Document.objects.get(key="a/lease.txt")
    assert (lease.date.year, lease.date_precision, lease.folder) == (2019, 2, "a")
    assert (lease.text, lease.extra, labels(lease.key)) == (
        "One.",
        {"Client": "Smith"},
        {"rent", "term"},
    )


def test_a_volume_of_cases_loads_each_case_once(run, write):
    volume = {
        "json/0001-01.json": json.dumps(cap_case()),
        "html/0001-01.html": "<p>The same case.",
        "metadata/CasesMetadata.json": '[{"id": 1}]',
    }
    assert "Loaded 1 document " in run("load", write("1.zip", zipped(volume)))


def test_delete(library, run):
    library.add("kite", "kite")
    library.add("kite", collection="other")
    assert "add --collection" in run("delete", "d1", fails=True)
    assert "no document with the id “d9”" in run("delete", "d2", "d9", fails=True)
    assert len(library.ranked("kite")) == 3
    run("delete", "d1", "d2", "--collection", "tests")
    assert library.ranked("kite") == ["d1"]


def test_a_collection_is_named_in_any_case(library, run):
    library.add("One", collection="Acts")
    library.add("One", collection="Cases")
    run("delete", "d1", "--collection", "acts")
    assert Document.objects.get().collection.name == "Cases"


def test_a_reload_leaves_a_merge_undoable_and_a_removed_descriptor_removed(library, run, write):
    library.thesaurus(TERMS)
    records = [{"id": key, "text": "A lease.", "descriptors": ["rent"]} for key in "ab"]
    path = write("cases.jsonl", jsonl(*records))
    run("load", path)
    rent, lease = (Concept.objects.get(labels__text=text) for text in ("rent", "lease"))
    tagging.remove_descriptor([library.row("b")], rent.pk)
    with editing(rent) as draft:
        draft.merge(lease.pk)
    assert "2 unchanged" in run("load", path)
    assert library.find("descriptor(lease)") == {"a"}
    undo(draft.edit)
    assert (labels("a"), labels("b")) == ({"rent"}, set())


def test_a_file_loaded_again_without_its_sheet_keeps_its_metadata(run, write):
    write("matter/index.csv", "file,title,date,descriptors\nnote,Mill Lane,2019-06,lease")
    note = write("matter/note.txt", "First draft.")
    run("load", note.parent)
    assert "1 unchanged" in run("load", note)
    run("load", write("matter/note.txt", "Second draft."))
    document = Document.objects.get()
    assert (document.text, document.title) == ("Second draft.", "Mill Lane")
    assert (document.iso_date, labels("note.txt")) == ("2019-06", {"lease"})


def test_a_sheet_may_come_after_its_files(run, write):
    run("load", write("matter/smith/note.txt", "A note.").parent.parent)
    run("load", write("index.csv", "file,title,descriptors\nsmith/note.txt,Mill Lane,lease"))
    document = Document.objects.get()
    assert (document.key, document.folder) == ("smith/note.txt", "smith")
    assert (document.title, labels(document.key)) == ("Mill Lane", {"lease"})
    run("load", write("index.csv", "file,title\nnote,"))
    assert (Document.objects.get().title, labels(document.key)) == ("note", set())


PORTUGUESE = "Os contratos de arrendamento não podem ser resolvidos sem que haja uma interpelação."
SPANISH = "El tribunal considera que la demanda de los actores no puede ser admitida por este caso."


def test_a_text_that_states_no_language_is_read_in_its_own(library, run, write):
    library.add("The lease was signed.", collection="documents")
    records = [
        {"id": "guessed", "text": PORTUGUESE},
        {"id": "stated", "text": PORTUGUESE, "language": "en"},
        {"id": "short", "text": "Contratos."},
        {"id": "spanish", "text": SPANISH},
    ]
    said = run("load", write("a.jsonl", jsonl(*records)))
    assert "1 document states no language, and was read as Portuguese." in said
    assert library.find("interpelações") == {"guessed"}
    assert [each.key for each in Document.objects.filter(language="pt")] == ["guessed"]
    assert "is en" in run("load", write("b.txt", "Prazo."), "--language", "pt", fails=True)


def test_a_new_collection_takes_the_language_of_its_documents(library, run, write):
    run("load", write("a.txt", PORTUGUESE), write("b.txt", "Interpelação."))
    assert Collection.objects.get().language == "pt"
    assert library.find("interpelações") == {"a.txt", "b.txt"}
