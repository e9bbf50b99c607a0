import pytest

from legalsearch.thesaurus.models import Concept
from legalsearch.thesaurus.resolving import sentence_case


def tagged(*descriptors):
    return [{"descriptors": [descriptor]} for descriptor in descriptors]


WAYS = ("C1", "https://example.org/tests/contract", "CONTRATO", "Agreement")


@pytest.mark.parametrize("thesaurus_first", [True, False])
def test_a_descriptor_is_a_notation_a_uri_or_a_label(desk, library, thesaurus_first):
    if thesaurus_first:
        desk.load()
    collection = library.add(*tagged(*WAYS, "ACÇÃO DE DESPEJO", "Acçao de despejo."))
    thesaurus = desk.load().thesaurus
    collection.refresh_from_db()
    assert collection.thesaurus == thesaurus
    assert library.find("descriptor(contract)") == {"d1", "d2", "d3", "d4"}
    assert library.find("descriptor(accao de despejo)") == {"d5", "d6"}
    assert Concept.objects.get(status="candidate").thesaurus == thesaurus
    assert desk.term("contract").synonyms == [("en", "agreement")]


def test_a_preferred_label_comes_before_a_synonym(desk, library):
    desk.load(desk.law + ':x a skos:Concept ; skos:prefLabel "Agreement"@en .')
    library.add(*tagged("agreement"))
    assert library.find("descriptor(https://example.org/tests/x)") == {"d1"}
    assert not library.find("descriptor(contract)")


def test_a_shared_notation_means_the_concept_whose_uri_ends_in_it(desk, library):
    desk.load("""
        :domain a skos:Concept ; skos:prefLabel "10 UNION" ; skos:notation "10" .
        <https://example.org/10> a skos:Concept ; skos:prefLabel "trade" .""")
    library.add(*tagged("10"))
    assert library.find("descriptor(trade)") == {"d1"}
    assert desk.term("10").label("en") == "trade"


def test_each_collection_gets_the_thesaurus_that_knows_it(desk, library):
    law = desk.load().thesaurus
    tax = desk.load(':t a skos:Concept ; skos:prefLabel "levy" ; skos:altLabel "sale" .').thesaurus
    assert library.add(*tagged("sale", "tort"), collection="a").thesaurus == law
    assert library.add(*tagged("sale", "levy"), collection="b").thesaurus == tax
    assert library.add(*tagged("apples"), collection="c").thesaurus.is_local


def test_a_large_vocabulary_is_not_split_by_a_thesaurus_that_does_not_fit(desk, library):
    desk.load()
    library.add(*tagged("sale", "C1", *(f"word {n}" for n in range(120))))
    library.add(*tagged("sale"))
    desk.load()
    assert not library.find("descriptor(contract)")


def test_the_sample_lends_nothing_and_adopts_nothing(desk, library):
    from legalsearch.documents.models import Collection
    from legalsearch.index import revisions
    from legalsearch.thesaurus.resolving import Resolver

    with revisions.write():
        collection = Collection.objects.create(name="real")
        Resolver(collection).resolve(["tort"], "en")
        desk.load(is_sample=True)
        numbers = Resolver(collection).resolve(["sale", "tort"], "en").values()
    assert Concept.objects.filter(pk__in=numbers, thesaurus__is_local=True).count() == 2


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("ACÇÃO DE DESPEJO", "Acção de despejo"),
        ("ARTIGO 12 DO CPC", "Artigo 12 do CPC"),
        ("VAT", "VAT"),
        ("EU aid", "EU aid"),
    ],
)
def test_capitals_become_sentence_case(written, shown):
    assert sentence_case(written) == shown
