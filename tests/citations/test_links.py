import random

import numpy as np
import pytest
from django.contrib.auth.models import AnonymousUser

from legalsearch.citations import graph, storing
from legalsearch.citations.links import (
    cited_by,
    cited_counts,
    cited_rows,
    cites,
    citing_rows,
    links_in,
)
from legalsearch.citations.models import Block
from legalsearch.citations.typed import named_outright, named_rows, unheld
from legalsearch.documents.deleting import delete_documents
from legalsearch.index.view import view_for

MARLOWE = {
    "id": "marlowe",
    "title": "MARLOWE et al. v. PENSIONS BOARD OF ALDMARK",
    "citation": "17 Ald. 374",
    "parallel_citations": ["3 A. Rep. 2d 9"],
    "docket": "No. 76-860",
    "text": "Reported at 17 Ald. 374.",
}
FOLLOWER = {"id": "follower", "text": "Às in Marlowe, 17 Ald. 374, 380, 3 A.Rep.2d 9; 9 Ald. 1."}
HATS = {"id": "31990L0001", "title": "Council Directive 90/1/EEC on hats", "text": "Hats."}


def ids(view, rows):
    return [view.arrays.field_text(row, "id") for row in rows]


def linked(library, key, view=None):
    view, row = view or library.view, library.row(key)
    text = view.arrays.field_text(row, "text")
    return [(text[start:end], *ids(view, [to])) for start, end, to in links_in(view, text, row)]


@pytest.mark.parametrize("documents", [(MARLOWE, FOLLOWER), (FOLLOWER, MARLOWE)])
def test_citations_resolve_whichever_was_loaded_first(library, documents):
    for document in documents:
        library.add(document)
    view, marlowe = library.view, library.row("marlowe")
    assert linked(library, "follower") == [("17 Ald. 374", "marlowe"), ("3 A.Rep.2d 9", "marlowe")]
    assert linked(library, "marlowe") == []
    assert cites(view, library.row("follower")) == [marlowe]
    assert ids(view, cited_by(view, marlowe).rows) == ["follower"]
    assert cited_counts(view)[marlowe] == 1
    assert library.find(f"cites(@{marlowe})") == {"follower"}
    assert library.find("cites(3 A. Rep. 2d 9)") == {"follower"}
    assert cited_rows(view, f"@{library.row('follower')}") == [marlowe]


def test_edits_and_deletions_are_followed(library):
    library.add(MARLOWE, FOLLOWER, {"id": "other", "text": "See 17 Ald. 374."})
    library.add({**FOLLOWER, "text": "Nothing."})
    assert ids(library.view, cited_by(library.view, library.row("marlowe")).rows) == ["other"]
    delete_documents([library.row("other")])
    assert not cited_counts(library.view).any()


def test_keys_can_be_rebuilt_across_blocks(library, monkeypatch):
    monkeypatch.setattr(storing, "BLOCK_ROWS", 2)
    library.add(MARLOWE, "a", "b", FOLLOWER)
    Block.objects.all().delete()
    storing.rebuild()
    assert cited_counts(library.view)[library.row("marlowe")] == 1


def test_a_graph_that_caught_up_equals_one_read_afresh(library, monkeypatch):
    monkeypatch.setattr(storing, "BLOCK_ROWS", 2)
    monkeypatch.setattr(graph, "_MOST_NAMESAKES", 2)
    chance = random.Random(1)
    linked_ever = 0
    for _edit in range(25):
        own, *cited = (f"{chance.randrange(1, 4)} Ald. 1" for _ in range(3))
        library.add({"id": f"d{chance.randrange(9)}", "citation": own, "text": "; ".join(cited)})
        stamps = dict(Block.objects.values_list("pk", "stamp"))
        afresh = graph.Graph.empty().caught_up(stamps).links
        assert np.array_equal(graph.graph_of(library.view).links, afresh)
        linked_ever += len(afresh.citing)
    assert linked_ever


