import pytest
from django.contrib.auth.models import AnonymousUser

from legalsearch.index import aids
from legalsearch.index.view import view_for
from legalsearch.query.parser import parse

THESAURUS = """
:fishery a skos:Concept; skos:prefLabel "fishery"@en, "pescaria"@pt; skos:altLabel "angling"@en .
:fish a skos:Concept; skos:prefLabel "sea fish"@en .
:farming a skos:Concept; skos:prefLabel "fish farming"@en .
:unused a skos:Concept; skos:prefLabel "fish oil"@en .
"""


def terms(view, typed, language="en"):
    found = aids.complete_terms(view, typed, language)
    return [(one.label, one.synonym, one.documents) for one in found]


def titles(view, typed):
    return [view.arrays.field_text(row, "title") for row in aids.complete_titles(view, typed)]


def mended(view, typed):
    return aids.did_you_mean(view, typed, parse(typed).tree)


def test_labels_in_use_complete_what_is_typed(library):
    library.add(
        {"text": "x", "descriptors": ["fishery", "sea fish"]},
        {"text": "x", "descriptors": ["fish farming", "sea fish"]},
        {"text": "x", "descriptors": ["fish farming", "sea fish"]},
        thesaurus=library.thesaurus(THESAURUS),
    )
    view = library.view
    assert terms(view, "FISH") == [("fish farming", "", 2), ("fishery", "", 1), ("sea fish", "", 3)]
    assert terms(view, "angl") == [("fishery", "angling", 1)]
    assert terms(view, "pesc", "pt") == [("pescaria", "", 1)]
    assert terms(view, "ish") == terms(view, "f") == terms(view, "!!") == []


def test_titles_complete_the_most_cited_first_and_once_each(library):
    library.add(
        {"title": "Hale v. Marsh", "text": "See 1 Ald. 1."},
        {"title": "Hale v. Marsh"},
        {"title": "Hale v. Marlowe", "citation": "1 Ald. 1"},
        {"title": "Brook v. Marlowe", "text": "Hale"},
    )
    assert titles(library.view, "hale v. mar") == ["Hale v. Marlowe", "Hale v. Marsh"]
    assert titles(library.view, "hale v. mar ") == titles(library.view, "()") == []


def test_did_you_mean(library):
    library.add("negligence of a tenant", "the tenant and the tent", "uma obrigação")
    expected = {
        "neglegence": "negligence",
        'Tennant /s "gross negligance"': 'Tenant /s "gross negligence"',
        "title(tenat)": "title(tenant)",
        "obrigasao": "obrigação",
        "tenants": None,  # found, as a form of "tenant"
        "#neglegence": None,
        "neglegen!": None,
        "tenant NOT neglegence": None,
        "zebra": None,
    }
    assert {typed: mended(library.view, typed) for typed in expected} == expected


def test_a_private_collection_suggests_nothing(library):
    library.add("a merge of lanes")
    secret = {"title": "Zephyr merger", "descriptors": ["Zephyr deal"]}
    library.add(secret, collection="private", public=False)
    everything, visitor = library.view, view_for(AnonymousUser())
    assert terms(everything, "zep") and titles(everything, "zep") and mended(everything, "zephir")
    assert not (terms(visitor, "zep") or titles(visitor, "zep") or mended(visitor, "zephir"))
    assert mended(visitor, "merger") == "merge"  # as if nobody had written the word


@pytest.mark.parametrize(
    ("typed", "language", "wider"),
    [
        ("terminate", "en", ["terminat!"]),
        ("termination /s lease", "en", ["terminat! /s lease", "termination /s leas!"]),
        ("negligence", "en", ["negligen!"]),
        ("injury", "en", ["injur!"]),
        ("pension", "en", ["pension!"]),
        ("stopped", "en", ["stop!"]),
        ("indemnização", "pt", ["indemniz!"]),
        ("#terminate evict! tax NOT lease", "en", []),
    ],
)
def test_wider_wildcards(typed, language, wider):
    assert [one.typed for one in aids.wider_wildcards(typed, parse(typed).tree, language)] == wider
