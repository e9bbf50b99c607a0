"""What a lawyer expects each query to find and to leave out, on every engine."""

import pytest

from legalsearch.errors import UserError
from legalsearch.index.highlights import marked_field
from legalsearch.index.planner import Planner
from legalsearch.query.examples import SECTIONS
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading

THESAURUS = """
:pensions a skos:Concept ; skos:prefLabel "pensions"@en, "pensões"@pt .
:war a skos:Concept ; skos:prefLabel "war pensions"@en ; skos:broader :pensions .
:search a skos:Concept ; skos:prefLabel "search and seizure"@en ; skos:altLabel "frisk"@en .
"""


def doc(text="filler", **fields):
    return {"text": text, **fields}


def pt(text):
    return doc(text, language="pt")


# query: (documents it finds, documents it must not find)
WORDS = {
    "landlord deposit": (["Deposits go to the landlord."], ["The landlord left."]),
    '"due process"': (["denied due process"], ["the process due"]),
    "“due process”": (["Due, process"], ["due to process"]),
    '"statute of frauds"': (["the Statute of Frauds"], ["statute on frauds"]),
    "deposition": (["depositions", "the deposition's end"], ["deposit"]),
    "cod": (["cod quotas"], ["codes", "code"]),
    "intern": (["interns"], ["international"]),
    "children": (["a child's toy"], ["childish", doc("child", language="fr")]),
    "obrigação": ([pt("obrigações"), pt("OBRIGACAO")], [pt("obrigado"), "obrigações"]),
    "obrigacao": ([pt("obrigações")], [pt("obrigar")]),
    "#damages": (["Damages"], ["damage"]),
    "title(#brook)": ([doc(title="Brook v. Hale")], [doc(title="Brooks v. Hale"), "brook"]),
    "Marlow's Adm’r": ([doc(title="Marlow’s Adm'r v. Finch")], ["Marlowe's Adm'r"]),
    "title(marlow)": ([doc(title="Marlow’s Adm'r v. Finch")], ["Marlow"]),
    "A.I.D.": (["AID", "the A. I. D. office"], ["aids"]),
    "liabiliti!": (["liabilities"], ["liability"]),
    "terminat!": (["terminate", "terminated", "termination"], ["terminal"]),
    "wom?n": (["woman", "women"], ["womn"]),
    "bank**": (["bank", "banker"], ["bankers"]),
    '"tortious interfer!"': (["tortious interference"], ["tortious act interfered"]),
    "good-will": (["good will", "goodwill", "good–will"], ["will good"]),
    "attorney-general": (["attorneys general"], ["general attorney"]),
    "atleast3(negligence)": (
        ["Negligence, negligence's, negligence"],
        [doc("negligence negligence", title="negligence")],
    ),
}
CITATIONS = {
    "410 U.S. 113": (
        ["See 410 U. S. 113, 120", "410 US 113", doc(citation="410 U.S. 113")],
        ["113 U.S. 410", "410 people in the U.S. paid 113", "410 U.S. 1130"],
    ),
    "42 USC 1983": (
        ["42 U.S.C. § 1983", "42 U. S. C. §1983", "42 U.S. C. sec. 1983", "42 U.S.C. s 1983"],
        ["42 U.S.C. § 1985 in 1983"],
    ),
    "42 U.S.C. § 1983": (
        ["42 USC 1983", "42 U.S.C.A. § 1983", "42 USCS §§ 1983", "42 U.S.C. § 1983's reach"],
        ["43 USC 1983"],
    ),
    "42 USC 1983 /p immunity": (["42 U.S.C. § 1983. No immunity."], ["42 USC 1983.\nImmunity"]),
    "42 U.S.C. § 1983 /p immunity": (["immunity under 42 USC 1983"], ["immunity in 1983"]),
    "§ 1983": (
        ["§1983", "sec. 1983", "Section 1983", "under s 1983", "42 USC 1983"],
        ["in 1983", "the Court's 1983 Term", "§ 5 (1983)"],
    ),
    "Fed. R. Civ. P. 23": (
        ["Fed.Rule Civ.Proc. 23(b)", "Federal Rule of Civil Procedure 23", "FRCP 23"],
        ["Fed. Rule Crim. Proc. 23", "Fed. R. Civ. P. 24"],
    ),
    "Federal Rule of Evidence 702 /s expert": (["Fed. R. Evid. 702 binds experts"], ["an expert"]),
    "545 U.S., at 480": (["545 U. S. at 480"], ["480 U.S., at 545"]),
    "§ /5 1983": (["§§ 1981, 1983"], ["in 1983"]),
    "§ 552": (["§ 552(b)(6)"], ["§ 5521"]),
    "§ 552(b)(6)": (["section 552 (b) (6)"], ["§ 552", "§ 552(b)(7)"]),
    "93 SCt 705": (["93 S. Ct. 705", "93 S.Ct. 705"], ["93 S. Ct. 706"]),
    "12 F. Supp. 2d 34": (["12 F.Supp.2d 34", "12 FSupp2d 34"], ["12 F. Supp. 34"]),
    "12 N.E.2d 34": (["12 N. E. 2d 34", "12 NE2d 34"], ["12 N.W.2d 34"]),
    "art. 483.º": (
        [pt("artigo 483º"), pt("artº 483"), pt("art483"), "Article 483"],
        [pt("483 artigos")],
    ),
    '"artigo 5, n.º 1"': ([pt("art. 5.º, nº 1"), "Article 5(1)"], [pt("artigo 5, n.º 2")]),
    "2:19-cv-00019": ([doc(docket="2:19-cv-00019")], [doc(docket="2:19-cv-00340")]),
    "No. 21-4410": ([doc(docket="21-4410"), "No. 21–4410"], [doc(docket="21-4411")]),
    "2004/38/EC": (["Directive 2004/38/EC"], ["2004/83/EC of 38"]),
    "Regulation (EC) 1833/2006": (["Regulation (EC) No 1833/2006"], ["Regulation (EC) 1833/2007"]),
    "[2031] EWHC 9999 (Ch)": ([], ["[2031] EWHC 12 (Ch), at 9999"]),
    "410 U.S. 113 or 10b-5 or 2004/38/EC": (["Rule 10b-5", "410 US 113"], ["10b and 5"]),
}
OPERATORS = {
    "negligence landlord OR lessor": (["negligence lessor"], ["landlord lessor"]),
    "search and seizure": (["seizure after a search"], ["search and rescue"]),
    "pensions not granted to civilians": (
        ["civilians were not granted a pension"],
        ["pensions granted to civilians"],
    ),
    "pension NOT military": (["pension"], [doc("pension", title="Military")]),
    "pensions NOT military service": (["military pension"], ["pension for military service"]),
    "(lease but not oil) and rent": (["lease rent"], ["oil lease rent"]),
    "fraud NOT mail NOT wire": (["fraud"], ["mail fraud", "wire fraud"]),
    "NOT tax": (["fees", doc("", title="No text")], ["taxes"]),
    'asylum -"border patrol" visa': (["asylum visa border"], ["asylum visa border patrol"]),
    "dolo OU culpa NÃO seguro": ([pt("culpa")], [pt("dolo e seguros")]),
    "art. 483.º E dolo OU culpa NÃO seguro": ([pt("artigo 483 culpa")], [pt("dolo 483")]),
    "não cumprimento do contrato": ([pt("não cumprimento de contratos")], [pt("cumprimento")]),
}
CONNECTORS = {
    "design /s defect": (["A defect of design."], ["We saw the design. A defect appeared."]),
    "design /p defect": (["We saw the design. A defect appeared."], ["The design.\nA defect."]),
    "design +s defect": (["The design had a defect."], ["A defect of design."]),
    "acme /s warranty": (["Acme Inc. (“Seller”) broke the warranty."], ["Acme. The warranty."]),
    "warrant /p vehicle": (["a warrant for\nthe vehicle"], [doc("vehicle", title="warrant")]),
    "notice /5 tenant": (["tenant 1 2.\n3 4 notice"], ["notice 1 2 3 4 5 tenant"]),
    "notice /1 notice": (["notice, notice"], ["one notice"]),
    "right +3 counsel": (["right to have counsel"], ["counsel is right"]),
    "trust not w/2 deed": (["trust deed 1 2 3 trust", "trust"], ["deed of trust"]),
    "car truck /s accident": (["truck accident"], ["car truck. Accident"]),
    "car truck /s accident & drunk!": (["car accident. Drunken"], ["car accident"]),
    "(car truck) /p injury and jury trial": (["car injury\nTrial, jury"], ["car injury trial"]),
    "duty levy % import /3 fee charge": (["levy import 1 2 3 fee"], ["duty import charge"]),
    "summary judgment w/5 material fact": (
        ["summary judgment 1 2 3 4 material facts"],
        ["summary judgment on a material issue of fact"],
    ),
    '"summary judgment" /5 "material fact"': (
        ["material fact 1 2 3 4 summary judgment"],
        ["summary judgment 1 2 3 4 5 material fact"],
    ),
    "notice /25 tenant pre/3 evict! /p rent": (
        ["Notice: the tenant was evicted. Rent."],
        ["Notice: they evicted the tenant. Rent."],
    ),
    "waiver /s right +s counsel": (["right to counsel, its waiver"], ["counsel's right waiver"]),
    "lease /s (rent AND term)": (["Lease rent. Lease term."], ["Lease rent. Term."]),
    '"border fence"~3': (["fence along the border"], ["fence all along the border"]),
    '"border fence"~2': (["fence, the border"], ["fence along the border"]),
    '"long border fence"~2': (["fence, a long border"], ["fence on a long border"]),
    '"border fence"~10 atleast3(#damage)': (
        ["border fence damage damage damage"],
        ["border fence damage damage damages"],
    ),
}
FIELDS = {
    "title(roe wade)": ([doc(title="Roe v. Wade")], [doc("Wade", title="Roe")]),
    "court(supreme)": ([doc(source="Supreme Court")], ["Supreme Court"]),
    "supreme": ([doc(headnotes=["Supreme"])], [doc(source="Supreme Court")]),
    "headnote(lien /p rent)": ([doc(headnotes=["Lien. Rent"])], [doc(headnotes=["lien", "rent"])]),
    "date(1990..1995)": (
        [doc(date="1990-01-01"), doc(date="1995-12-31")],
        [doc(date="1989-12-31"), doc(date="1996-01-01"), "undated"],
    ),
    "date(aft 1990-05-17)": ([doc(date="1990-05-18")], [doc(date="1990-05-17"), "undated"]),
    "ti(roe wade) da(aft 1970 and bef 1980)": (
        [doc(title="Roe v. Wade", date="1973-01-22")],
        [doc(title="Roe v. Wade", date="1970-12-31")],
    ),
    "descriptor(pensions)": ([doc(descriptors=["war pensions"])], ["pensions"]),
    "descriptor(#Pensões)": ([doc(descriptors=["pensions"])], [doc(descriptors=["war pensions"])]),
    "descriptor(search and seizure) car /s trunk": (
        [doc("car trunk", descriptors=["frisk"])],
        ["search and seizure of a car trunk"],
    ),
}
TABLES = [WORDS, CITATIONS, OPERATORS, CONNECTORS, FIELDS]