def test_a_given_id_means_the_same_collection_first(library):
    library.add({"id": "a", "text": "x"}, {"id": "b", "text": "x"}, {"id": "7", "text": "x"})
    library.add(
        {"id": "a", "text": "x"},
        {"id": "c", "text": "x", "cites": ["a", "b", "7"]},
        collection="other",
    )
    view = library.view
    cited = cites(view, library.row("c"))
    names = [view.collections[view.arrays.collection[row]].name for row in cited]
    assert sorted(zip(ids(view, cited), names, strict=True)) == [("a", "other"), ("b", "tests")]


def test_a_citation_of_no_known_form_links_too(library):
    library.add(
        {"id": "opinion", "citation": "Ethics Op. 2020-14", "text": "x"},
        {"id": "memo", "text": "Vê “Ethics Op 2020-14” and Ethics Op. 2020-15."},
    )
    view = library.view
    assert linked(library, "memo") == [("Ethics Op 2020-14", "opinion")]
    assert ids(view, cites(view, library.row("memo"))) == ["opinion"]
    assert ids(view, cited_by(view, library.row("opinion")).rows) == ["memo"]
    assert ids(view, named_rows(view, "ethics op 2020-14")) == ["opinion"]


def test_the_courts_opinion_comes_before_a_dissent_of_the_same_citation(library):
    library.add({**MARLOWE, "id": "dissent", "text": "JUSTICE OSGOOD, dissenting."})
    library.add(MARLOWE, FOLLOWER)
    assert {target for _, target in linked(library, "follower")} == {"marlowe"}
    assert ids(library.view, named_rows(library.view, "17 Ald. 374")) == ["marlowe", "dissent"]


def test_amending_and_repealing_acts_are_listed_apart(library):
    library.add(
        HATS,
        {"id": "amends", "date": "1991", "title": "Directive 91/2 amending Directive 90/1/EEC"},
        {"id": "repeals", "date": "1993", "title": "Directive 93/2 repealing Directive 90/1/EEC"},
        {"id": "cites", "date": "1992", "text": "Having regard to Directive 90/1/EEC"},
    )
    view = library.view
    citing = cited_by(view, library.row(HATS["id"]))
    assert ids(view, citing.rows) == ["repeals", "cites", "amends"]
    assert (ids(view, citing.amending), ids(view, citing.repealing)) == (["amends"], ["repeals"])


@pytest.mark.parametrize(
    ("typed", "title", "named"),
    [
        ("NLRB v. Hale", "NATIONAL LABOR RELATIONS BOARD v. HALE", True),
        ("hale v. e.p.a.", "Hale v. Environmental Protection Agency", True),
        ("National Labor Relations Board v. Hale", "NLRB v. Hale", True),
        ("Hale v. DOE", "Hale v. Department of Energy", True),
        ("Hale v. Doe", "Hale v. Department of Energy", False),
        ("Bd. of Educ. v. Hale", "Board of Education v. Hale", True),
        ("Hale v. Dep't of Soc. Servs.", "Hale v. Department of Social Services", True),
        ("Hale v. Wade.", "Hale v. Warden", False),
        ("Hale v. Finch", "ANN C. HALE v. JOHN V. FINCH", True),
        ("Hale Retirement Systems v. Finch", "HALE RET. SYS. V. FINCH", True),
        ("Walmart v. Hale", "Wal-Mart Stores v. Hale", True),
        ("FDA v. Hale & Finch", "Food and Drug Administration v. Hale & Finch Corp.", True),
        ("NLRB v. Hale", "Hale v. National Labor Relations Board", False),
    ],
)
def test_parties_are_known_by_their_short_names(library, typed, title, named):
    library.add({"title": title, "text": "x"})
    assert bool(named_outright(library.view, typed)) == named


