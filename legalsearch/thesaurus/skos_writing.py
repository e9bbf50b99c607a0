"""Writes SKOS: the triples that were imported, modelled or not, amended by the local edits."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyoxigraph as rdf

from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import releases
from legalsearch.thesaurus.models import Thesaurus
from legalsearch.thesaurus.skos import (
    DCT,
    EUVOC,
    LABEL_PROPERTIES,
    OWL,
    SKOS,
    TYPE,
    XL,
    Graph,
    node_key,
    triples,
)

_PREFIXES = {"skos": SKOS, "skosxl": XL, "dct": DCT, "owl": OWL, "euvoc": EUVOC}
_LITERAL_PROPERTIES = {**LABEL_PROPERTIES, "note": "scopeNote", "notation": "notation"}
# For each link: the properties that state it, and those that state it from the other end.
_LINK_PROPERTIES = {
    "broader": ([SKOS + "broader"], [SKOS + "narrower"]),
    "related": ([SKOS + "related"], []),
    "scheme": ([SKOS + "inScheme", SKOS + "topConceptOf"], [SKOS + "hasTopConcept"]),
    "successor": ([DCT + "isReplacedBy"], [DCT + "replaces"]),
}

Statements = dict[Any, dict[tuple[str, Any], None]]  # by subject: properties and values, in order


def write(thesaurus: Thesaurus, concepts: f.Facts, media_type: str) -> bytes:
    statements = _imported(thesaurus)
    if not statements:
        _put_in_a_scheme(statements, thesaurus.name, concepts)
    released = releases.released_facts(thesaurus, only_rdf=True)
    released = f.rekey(released, {uri: uri for uri in released if uri in concepts})
    for uri, change in f.differences(released, concepts).items():
        concept = rdf.NamedNode(uri)
        if uri not in released:
            statements[concept][TYPE, rdf.NamedNode(SKOS + "Concept")] = None
        for fact in change.removed:
            _retract(statements, concept, fact)
        if f.values(change.added, "broader"):
            _leave_the_top(statements, concept)
        # Retracting a label takes it out under every property, so restate it where it remains.
        dropped = {fact[1:] for fact in change.removed if fact[0] in f.LABELS}
        remaining = {fact for fact in concepts[uri] if fact[0] in f.LABELS and fact[1:] in dropped}
        for fact in sorted(change.added | remaining):
            _state(statements, concept, fact)
    syntax = rdf.RdfFormat.from_media_type(media_type)
    return rdf.serialize(_flatten(statements), format=syntax, prefixes=_PREFIXES) or b""


def _imported(thesaurus: Thesaurus) -> Statements:
    """What the newest file that describes a subject says of it."""
    statements: Statements = defaultdict(dict)
    for source in releases.rdf_sources(thesaurus):
        quads = list(triples(source))
        uris = Graph(source.name, iter(quads)).uris
        names = {node: rdf.NamedNode(uri) for node, uri in uris.items() if node != uri}
        described = set(statements)
        for quad in quads:
            subject, target = quad.subject, quad.object
            if names:
                subject = names.get(node_key(subject), subject)
                target = names.get(node_key(target), target)
            if subject not in described:
                statements[subject][quad.predicate.value, target] = None
    return statements


def _flatten(statements: Statements) -> Iterator[rdf.Triple]:
    for subject, pairs in statements.items():
        yield from (rdf.Triple(subject, rdf.NamedNode(name), target) for name, target in pairs)


def _put_in_a_scheme(statements: Statements, name: str, concepts: f.Facts) -> None:
    scheme = rdf.NamedNode(uuid.uuid5(uuid.NAMESPACE_URL, name).urn)
    statements[scheme][TYPE, rdf.NamedNode(SKOS + "ConceptScheme")] = None
    statements[scheme][SKOS + "prefLabel", rdf.Literal(name)] = None
    for uri, facts in concepts.items():
        statements[rdf.NamedNode(uri)][SKOS + "inScheme", scheme] = None
        if not f.values(facts, "broader"):
            statements[scheme][SKOS + "hasTopConcept", rdf.NamedNode(uri)] = None


def _leave_the_top(statements: Statements, concept: rdf.NamedNode) -> None:
    for name, scheme in list(statements[concept]):
        if name in _LINK_PROPERTIES["scheme"][0]:
            statements[concept].pop((SKOS + "topConceptOf", scheme), None)
            statements[concept][SKOS + "inScheme", scheme] = None
            statements[scheme].pop((SKOS + "hasTopConcept", concept), None)


def _state(statements: Statements, concept: rdf.NamedNode, fact: f.Fact) -> None:
    kind, language, text = fact
    own = statements[concept]
    if kind in _LITERAL_PROPERTIES:
        own[SKOS + _LITERAL_PROPERTIES[kind], rdf.Literal(text, language=language or None)] = None
    elif kind in _LINK_PROPERTIES:
        own[_LINK_PROPERTIES[kind][0][0], rdf.NamedNode(text)] = None
        if kind == "broader":
            statements[rdf.NamedNode(text)][SKOS + "narrower", concept] = None
    elif fact == f.DEPRECATED:
        own.pop((OWL + "deprecated", rdf.Literal(False)), None)
        own[OWL + "deprecated", rdf.Literal(True)] = None


def _retract(statements: Statements, concept: rdf.NamedNode, fact: f.Fact) -> None:
    kind, _, text = fact
    own = statements[concept]
    if kind in _LINK_PROPERTIES:
        other, (forward, backward) = rdf.NamedNode(text), _LINK_PROPERTIES[kind]
        for name in forward:
            own.pop((name, other), None)
        for name in backward:
            statements[other].pop((name, concept), None)
        return
    for name, target in list(own):
        if kind in f.LABELS and name.removeprefix(XL) in LABEL_PROPERTIES.values():
            forms = [form for key, form in statements[target] if key == XL + "literalForm"]
            if any(_says(form, fact) for form in forms):
                del own[name, target], statements[target]
        elif _expresses(name, target, fact):
            del own[name, target]


def _expresses(name: str, target: Any, fact: f.Fact) -> bool:
    kind, language, _ = fact
    if kind in f.LABELS:
        return name.removeprefix(SKOS) in LABEL_PROPERTIES.values() and _says(target, fact)
    if kind == "note":
        return name == SKOS + "scopeNote" and (getattr(target, "language", "") or "") == language
    if kind == "notation":
        return name == SKOS + "notation" and _says(target, fact)
    deprecations = (OWL + "deprecated", EUVOC + "status", DCT + "isReplacedBy")
    return fact == f.DEPRECATED and name in deprecations


def _says(target: Any, fact: f.Fact) -> bool:
    is_text = isinstance(target, rdf.Literal)
    return is_text and (target.language or "", f.tidy(target.value)) == fact[1:]
