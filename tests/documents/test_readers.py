import datetime
import gzip
import io
import json

import docx
import pytest

from legalsearch.documents.reading import read_records
from tests.documents.builders import (
    cap_case,
    eurlex_act,
    jsonl,
    read_one,
    remarks_on,
    word,
    workbook,
)

RECORDS = [{"id": "a", "text": "ação"}, {"id": "b", "text": "two"}]


def paragraphs(record):
    return record.text.split("\n\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", jsonl(*RECORDS).encode("utf-8-sig")),
        ("a.jsonl", jsonl(*RECORDS).replace("\n", "\r\n\r\n").encode("utf-16")),
        ("a.JSONL.GZ", gzip.compress(jsonl(*RECORDS).encode())),
        ("a.jsonl", json.dumps(RECORDS, indent=1).encode()),
        ("a.json", jsonl(*RECORDS).encode()),
        ("a.json", json.dumps({"count": 2, "results": RECORDS}).encode()),
        (
            "a.jsonl",
            b'{"ID": "a", "Text": "a\\u00e7\\u00e3o", "date": NaN}\n{"id":"b","text":"two"}',
        ),
        ("a.csv", "id,text\na,ação\nb,two".encode("cp1252")),
        ("a.csv", "Our cases, 2020\r\n\r\nID;Full text\r\na;ação\r\n;\r\nb;two\r\n".encode()),
        ("a.csv", 'sep=|\nid|text\n"a" |ação\nb|two'.encode()),
        ("a.tsv", "id\ttext\na\tação\nb\ttwo".encode("utf-16")),
        ("a.xlsx", workbook(["Cases"], [], ["Id", "Texto"], ["a", "ação"], ["b", "two"])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_same_records_however_they_were_saved(name, content):
    assert [(each.key, each.text) for each in read_records(name, content)] == [
        ("a", "ação"),
        ("b", "two"),
    ]


def test_table_cells():
    first, second = read_records(
        "a.csv",
        b"id,text,date,keywords,Judge\n"
        b'1,x,01/02/2020,"search, seizure; bail",Oak\n'
        b"2,y,25/02/2020,\"['tort', 'duty']\",\n",
    )
    assert first.date == datetime.date(2020, 2, 1), "the other row proves the order"
    assert (first.descriptors, second.descriptors) == (
        ["search, seizure", "bail"],
        ["tort", "duty"],
    )
    assert (first.extra, second.extra) == ({"Judge": "Oak"}, {})
    row = [12.0, "x", datetime.datetime(2020, 2, 1)]
    typed = read_one("a.xlsx", workbook(["id", "text", "date"], row))
    assert (typed.key, typed.date) == ("12", datetime.date(2020, 2, 1))


@pytest.mark.parametrize(
    ("name", "content", "remark"),
    [
        ("a.csv", 'id,text\n1,"open\n2,two', "line 2: a quotation mark is never closed"),
        ("a.csv", 'id,text\n1,"two\nlines"\n2,one, two', "line 4: it has more cells"),
        ("a.csv", "id,words\n1,x", "the headings are: id, words"),
        ("a.csv", "id,text,text\n1,x,y", "two columns are headed “text”"),
        ("a.jsonl", b'{"id": 1, "text": "x"}\n{"id": 2, "text": "\xe7"}', "line 2: “text” is not"),
        ("a.jsonl", '{"id":' * 5000, "nested too deeply"),
        ("a.json", '{\n"id": 1,\n}', "line 3: this is not valid JSON"),
        ("a.jsonl", "x\n" * 5000, "not JSON Lines"),
        ("a.json", '{"casebody": 3}', "Caselaw Access Project"),
        ("a.jsonl.gz", "plain", "damaged"),
        ("a.jsonl.gz", gzip.compress(jsonl(*RECORDS).encode())[:-12], "damaged"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("a.html", "<p> </p>", "no text"),
        ("a.xml", "<order/>", "neither Akoma Ntoso nor USLM"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "locked with a password"),
        ("a.xlsx", word(""), "not an Excel workbook"),
        ("a.doc", "", "save it as .docx"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(name, content, remark):
    assert remark in remarks_on(name, content)[-1]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("IN THE COUNTY COURT\nALDER LTD\nClaimant\n- and -\nBIRCH\nText.", "ALDER LTD v. BIRCH"),
        ("No. 5\nAlder Co. v. Birch Inc.\nText.", "Alder Co. v. Birch Inc."),
        ("Advice on limitation\n\nAs Alder v. Birch shows, time runs.", "Advice on limitation"),
        ("The lease was signed in\nthe spring.", "my notes"),
        ("PRIVILEGED AND CONFIDENTIAL\nText.", "my notes"),
        ("ALDER & BIRCH LLP\nRe: Notice to quit\nText.", "Notice to quit"),
        ("ALDER & BIRCH LLP\nText.", "my notes"),
        ("OFFICE MEMORANDUM\nText.", "my notes"),
    ],
)
def test_a_title_comes_from_the_caption_or_the_file_name(text, title):
    assert read_one("my_notes.txt", text).title == title


def test_a_caption_gives_citation_docket_and_the_day_of_the_decision():
    record = read_one(
        "a.txt",
        "[2020] EWCA Civ 12\nCase No: A-2020/7\nHearing Date: 1 May 2020\nDate: 2 June 2020\nText.",
    )
    assert (record.citation, record.docket) == ("[2020] EWCA Civ 12", "A-2020/7")
    assert record.date == datetime.date(2020, 6, 2)
    assert read_one("a.txt", "The claim was filed on 1 May 2020.").date is None


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["COUNCIL REGULATION (EEC) N° 12/90", "não", "“£5” – §2"])
def test_short_texts_are_decoded_rightly(text, encoding):
    assert read_one("a.txt", text.encode(encoding)).text == text


def test_other_fields_of_a_plain_record_are_only_kept():
    others = {"data": "raw", "link": [1], "tags": ["x"]}
    record = read_one("a.jsonl", jsonl({"id": "a", "text": "x"} | others))
    assert (record.extra, record.descriptors) == (others, [])


def test_html():
    page = """<html lang="pt-PT"><meta charset="iso-8859-1"><title>Acção</title><style>p {}</style>
    <nav>Home</nav><p>ju<b>ris</b>diction <span class="star-pagination">*65</span>over
    “all”<ol start=3><li><p>Third</p><li>Fourth</ol><table><tr><td>a<td>b</table>
    <script>x()</script></body></html><p>After"""
    record = read_one("a.html", page.encode("cp1252"))
    assert (record.title, record.language) == ("Acção", "pt")
    assert paragraphs(record) == [
        "jurisdiction over “all”",
        "3. Third",
        "4. Fourth",
        "a | b",
        "After",
    ]


def test_html_with_unclosed_tags_is_read_whole_or_refused():
    assert read_one("a.html", "<font>x " * 1000 + "last").text.endswith("last")
    assert "cannot be read whole" in remarks_on("a.html", "<font>x " * 5000 + "last")[0]


def test_word_text_in_tables_is_read():
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Terms of sale", 0)
    document.add_table(1, 2).cell(0, 1).text = "indemnity"
    document.add_paragraph("First", style="List Number")
    document.add_paragraph("Second", style="List Number")
    document.save(saved)
    record = read_one("a.docx", saved.getvalue())
    assert record.title == "Terms of sale"
    assert paragraphs(record) == ["Terms of sale", "indemnity", "1. First", "2. Second"]


def test_word_numbers_footnotes_and_tracked_changes():
    def item(level, runs):
        number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
        return f"<w:p><w:pPr>{number}</w:pPr>{runs}</w:p>"

    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    content = word(
        item(0, run("Rent") + '<w:r><w:footnoteReference w:id="5"/></w:r>')
        + item(1, f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>")
        + item(0, run("Term"))
        + item(1, run("again")),
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="%1."/>'
        '</w:lvl><w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        footnotes=f'<w:footnote w:id="5"><w:p>{run("Monthly.")}</w:p></w:footnote>',
    )
    expected = ["1. Rent[1]", "(a) new", "2. Term", "(a) again", "[1] Monthly."]
    assert paragraphs(read_one("a.docx", content)) == expected


def test_akoma_ntoso():
    record = read_one(
        "a.xml",
        """<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><judgment><meta>
        <FRBRWork><FRBRdate date="2021-02-03"/><FRBRname value="Alder v Birch"/></FRBRWork>
        <FRBRExpression><FRBRuri value="/akn/x/1"/><FRBRlanguage language="por"/></FRBRExpression>
        <keyword value="k1" showAs="Leases"/></meta>
        <header><p><neutralCitation>[2021] TC 1</neutralCitation></p>
        <block name="headnote">Rent is due.</block></header>
        <paragraph><num>1.</num><content><p>The rent<authorialNote marker="a"><p>Yearly.</p>
        </authorialNote> is due.</p></content></paragraph></judgment></akomaNtoso>""",
    )
    assert (record.key, record.title, record.language) == ("/akn/x/1", "Alder v Birch", "pt")
    assert (record.citation, str(record.date), record.url) == ("[2021] TC 1", "2021-02-03", "")
    assert (record.descriptors, record.headnotes) == (["Leases"], ["Rent is due."])
    assert paragraphs(record)[-2:] == ["1. The rent[a] is due.", "[a] Yearly."]


def test_a_title_of_the_us_code_gives_one_document_a_section():
    section, notes = read_records(
        "a.xml",
        """<uscDoc xmlns="http://xml.house.gov/schemas/uslm/1.0" identifier="/us/usc/t99"><main>
        <note><p>Enacted.</p></note><section identifier="/us/usc/t99/s7"><num>§ 7.</num>
        <heading>Kites</heading><subsection><num>(a)</num><content>Fly them.</content></subsection>
        <notes><quotedContent><section><num>Sec. 2.</num><content>Quoted.</content></section>
        </quotedContent></notes></section></main></uscDoc>""".encode(),
    )
    assert (section.title, section.citation) == ("99 U.S.C. § 7. Kites", "99 U.S.C. § 7")
    assert paragraphs(section) == ["(a) Fly them.", "Sec. 2. Quoted."]
    assert notes.text == "Enacted."


def test_caselaw_access_project():
    record = read_one("a.json", json.dumps(cap_case(), indent=1))
    assert (record.key, record.title, record.docket) == ("cap-1", "Alder v. Birch", "12")
    assert (record.citation, record.parallel_citations) == ("1 Test 1", ["3 P. 4"])
    assert (record.cites, record.date_precision) == (["cap-9"], 1)
    assert record.headnotes == ["Mines — Trespass. Digging is a trespass."]
    assert paragraphs(record)[-2:] == ["The claim was staked", "and I dissent."]
    assert record.original.name == "a.json"


def test_courtlistener():
    html = """<p class="case_cite">1 U.S. 2</p><p class="parties">ALDER<br>v.<br>BIRCH.</p>
    <p class="date">Argued Jan. 3, 1938.</p><p class="date">Decided April 5, 1938.</p>Held."""
    opinion = {"id": 4, "plain_text": "", "html": html, "opinions_cited": ["https://x/opinions/3/"]}
    record = read_one("a.json", json.dumps(opinion))
    assert (record.title, record.citation) == ("ALDER v. BIRCH", "1 U.S. 2")
    assert (str(record.date), record.cites) == ("1938-04-05", ["courtlistener-3"])


@pytest.mark.parametrize(
    ("title", "date", "precision"),
    [
        ("Directive of 4 May 1993 amending that of 1 June 1992", "1993-05-04", 0),
        ("Directive amending the Decision of 1 June 1970", "1993-01-01", 2),
    ],
)
def test_an_eu_act_is_dated_by_its_title_or_else_its_number(title, date, precision):
    record = read_one("a.jsonl", jsonl(eurlex_act(title=title)))
    assert (str(record.date), record.date_precision, record.type) == (date, precision, "Directive")
    assert record.text.startswith("THE COUNCIL,\nWhereas kites fly;\n\nKites")
