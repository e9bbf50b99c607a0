"""The other ways in which documents write what was typed."""

import pytest

from dialogue.payload import as_json, literal_turn
from legalsearch.query.parser import parse


def pt(text):
    return {"text": text, "language": "pt"}


DECREES = ["Decreto-Lei n.º 522/85", "DL 522/85", "Dec.-Lei n. 522/85", "D.L. 522/85"]

# query: (documents it finds, documents it must not find)
CASES = {
    **{typed: (list(map(pt, DECREES)), [pt("Lei 522/85"), pt("DL 52/85")]) for typed in DECREES},
    "DL 64-A/1989 /s aviso": ([pt("O aviso do Decreto-Lei 64-A/89.")], [pt("O DL tem aviso.")]),
    "art. 668.º, n.º 1, al. d)": (
        [pt("artigo 668 n. 1, alinea d) do")],
        [pt("artigo 668, n. 1, alínea b)")],
    ),
    "(art. 5, alínea d) /s dolo": ([pt("dolo do artigo 5, al. d)")], [pt("dolo do artigo 5")]),
    "art. 668.º/1": ([pt("artigo 668, n.º 1")], [pt("artigo 668, n.º 2")]),
    "CPC": ([pt("Código de Processo Civil"), pt("C.P.C.")], ["codigo de processo civil"]),
    '"Código Penal"': ([pt("Codigo Penal")], [pt("o comboio da CP")]),
    "Reg. 2913/1992": (
        ["Regulation (EEC) No 2913/92", "Regulation 2913/92"],
        ["Decision No 2913/92"],
    ),
    "Reg. (EEC) 2913/1992": (["Regulation (EEC) No 2913/92"], ["Regulation (EC) No 2913/92"]),
    "Regulation 1985/92": (["Regulation (EEC) No 1985/92"], ["Regulation (EEC) No 85/92"]),
    "28 U.S. Code § 1331": (["28 U.S.C. § 1331"], ["29 U.S.C. § 1331"]),
    "42 U.S.C. § 2000e et seq.": (["42 USC 2000e-2"], ["42 USC 2000d et seq."]),
    "§ 1983": (
        ["42 U.S.C. §§ 1981, 1982(a), and 1983", "Sections 1981 and 1983", "§§ 1981–85"],
        ["§ 5 (1983)", "§§ 1, 2 (1983)", "§§ 1984-1986", "Articles 1 and 1983", "§§ 2-2000"],
    ),
    "42 USC 1983 /s immunity": (
        ["Immunity under 42 U. S. C. §§ 1981, 1983.", "42 U.S.C.A. §§ 1981-1985 give immunity"],
        ["Immunity under 28 U.S.C. §§ 1331, 1983.", "42 U.S.C. §§ 1981, 1983. Immunity"],
    ),
    "Cal. Penal Code § 189": (["See Cal. Penal Code §§ 187, 189"], ["Ala. Code §§ 187, 189"]),
    "art. 88": (
        ["Articles 87(1) and 88", "Articles 87 to 89", pt("artigos 87.º, n.º 1, e 88.º")],
        ["Articles 1, 2, 88 Stat. 209", "Articles 5 and 880", pt("artigos 5, ns. 87 e 88")],
    ),
    "art. 87(3)": (["Articles 86 and 87(3)"], ["Articles 86 and 87(2)"]),
    '"Articles 87 and 88"': (["Articles 87 and 88"], ["Articles 87 to 89"]),
    "88 OR 19?3": (["Articles 87 and 88", "§§ 1, 1983"], ["Articles 87 to 89"]),
    "Directive 89/686/EEC": (
        ["Directives 73/23/EEC (1) and 89/686/EEC"],
        ["Decisions 73/23/EEC and 89/686/EEC"],
    ),
    "Regulation (EC) No 2/2006": (["Regulations (EEC) No 1/90 and (EC) No 2/2006"], ["2/2006"]),
    '"right to counsel"': (["the right to counsel18 which"], ["right to counsel180"]),
    "statute": (["the statutes4"], ["statute04"]),
    '"Articles 6, 7 and 8"': (["Articles 6, 7 and 8"], ["Articles 6 and 8"]),
    "phase2": (["phase2"], ["phase", "phase3"]),
    "F.R.C.P. 56": (["Fed. Rule Civ. Proc. 56"], ["FRCP 5, page 56"]),
    "P.L. 104-132": (["Pub. L. No. 104-132", "Public Law 104–132"], ["Pub. L. 104-13"]),
}


@pytest.mark.parametrize("query", CASES)
def test_what_a_query_finds(library, query):
    found, others = CASES[query]
    library.add(*found, *others)
    assert library.find(query) == {f"d{number}" for number in range(1, len(found) + 1)}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("the harmonisation of laws", "the harmonisation or harmonization of laws"),
        ("labor /s preempt!", "(labor OR labour) /s (preempt! OR pre-empt!)"),
        ('"14th Amendment"', '("14th Amendment" OR "fourteenth Amendment")'),
        ("title:judgements", "title:(judgements OR judgments)"),
        ("#labor", None),
        ("labor union w/5 strike", None),
        ("employee size", None),
    ],
)
def test_another_spelling_is_offered(typed, offered):
    assert next((hint.query for hint in parse(typed).hints if hint.widens), None) == offered


@pytest.mark.parametrize(
    ("typed", "written", "offered"),
    [
        ("ação", "acção", "ação or acção"),
        ("excepção /s dolo", "exceção de dolo", "(excepção OR exceção) /s dolo"),
        ("perentório", "peremptório", "perentório or peremptório"),
        ("fato", "facto", None),
        ("#ação", "acção", None),
    ],
)
def test_the_spelling_across_the_portuguese_reform_is_offered(library, typed, written, offered):
    library.add(pt(written))
    answer = as_json(literal_turn(library.view, typed))
    offers = [one for note in answer["notes"] for one in note["offers"]]
    assert answer["total"] == 0
    assert offers == ([{"label": offered, "count": 1}] if offered else [])
