import csv
from io import StringIO

import pyoxigraph as rdf
import pytest
from django.core.management import CommandError, call_command

from legalsearch.errors import UserError
from legalsearch.thesaurus.atlas import Atlas
from legalsearch.thesaurus.editing import editing, undo
from legalsearch.thesaurus.exporting import export, thesaurus_named
from legalsearch.thesaurus.importing import import_file
from legalsearch.thesaurus.models import Thesaurus

AWKWARD = """
:xl a skos:Concept ; xl:prefLabel :l1 ; skos:altLabel "=1+1"@en, "a | b"@en, "um; dois"@pt .
:l1 a xl:Label ; xl:literalForm "equity\\n"@en ; dct:created "1873" .
:old a skos:Concept ; skos:prefLabel "debt > 5; arrears"@en ; owl:deprecated true ;
    dct:isReplacedBy :sale ; skos:exactMatch <https://example.org/elsewhere> .
:twin a skos:Concept ; skos:prefLabel "lease"@en ; skos:narrower :old ; skos:related :xl .
"""


def graph(path):
    dataset = rdf.Dataset(rdf.parse(path=path))
    dataset.canonicalize(rdf.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def contents():
    """The atlas by URI, free of concept numbers."""
    terms = Atlas().terms
    return {
        term.uri: [
            (term.preferred, sorted(term.synonyms), term.scope_notes, term.status, term.notation),
            *(
                {terms[number].uri for number in numbers if number}
                for numbers in (term.broader, term.related, [term.successor])
            ),
        ]
        for term in terms.values()
    }


def import_afresh(desk, thesaurus, name):
    path = desk.file(export(thesaurus, name), name)
    Thesaurus.objects.all().delete()
    import_file(path)


@pytest.mark.parametrize("name", ["out.ttl", "out.rdf", "out.nt"])
def test_export_gives_the_same_triples(desk, name):
    desk.load(desk.law + AWKWARD)
    with editing(desk.concept("tort")) as draft:
        draft.merge(desk.number("contract"))
    undo(draft.edit)
    call_command("thesaurus", "export", desk.folder / name)
    assert graph(desk.folder / name) == graph(desk.folder / "thesaurus.ttl")


@pytest.mark.parametrize("name", ["out.ttl.gz", "out.rdf", "out.csv", "out.tsv", "out.xlsx"])
def test_edits_survive_export_and_import(desk, name):
    thesaurus = desk.load(desk.law + AWKWARD).thesaurus
    for label, removed, added in [
        ("equity", ("preferred", "en", "equity"), ("preferred", "en", "fairness")),
        ("contract", ("note", "en", "A binding promise."), ("note", "en", "-A bargain; a deal.")),
        ("contract", ("preferred", "pt", "contrato"), ("preferred", "pt", "negócio")),
        ("tort", ("related", "", str(desk.number("dismissal"))), ("alternative", "", "delict")),
    ]:
        with editing(desk.concept(label)) as draft:
            draft.rewrite(draft.facts - {removed} | {added})
    with editing(desk.concept("labour law")) as draft:
        draft.move(desk.number("civil law"), [])
    with editing(desk.concept("nuisance")) as draft:
        draft.deprecate(desk.number("negligence"))
    with editing(thesaurus) as draft:
        draft.rewrite({("preferred", "en", "loan"), ("broader", "", str(desk.number("contract")))})
    edited = contents()
    again = import_file(desk.file(export(thesaurus, name), name), dry_run=True)
    assert not again.added + again.changed + again.withdrawn
    import_afresh(desk, thesaurus, name)
    assert contents() == edited


def test_the_survivor_of_a_merge_has_four_children_in_the_export(desk):
    thesaurus = desk.load().thesaurus
    with editing(desk.concept("tort")) as draft:
        draft.merge(desk.number("contract"))
    import_afresh(desk, thesaurus, "out.ttl")
    assert desk.linked("contract", "narrower") == ["lease", "negligence", "nuisance", "sale"]
    assert ("en", "tort") in desk.term("contract").synonyms
    assert desk.term("https://example.org/tests/tort").successor == desk.number("contract")


def test_a_spreadsheet_becomes_skos(desk):
    thesaurus = desk.load("Term (en),Term (pt),BT\nsale,venda,contract", "t.csv").thesaurus
    before = contents()
    import_afresh(desk, thesaurus, "out.ttl")
    assert contents() == before


def test_candidates_and_formulas_stay_out(desk, library):
    thesaurus = desk.load(desk.law + AWKWARD).thesaurus
    library.add({"descriptors": ["sale", "Project Falcon"]}, public=False)
    assert b"Falcon" not in export(thesaurus, "t.ttl") + export(thesaurus, "t.csv")
    cells = [
        cell for row in csv.reader(StringIO(export(thesaurus, "t.csv").decode())) for cell in row
    ]
    assert "'=1+1 | a \\| b" in cells


def test_only_a_second_real_thesaurus_needs_naming(desk):
    desk.load(':s a skos:Concept ; skos:prefLabel "sample" .', is_sample=True)
    desk.load()
    call_command("thesaurus", "export", desk.folder / "out.ttl")
    assert "negligence" in (desk.folder / "out.ttl").read_text()
    desk.load(':t a skos:Concept ; skos:prefLabel "levy" .', name="Tax")
    with pytest.raises(CommandError, match="There are: Law; Tax"):
        call_command("thesaurus", "export", desk.folder / "out.ttl")


def test_a_thesaurus_is_named_in_any_case(desk):
    law = desk.load().thesaurus
    assert thesaurus_named("LAW") == law
    assert desk.load("Term\nlevy", "more.csv", name="law").thesaurus == law


def test_nothing_to_export_is_a_failure(library):
    library.add({"descriptors": ["only a candidate"]})
    with pytest.raises(UserError, match="no accepted term"):
        export(thesaurus_named(None), "out.ttl")
