"""Refusals come before memory is spent, and nothing outside the given files is opened."""

import gzip
import struct
import sys
import tracemalloc

import pytest

from legalsearch.documents import limits
from legalsearch.documents.models import Document
from tests.documents.builders import pdf, remarks_on, typeset, word, workbook, zipped

SPACES = b" " * 30_000_000


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 2 * limits.MEGABYTE)
    monkeypatch.setattr(limits, "LONGEST_TEXT", limits.MEGABYTE)
    monkeypatch.setattr(limits, "MOST_TAGS", 1000)
    monkeypatch.setattr(limits, "MOST_CELLS", 1000)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: SPACES, "larger than the limit of 2 MB"),
        ("a.jsonl", lambda: SPACES, "line 1 is longer than the limit"),
        ("a.jsonl.gz", lambda: gzip.compress(SPACES), "unpacks to more"),
        ("a.txt.gz", lambda: gzip.compress(SPACES)[:-4] + struct.pack("<I", 9), "limit of 2 MB"),
        ("a.docx", lambda: word(SPACES.decode()), "unpacks to more"),
        ("a.html", lambda: b"<i/>" * 2000, "limit of 1000 tags"),
        ("a.csv", lambda: b"id,text\n" + b"1,x\n" * 600, "limit of 1000 cells"),
        ("a.xlsx", lambda: workbook(*[{"XFD": "x"}] * 50), "limit of 1000 cells"),
    ],
)
def test_a_file_past_a_limit(small_limits, name, make, cause):
    content = make()
    remarks_on(name, b"")  # Its reader is imported here, outside the measurement.
    tracemalloc.start()
    [remark] = remarks_on(name, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cause in remark
    assert peak < 15_000_000


def test_a_zip_that_unpacks_too_far(small_limits, run, write):
    said = run("load", write("a.zip", zipped({"a.txt": SPACES})), fails=True)
    assert "a.zip: it unpacks to more than the limit" in said


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_pdf_that_needs_too_much_memory(monkeypatch):
    monkeypatch.setattr(limits, "PDF_MEMORY", 150 * limits.MEGABYTE)
    assert remarks_on("a.pdf", pdf(typeset("Small."))) == []
    assert "limit of 150 MB" in remarks_on("a.pdf", pdf(SPACES * 5))[0]


def test_entities_do_not_expand_without_end():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    xml = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><akomaNtoso>&e10;</akomaNtoso>'
    assert remarks_on("a.xml", xml) == ["its XML entities expand past the limit"]


def test_nothing_outside_the_folder_is_read(run, write):
    outside = write("outside.txt", "Elsewhere.")
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{outside.as_uri()}">]>'
    folder = write("in/a.xml", f"{entity}<akomaNtoso><p>Here &e;</p></akomaNtoso>").parent
    (folder / "link.txt").symlink_to(outside)
    write("in/sheet.csv", "file,title\n../outside.txt,Outside")
    write("in/b.zip", zipped({"../../up.txt": "Packed."}))
    said = run("load", folder, fails=True)
    assert list(Document.objects.values_list("key", "text")) == [("b.zip/up.txt", "Packed.")]
    assert "link.txt: it is a link out of the folder" in said
    assert not list(folder.parent.parent.rglob("up.txt"))
