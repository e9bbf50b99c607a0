"""Reads SKOS and SKOS-XL into facts."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyoxigraph as rdf
from django.utils.translation import gettext as _
from lxml import etree

from legalsearch.documents.limits import MEGABYTE
from legalsearch.documents.readers.markup import parse_xml
from legalsearch.errors import UserError
from legalsearch.thesaurus import files
from legalsearch.thesaurus.facts import DEPRECATED, Fact, Facts, Vocabulary, tidy
from legalsearch.thesaurus.languages import in_language

SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
DCT = "http://purl.org/dc/terms/"
OWL = "http://www.w3.org/2002/07/owl#"
EUVOC = "http://publications.europa.eu/ontology/euvoc#"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
LABEL_PROPERTIES = {"preferred": "prefLabel", "alternative": "altLabel", "hidden": "hiddenLabel"}

MOST_TRIPLES = 2_000_000
# Turtle's prefixes can blow a small file up just as XML entities can.
MOST_CHARACTERS = 500 * MEGABYTE
# The parser builds statements about statements recursively.
MOST_NESTED = 500
_RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_TITLES = (SKOS + "prefLabel", DCT + "title", "http://purl.org/dc/elements/1.1/title", _RDFS_LABEL)
_NOT_CONCEPTS = {SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_NOT_CONCEPTS.add(OWL + "Ontology")
_RELATIONS = [
    SKOS + name for name in ("broader", "narrower", "related", "inScheme", "topConceptOf")
]
_KEPT = (
    SKOS,
    XL,
    TYPE,
    *_TITLES,
    OWL + "deprecated",
    DCT + "isReplacedBy",
    DCT + "replaces",
    EUVOC + "domain",
    EUVOC + "status",
)


def triples(source: files.Source) -> Iterator[rdf.Quad]:
    syntax = rdf.RdfFormat.from_media_type(files.RDF_TYPES[source.suffix])
    with files.naming(source.name):
        content = _checked_utf8(source)
    try:
        yield from rdf.parse(
            content, syntax, base_iri="https://thesaurus.invalid/", rename_blank_nodes=True
        )
    except (SyntaxError, MemoryError) as error:
        reason = _("%(file)s cannot be read as SKOS: %(error)s")
        raise UserError(reason % {"file": source.name, "error": str(error)[:300]}) from error


def _checked_utf8(source: files.Source) -> bytes:
    """The RDF parser reads only UTF-8, has no limits, and takes XML that breaks off for whole."""
    if files.RDF_TYPES[source.suffix] == files.RDF_XML:
        return etree.tostring(parse_xml(source.content), encoding="utf-8")
    try:
        text = source.content.decode("utf-8-sig")
    except UnicodeError:
        raise UserError(_("it is not text in a known encoding: save it as UTF-8")) from None
    if text.count("<<(") > MOST_NESTED:
        raise UserError(_("it holds more than the limit of %d nested statements") % MOST_NESTED)
    return text.encode()


class Graph:
    """The statements that we model, by property and subject. Literals are (language, text)."""

    def __init__(self, name: str, quads: Iterator[rdf.Quad]) -> None:
        self._links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self._texts: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
        size = 0
        for count, quad in enumerate(quads):
            target: Any = quad.object
            if isinstance(target, rdf.Triple):
                continue
            subject, predicate, text = node_key(quad.subject), quad.predicate.value, target.value
            size += len(subject) + len(predicate) + len(text)
            if count >= MOST_TRIPLES or size > MOST_CHARACTERS:
                reason = _("%(file)s is refused: it holds over %(count)d triples or %(size)d MB.")
                limits = {"count": MOST_TRIPLES, "size": MOST_CHARACTERS // MEGABYTE}
                raise UserError(reason % {"file": name, **limits})
            if not predicate.startswith(_KEPT):
                continue
            if isinstance(target, rdf.Literal):
                literal = ((target.language or "")[:35], text)
                self._texts[predicate].setdefault(subject, []).append(literal)
            else:
                self._links[predicate].setdefault(subject, []).append(node_key(target))
        nodes = self._concept_nodes()
        files.check_count(name, len(nodes))
        self.uris = {node: self._uri(node) for node in nodes}

    def vocabulary(self) -> Vocabulary:
        concepts: Facts = {}
        for node, uri in self.uris.items():
            concepts.setdefault(uri, set()).update(self._own_facts(node))
        for name, forward, backward in [
            ("broader", SKOS + "broader", SKOS + "narrower"),
            ("related", SKOS + "related", SKOS + "related"),
            ("scheme", SKOS + "inScheme", ""),
            ("scheme", SKOS + "topConceptOf", SKOS + "hasTopConcept"),
        ]:
            inverse = ((one, other) for other, one in self._pairs(backward))
            for one, other in [*self._pairs(forward), *inverse]:
                if one in concepts and not other.startswith("_:"):
                    concepts[one].add((name, "", other))
        successors = {old: new for new, old in self._pairs(DCT + "replaces")}
        for old, new in (successors | dict(self._pairs(DCT + "isReplacedBy"))).items():
            if DEPRECATED in concepts.get(old, ()) and new != old:
                concepts[old].add(("successor", "", new))
        schemes = self._schemes()
        return Vocabulary(concepts, self._title(schemes), schemes)

    def labels(self, node: str, kind: str) -> list[tuple[str, str]]:
        name = LABEL_PROPERTIES[kind]
        found = list(self._texts[SKOS + name].get(node, ()))
        for label in self._links[XL + name].get(node, ()):
            found += self.literal_forms(label)
        return [(language, label) for language, text in found if (label := tidy(text))]

    def literal_forms(self, label: str) -> list[tuple[str, str]]:
        return self._texts[XL + "literalForm"].get(label, [])

    def _concept_nodes(self) -> list[str]:
        types = self._links[TYPE]
        typed = [node for node, kinds in types.items() if SKOS + "Concept" in kinds]
        # Files often leave the type to be inferred, or use a subclass of their own.
        linked = {node for name in _RELATIONS for node in self._links[name]}
        for name in (*_RELATIONS[:3], SKOS + "hasTopConcept"):
            linked.update(node for nodes in self._links[name].values() for node in nodes)
        inferred = [
            node
            for node in [*self._texts[SKOS + "prefLabel"], *self._links[XL + "prefLabel"]]
            if (node in linked or node not in types)
            and _NOT_CONCEPTS.isdisjoint(types.get(node, ()))
        ]
        return list(dict.fromkeys(typed + inferred))

    def _uri(self, node: str) -> str:
        if not node.startswith("_:"):
            return node
        return uuid.uuid5(uuid.NAMESPACE_URL, repr(sorted(self.labels(node, "preferred")))).urn

    def _own_facts(self, node: str) -> Iterator[Fact]:
        yield "uri", "", self.uris[node]
        named: dict[str, str] = {}
        for language, text in sorted(self.labels(node, "preferred")) or self._names(node).items():
            first = named.setdefault(language, text) == text
            yield "preferred" if first else "alternative", language, text
        for kind in ("alternative", "hidden"):
            yield from ((kind, language, text) for language, text in self.labels(node, kind))
        notes = defaultdict(list)
        for language, text in sorted(set(self._texts[SKOS + "scopeNote"].get(node, ()))):
            notes[language].append(tidy(text))
        yield from (("note", language, " ".join(texts)) for language, texts in notes.items())
        if notation := self._notation(node):
            yield "notation", "", notation
        flags = [text.lower() for _, text in self._texts[OWL + "deprecated"].get(node, ())]
        statuses = self._links[EUVOC + "status"].get(node, ())
        if (
            {"true", "1"}.intersection(flags)
            or any(status.endswith("/DEPRECATED") for status in statuses)
            or node in self._links[DCT + "isReplacedBy"]
        ):
            yield DEPRECATED

    def _notation(self, node: str) -> str:
        """EuroVoc's own file gives none: there the number that ends the URI serves."""
        given = sorted(tidy(text) for _, text in self._texts[SKOS + "notation"].get(node, ()))
        ending = node.rpartition("/")[2]
        return given[0] if given else ending if ending.isdecimal() else ""

    def _pairs(self, predicate: str) -> Iterator[tuple[str, str]]:
        for node, others in self._links[predicate].items():
            for other in others:
                yield self.uris.get(node, node), self.uris.get(other, other)

    def _names(self, node: str) -> dict[str, str]:
        found = self.labels(node, "preferred")
        for name in _TITLES:
            found = found or self._texts[name].get(node, [])
        return {language: tidy(text) for language, text in found}

    def _schemes(self) -> dict[str, dict]:
        domains = dict(self._pairs(EUVOC + "domain"))
        return {
            node: {"names": self._names(node), "domain": domains.get(node, "")}
            for node, kinds in self._links[TYPE].items()
            if SKOS + "ConceptScheme" in kinds and not node.startswith("_:")
        }

    def _title(self, schemes: dict[str, dict]) -> str:
        """The name of the scheme that holds most."""
        sizes = dict.fromkeys(schemes, 0)
        for _concept, scheme in self._pairs(SKOS + "inScheme"):
            if scheme in sizes:
                sizes[scheme] += 1
        largest = max(sizes, key=sizes.__getitem__, default=None)
        return in_language(schemes[largest]["names"], "en") if largest else ""


def node_key(node: Any) -> str:
    return node.value if isinstance(node, rdf.NamedNode) else str(node)


def read(source: files.Source) -> Vocabulary:
    return Graph(source.name, triples(source)).vocabulary()
