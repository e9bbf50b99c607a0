import pytest
from django.contrib.auth.models import Group

from legalsearch.thesaurus.atlas import Atlas
from legalsearch.thesaurus.importing import import_file
from legalsearch.thesaurus.models import Concept

PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix : <https://example.org/tests/> .
"""

LAW = """
:scheme a skos:ConceptScheme ; skos:prefLabel "Law"@en ; skos:hasTopConcept :civil, :labour .
:civil a skos:Concept ; skos:prefLabel "civil law"@en, "direito civil"@pt ; skos:inScheme :scheme .
:labour a skos:Concept ; skos:prefLabel "labour law"@en ; skos:inScheme :scheme .
:contract a skos:Concept ; skos:prefLabel "contract"@en, "contrato"@pt ; skos:notation "C1" ;
    skos:altLabel "agreement"@en ; skos:broader :civil ; skos:inScheme :scheme ;
    skos:scopeNote "A binding promise."@en ; dct:source [ dct:title "A textbook" ] .
:sale a skos:Concept ; skos:prefLabel "sale"@en ; skos:broader :contract .
:lease a skos:Concept ; skos:prefLabel "lease"@en ; skos:broader :contract .
:tort a skos:Concept ; skos:prefLabel "tort"@en ; skos:broader :civil ; skos:related :dismissal .
:negligence a skos:Concept ; skos:prefLabel "negligence"@en ; skos:broader :tort .
:nuisance a skos:Concept ; skos:prefLabel "nuisance"@en ; skos:broader :tort .
:dismissal a skos:Concept ; skos:prefLabel "dismissal"@en ; skos:broader :labour .
"""


class Desk:
    """Imports files, and names concepts by label."""

    law = LAW

    def __init__(self, folder):
        self.folder = folder

    def file(self, content, name="thesaurus.ttl"):
        if isinstance(content, str):
            content = ((PREFIXES if name.endswith(".ttl") else "") + content).encode()
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def load(self, content=LAW, file="thesaurus.ttl", **options):
        return import_file(self.file(content, file), **options)

    def term(self, label):
        atlas = Atlas()
        (number,) = atlas.find(label)
        return atlas.terms[number]

    def number(self, label):
        return self.term(label).number

    def concept(self, label):
        return Concept.objects.get(pk=self.number(label))

    def linked(self, label, direction):
        terms = Atlas().terms
        return sorted(terms[n].label("en") for n in getattr(self.term(label), direction))


@pytest.fixture
def desk(db, tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def library(library, monkeypatch):
    """Here only descriptors matter, so a document need not be given a text."""
    add = library.add

    def add_with_text(*documents, **options):
        return add(*({"text": "A case.", **one} for one in documents), **options)

    monkeypatch.setattr(library, "add", add_with_text)
    return library


@pytest.fixture
def librarian(client, django_user_model):
    """A signed-in client of a librarian who is no superuser."""
    client.user = django_user_model.objects.create_user("librarian")
    client.user.groups.add(Group.objects.get(name="Librarian"))
    client.force_login(client.user)
    return client
