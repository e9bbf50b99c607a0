import shutil

from tests.conftest import need
from tests.documents.builders import pdf, read_one, remarks_on, scan_of, typeset

FULL = "and so the line runs on from the left margin until it meets the right one, as"


def test_broken_words_are_mended_and_compounds_are_not():
    page = typeset(
        "The court below had no juris-",
        "diction over a well-known and well-",
        "known rule of the Anglo-",
        "American law.",
    )
    assert read_one("a.pdf", pdf(page)).text == (
        "The court below had no jurisdiction over a well-known and well-known rule of the "
        "Anglo-American law."
    )


def test_paragraphs_run_across_pages_past_running_heads_and_footnotes():
    pages = [
        typeset(
            "Alder v. Birch 1", "", "One, " + FULL, *[FULL] * 4, FULL + " juris-", ("1 See Oak.", 9)
        ),
        typeset(
            "Alder v. Birch 2", "", "diction " + FULL, "it ends.", "", "Two, " + FULL, FULL, FULL
        ),
        b"",
        typeset("Last page."),
    ]
    record = read_one("a.pdf", pdf(*pages))
    head, one, note, two = record.text.split("\n\n")
    assert (head, note) == ("Alder v. Birch 1", "1 See Oak.")
    assert "as jurisdiction and" in one and one.endswith("it ends.")
    assert two.startswith("Two,")
    assert [record.text[at : at + 4] for at in record.pages] == ["Alde", "dict", "Last", "Last"]


def test_scans_are_read_by_tesseract():
    need("Tesseract", shutil.which("tesseract"))
    record = read_one("a.pdf", pdf(typeset("Typed."), scan_of("The tenant shall pay the rent.")))
    assert record.text[record.pages[1] :] == "The tenant shall pay the rent."


def test_without_tesseract_scans_are_reported(monkeypatch):
    monkeypatch.setenv("PATH", "")
    scan = scan_of("The tenant shall pay the rent.")
    content = pdf(typeset("Typed."), scan, scan)
    assert remarks_on("a.pdf", content) == ["install Tesseract to read these scanned pages: 2–3"]
    assert read_one("a.pdf", content).text == "Typed."


def test_a_damaged_file():
    assert remarks_on("a.pdf", "not a PDF") == ["it is damaged, or not a PDF"]
