import pytest

from legalsearch.errors import UserError
from legalsearch.thesaurus.atlas import Atlas
from legalsearch.thesaurus.models import Thesaurus

LAYOUTS = {
    "broader": "Term,BT\nLaw,\nContract,Law\nSale,contráct.\nTort,Law",
    "narrower": "Termo;TE\nLaw;Contract|Tort\nContract;Sale",
    "commas": 'Term,NT\nLaw,"Contract, Tort"\nContract,Sale\nTort,',
    "continued": "Term,NT\nLaw,Contract\n,Tort\nContract,Sale",
    "by code": "ID,Name,Parent ID\n1,Law,\n2,Contract,1\n3,Sale,2\n4,Tort,1",
    "long headings": "Our terms\n\nPreferred term,Broader term (BT)\n"
    "Contract,Law\nSale,Contract\nTort,Law",
    "levels": "Level 1,Level 2,Level 3\nLaw,Contract,Sale\nLaw,Tort,",
    "indented": "Nível 1,Nível 2,Nível 3\nLaw,,\n,Contract,\n,,Sale\n,Tort,",
    "named levels": "Area,Topic,Subtopic\nLaw,Contract,Sale\nLaw,Tort,",
    "levels, no headings": "Law,Contract,Sale\nLaw,Tort,",
    "indented, no headings": "Law\n,Contract\n,,Sale\n,Tort",
    "paths": "Path\nLaw > Contract > Sale\nLaw>Tort",
    "paths, no heading": "Law\nLaw > Contract > Sale\nLaw > Tort",
    "numbered paths": "Code,Path\n3,Law > Contract > Sale\n2,Law > Contract\n4,Law > Tort",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_tree(desk, layout):
    assert desk.load(LAYOUTS[layout], "t.csv").concepts == 4
    assert desk.linked("Law", "narrower") == ["Contract", "Tort"]
    assert desk.linked("Sale", "broader") == ["Contract"]


def test_labels_notes_and_links(desk):
    report = desk.load(
        "Term (en),prefLabel@pt,UF (en),RT,SN (en),USE,Colour\n"
        "lease,locação,tenancy; letting,rent,Of land.,,red\n"
        "hire,,,,,lease,\n",
        "t.csv",
    )
    term = desk.term("hire")
    assert term.preferred == {"en": "lease", "pt": "locação"}
    assert term.synonyms == [("en", "hire"), ("en", "letting"), ("en", "tenancy")]
    assert term.scope_notes == {"en": "Of land."}
    assert desk.linked("rent", "related") == ["lease"]
    assert "“Colour”" in report.warnings[0]


def test_two_terms_in_a_cell_are_not_taken_for_a_third(desk):
    desk.load("Term,RT\nland,\ntax,\nland tax,land | tax", "t.csv")
    assert desk.linked("land tax", "related") == ["land", "tax"]


def test_a_plain_list_keeps_its_commas(desk):
    desk.load("Term\nsearch, and seizure\nbail\n", "t.csv")
    assert {t.label("en") for t in Atlas().terms.values()} == {"search, and seizure", "bail"}


def test_cells_beyond_the_headings_are_not_dropped(desk):
    with pytest.raises(UserError, match="line 2: more cells than headings"):
        desk.load("Term,BT\nsearch, and seizure,police", "t.csv")


def test_a_term_under_two_paths_is_one_concept_and_the_report_says_so(desk):
    report = desk.load("Path\nContract > Damages\nTort > Damages", "t.csv")
    assert desk.linked("Damages", "broader") == ["Contract", "Tort"]
    assert "Damages" in report.warnings[0]


def test_an_ambiguous_reference_names_its_line(desk):
    with pytest.raises(UserError, match="line 4: several terms are called “bank”"):
        desk.load("Code,Term,BT\n1,bank,\n2,bank,\n3,loan,bank", "t.csv")


def test_a_newer_sheet_finds_its_concepts_again(desk):
    desk.load(LAYOUTS["broader"], "t.csv")
    number = desk.number("Sale")
    report = desk.load("Term,BT\nContract,Law\nSale,Law\nLoan,Contract", "newer.csv")
    assert (report.added, report.withdrawn) == (["Loan"], ["Tort"])
    assert (desk.number("Sale"), desk.linked("Sale", "broader")) == (number, ["Law"])


def test_a_sheet_edits_a_skos_thesaurus_and_outlasts_its_next_release(desk):
    desk.load()
    desk.load("Term,UF\ncontract,bargain\nescrow,", "t.csv", name="Law")
    desk.load()
    term = desk.term("contract")
    assert (term.synonyms, term.label("pt")) == ([("en", "bargain")], "contrato")
    assert desk.linked("contract", "broader") == ["civil law"]
    assert desk.term("escrow").thesaurus == term.thesaurus


def test_a_short_list_is_not_taken_for_a_release_of_a_large_thesaurus(desk):
    desk.load()
    desk.load("Term\nsale\ntort", "mine.csv")
    assert Thesaurus.objects.count() == 2


def test_an_accent_typed_apart_makes_no_second_term(desk):
    report = desk.load("Level 1,Level 2\nLocação,rent\nLocac\u0327a\u0303o,repairs", "terms.csv")
    assert (report.concepts, desk.linked("Locação", "narrower")) == (3, ["rent", "repairs"])


def test_terms_that_differ_only_in_punctuation_are_pointed_out(desk):
    report = desk.load("Level 1,Level 2\nContract,sale\nContract.,lease", "terms.csv")
    assert "different terms: Contract; Contract." in report.warnings[0]