def test_what_a_typed_line_names(library):
    library.add(
        MARLOWE,
        HATS,
        {"id": "reversed", "title": "Pensions Board v. Marlowe"},
        {"id": "namesake", "title": "Marlowe v. Pensions Office"},
        {"id": "gault", "title": "In re Gault"},
    )
    view = library.view
    expected = {
        "17 ald 374": ["marlowe"],
        "“3 A. Rep. 2d 9”": ["marlowe"],
        "76-860": ["marlowe"],
        "no. 76–860": ["marlowe"],
        "marlowe v pensions board": ["marlowe"],
        "Marlowe vs. Pensions": ["marlowe", "namesake"],
        "Marlowe v. Pensions, 17 Ald. 374 (1977)": ["marlowe"],
        "in re gault": ["gault"],
        "directive 90/1": [HATS["id"]],
        "Dir. 90/1": [HATS["id"]],
        "90/1/EEC": [HATS["id"]],
        "31990l0001": [HATS["id"]],
        "17 Ald. 37": [],
        "pensions for 17 soldiers": [],
        "* v ?": [],
        "": [],
    }
    assert {typed: ids(view, named_rows(view, typed)) for typed in expected} == expected


def test_a_citation_that_is_not_held_leads_to_those_that_cite_it(library):
    library.add(MARLOWE, FOLLOWER)
    [missing] = unheld(library.view, "9 Ald. 1 or 17 Ald. 374")
    assert (missing.citation, missing.citing) == ("9 Ald. 1", 1)
    assert library.find(missing.query) == {"follower"}
    for typed in ["[2031] EWHC 9999", "42 usc 1983", "2004/38/EC", "Regulation 1/2003"]:
        assert [(one.citation, one.citing) for one in unheld(library.view, typed)] == [(typed, 0)]
    for typed in ["10 days 5", "date:[1990 TO 1995]", "1990 AND 1991", "art. 5 No. 3", "1990/91"]:
        assert unheld(library.view, typed) == []


def test_a_private_collection_leaves_no_trace(library):
    library.add(MARLOWE, FOLLOWER)
    secret = {"id": "secret", "title": "Acme v. Zeta", "citation": "9 Ald. 1"}
    library.add({**secret, "text": "17 Ald. 374; 8 Ald. 8"}, collection="private", public=False)
    view, marlowe, hidden = view_for(AnonymousUser()), library.row("marlowe"), library.row("secret")
    assert cited_counts(library.view)[[marlowe, hidden]].tolist() == [2, 1]
    assert cited_counts(view)[[marlowe, hidden]].tolist() == [1, 0]
    assert ids(view, cited_by(view, marlowe).rows) == ["follower"]
    assert cites(view, library.row("follower")) == [marlowe]
    assert {target for _, target in linked(library, "follower", view)} == {"marlowe"}
    assert cites(view, hidden) == citing_rows(view, f"@{hidden}").tolist() == []
    assert named_rows(view, "9 Ald. 1") == named_rows(view, "Acme v. Zeta") == []
    assert [one.citing for one in unheld(view, "9 Ald. 1, 8 Ald. 8")] == [1, 0]


@pytest.mark.parametrize(
    ("held", "typed"),
    [
        ("347 U.S. 483", "347 U.S. 483"),
        ("347 U.S. 483", "347 U. S. 483"),
        ("347 U.S. 483", "347 u.s. 483"),
        ("347 U.S. 483", "347 u. s. 483"),
        ("42 U.S.C. § 1983", "42 u.s.c. 1983"),
        ("42 U.S.C. § 1983", "42 U.S.C. s. 1983"),
        ("12 N.Y.S.2d 99", "12 N.Y.S.2d 99"),
    ],
)
def test_an_initial_s_is_not_a_section_sign(library, held, typed):
    library.add({"text": "Held.", "citation": held})
    assert named_rows(library.view, f"{typed} (1954)") == [library.row("d1")]
    assert unheld(library.view, f"{typed} /p school") == []
