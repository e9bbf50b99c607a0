"""The other ways in which documents write what was typed."""

import pytest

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
    "ação": ([pt("acção"), pt("acções")], [pt("nação")]),
    "#ação": ([pt("ação")], [pt("acção")]),
    "Reg. 2913/1992": (
        ["Regulation (EEC) No 2913/92", "Regulation 2913/92"],
        ["Decision No 2913/92"],
    ),
    "Regulation 1985/92": (["Regulation (EEC) No 1985/92"], ["Regulation (EEC) No 85/92"]),
    "28 U.S. Code § 1331": (["28 U.S.C. § 1331"], ["29 U.S.C. § 1331"]),
    "42 U.S.C. § 2000e et seq.": (["42 USC 2000e-2"], ["42 USC 2000d et seq."]),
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
