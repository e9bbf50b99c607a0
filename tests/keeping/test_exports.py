import csv
import io

import pytest

from dialogue.keeping import exports
from dialogue.keeping.models import Folder
from legalsearch.documents.models import Descriptor
from legalsearch.index import revisions


def table(text):
    assert text.startswith("\N{BYTE ORDER MARK}")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_export_from_page_two_of_45_hits_has_all_45(library, every_engine, visitor, monkeypatch):
    monkeypatch.setattr(exports, "_BATCH", 20)
    library.add(*({"text": "lease", "date": str(1950 + at)} for at in range(45)), "theft")
    step = visitor.search("lease")
    link = f"{step}hits.csv?sort=oldest"
    assert link in visitor.read(step, page=2, sort="oldest")
    rows = table(visitor.read(link + "&page=2"))
    assert [row["date"] for row in rows] == [str(1950 + at) for at in range(45)]
    assert visitor.read(step + "hits.ris").count("ER  - \r\n") == 45


def test_accented_titles_open_in_a_spreadsheet(library, visitor):
    library.add({"title": 'Pensão, "serviços"\nrelevantes', "text": "lease"})
    raw = visitor.get(visitor.search("lease") + "hits.csv").getvalue()
    assert raw.startswith(b"\xef\xbb\xbfid,")
    assert table(raw.decode())[0]["title"] == 'Pensão, "serviços" relevantes'


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1+1", " \r=1+1"])
def test_no_cell_is_a_live_formula(library, visitor, text):
    library.add({"title": text, "source": text, "text": "lease"})
    visitor.save(library.row("d1"), text)
    [row] = table(visitor.read(Folder.objects.get().get_absolute_url() + "folder.csv"))
    assert row["title"] == row["source"] == row["note"] == "'" + text.strip()


def test_the_models_descriptors_are_set_apart(cases, visitor):
    row = cases.row("d1")
    land = Descriptor.objects.filter(concept__in=cases.view.find_concepts("land"))
    with revisions.write() as touched:
        land.update(origin=Descriptor.Origin.MODEL)
        touched.descriptors.append(row)
    step = visitor.search("title(marsh)")
    [exported] = table(visitor.read(step + "hits.csv"))
    assert (exported["descriptors"], exported["assigned_by_model"]) == ("tenancy", "land")
    assert "KW  - tenancy\r\nKW  - land [model]\r\n" in visitor.read(step + "hits.ris")


def test_a_case_as_ris(cases, visitor):
    visitor.save(cases.row("d1"), "one\nER  - \ntwo")
    assert visitor.read(Folder.objects.get().get_absolute_url() + "folder.ris").split("\r\n") == [
        *("TY  - CASE", "TI  - Marsh v. Reed", "VL  - 12", "A2  - U.S.", "SP  - 34", "PY  - 1990"),
        *("DA  - 1990/05/17/", "AN  - d1", "DB  - tests", "LA  - en", "KW  - land"),
        *("KW  - tenancy", f"UR  - http://testserver/documents/{cases.row('d1')}/"),
        *("N1  - one ER - two", "ER  - ", "", ""),
    ]


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"type": "Directive"}, "STAT"),
        ({"type": "Decision", "id": "32005D0123"}, "STAT"),
        ({"type": "Decision", "source": "Court of Appeal"}, "CASE"),
        ({"citation": "42 U.S.C. § 1983"}, "STAT"),
        ({"type": "Acórdão"}, "CASE"),
        ({"type": "Memo"}, "GEN"),
    ],
)
def test_the_kind_of_reference(library, visitor, fields, kind):
    library.add({"text": "lease", **fields})
    assert visitor.read(visitor.search("lease") + "hits.ris").startswith(f"TY  - {kind}\r\n")


def test_an_export_holds_only_what_may_be_read_now(firm, ana):
    export = ana.search("lease") + "hits.csv"
    assert len(table(ana.read(export))) == 3
    ana.user.groups.clear()
    assert {row["id"] for row in table(ana.read(export))} == {"d1", "d2"}
