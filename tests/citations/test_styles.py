import pytest

from legalsearch.citations.opinions import opinion_role, role_at, role_of
from legalsearch.citations.styles import cite_as, short_citation


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("MR. JUSTICE OSGOOD, dissenting.", "dissent"),
        (
            "Justice O’Hare, with whom THE CHIEF JUSTICE joins, concurring in the result.",
            "concurrence",
        ),
        ("Chief Justice Vale, concurring in part and dissenting in part.*", "both"),
        ("22 Mr. Justice OSGOOD (concurring in part).", "concurrence"),
        ("Justice Vale concurring in No. 71—123 and dissenting in No. 71—198.", "both"),
        ("Justice Vale dissenting in Marlowe took the same view.", None),
        ("Judge Vale filed a dissenting opinion. He thought otherwise.", None),
        ("Justice Vale and Justice Osgood, dissenting.", "dissent"),
        ("OSGOOD, Circuit Judge, dissenting:", "dissent"),
        ("Osgood, J. (dissenting). The garrison was told to hold.", "dissent"),
        ("Dissenting opinion of Judge Osgood", "dissent"),
        ("Voto de vencido", "dissent"),
        ("JUSTICE OSGOOD delivered the opinion of the Court.", None),
        ("Justice Osgood, dissenting, thought otherwise.", None),
        ("Justice Osgood, who sat below, relied on Marlowe (Vale, J., dissenting).", None),
        ("Dissenting shareholders may demand payment.", None),
        ("", None),
    ],
)
def test_the_role_of_an_opinion(line, role):
    assert opinion_role(line) == role


CASE = {"title": "Hale et al. v. Board", "date": "1977-05-17", "citation": "17 Ald. 374"}


@pytest.mark.parametrize(
    ("record", "short", "full"),
    [
        (CASE, "17 Ald. 374", "Hale v. Board, 17 Ald. 374 (1977)"),
        (
            {**CASE, "text": "JUSTICE McVALE, with whom JUSTICE OSGOOD joins, dissenting.\nNo."},
            "17 Ald. 374",
            "Hale v. Board, 17 Ald. 374 (1977) (McVale, J., dissenting)",
        ),
        (
            {**CASE, "title": "Hale v. Board (Vale, J., dissenting)"},
            "17 Ald. 374",
            "Hale v. Board, 17 Ald. 374 (1977) (Vale, J., dissenting)",
        ),
        ({**CASE, "citation": "[1977] VHC 1"}, "[1977] VHC 1", "Hale v. Board, [1977] VHC 1"),
        (
            {**CASE, "citation": "", "docket": "No. 76-860", "source": "High Court"},
            "No. 76-860",
            "Hale v. Board, No. 76-860 (High Court 1977)",
        ),
        ({"title": "1 U.S.C. § 7. Marriage", "citation": "1 U.S.C. § 7"}, *["1 U.S.C. § 7"] * 2),
        (
            {"title": "Council Regulation (EC) No 18/2006 on hats"},
            *["Regulation (EC) No 18/2006"] * 2,
        ),
        ({"title": "A memo"}, "", "A memo"),
    ],
)
def test_how_a_document_is_cited(library, record, short, full):
    library.add(record)
    row = library.row("d1")
    assert (short_citation(library.view, row), cite_as(library.view, row)) == (short, full)


def test_a_quotation_is_credited_to_the_opinion_that_it_comes_from(library):
    text = "Justice VALE delivered the opinion.\nReversed.\nJustice OSGOOD, dissenting.\nWrong."
    library.add({**CASE, "text": text})
    view, row = library.view, library.row("d1")
    assert role_of(view, row) is role_at(view, row, text.index("Reversed")) is None
    assert role_at(view, row, text.index("Wrong")) == "dissent"
    assert cite_as(view, row, text.index("Reversed")).endswith("(1977)")
    assert cite_as(view, row, text.index("Wrong")).endswith("(1977) (Osgood, J., dissenting)")


def test_parties_in_capitals_are_cased_as_the_text_has_them(library):
    title = "ANN McVALE, PETITIONER v. NLRB AND BANK OF ALDMARK"
    text = "McVale sued the NLRB and a bank."
    library.add({"id": "a", "title": title, "citation": "17 Ald. 374", "text": text})
    cited = cite_as(library.view, library.row("a"))
    assert cited == "Ann McVale v. NLRB and Bank of Aldmark, 17 Ald. 374"