def test_each_query_and_its_reading_find_what_they_should(library, every_engine):
    """One library holds every row's documents, since indexing is what takes the time."""
    cases = [(query, *sides) for table in TABLES for query, sides in table.items()]
    library.thesaurus(THESAURUS)
    library.add(
        *(
            (doc(one) if isinstance(one, str) else one) | {"id": f"{query} → {one}"}
            for query, finds, misses in cases
            for one in finds + misses
        ),
        language="en",
    )
    wrong = []
    for query, finds, _misses in cases:
        found = library.find(query)
        assert library.find(reading(parse(query).tree)) == found, query
        own = {key for key in found if key.startswith(f"{query} → ")}
        wrong += own ^ {f"{query} → {one}" for one in finds}
    assert wrong == []


def test_every_example_of_the_help_page_is_a_row_above():
    examples = {example.query for section in SECTIONS for example in section.examples}
    assert examples <= {query for table in TABLES for query in table}


def test_only_the_whole_phrase_is_highlighted(library):
    library.add("Part of the Statute of Frauds <a kind of lien>")
    view = library.view
    program = Planner(view).highlights(parse('"statute of frauds"').tree)
    text, spans = marked_field(view.arrays, program, library.row("d1"), "text")
    assert [text[start:end] for start, end in spans] == ["Statute of Frauds"]
    assert text.endswith("<a kind of lien>")


def test_hits_of_equal_score_are_paged_once_each_and_always_alike(library, every_engine):
    library.add(*["a lien"] * 45)

    def paged():
        hits = library.view.match(parse("lien").tree)
        return [int(row) for offset in range(0, 45, 10) for row in hits.page(offset, 10)[0]]

    assert len(set(paged())) == len(paged()) == 45
    assert paged() == paged()


def test_nothing_is_cut_before_sorting_by_date(library, every_engine):
    older = [doc("lien lien", date=f"{1900 + number % 100}-01-01") for number in range(1_499)]
    newest = doc("a lien among many other words", id="newest", date="2020-01-01")
    library.add(*older[:700], newest, *older[700:])
    hits = library.view.match(parse("lien").tree)
    assert hits.total == 1_500
    assert hits.page(0, 1, "newest")[0][0] == library.row("newest")


def test_a_wildcard_of_too_many_words_is_refused_not_cut_short(library):
    library.add(" ".join(f"lot{number}" for number in range(5_001)))
    with pytest.raises(UserError, match=r"5,?000 words"):
        library.find("lot!")
    assert library.find("lot4!") == {"d1"}


def test_an_unknown_descriptor_lists_the_nearest(library):
    library.thesaurus(THESAURUS)
    library.add("text")
    with pytest.raises(UserError, match="war pensions"):
        library.find("descriptor(war pensons)")
