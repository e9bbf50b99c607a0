"""Every concept in memory, as one turn sees them. It is read anew after each thesaurus edit."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from legalsearch.text.folding import label_key
from legalsearch.thesaurus.facts import tidy
from legalsearch.thesaurus.languages import in_language, is_spoken, primary
from legalsearch.thesaurus.models import ColumnRule, Concept, Label

Status = Concept.Status
_MOST_PARAMETERS = 10_000


@dataclass(slots=True)
class Term:
    number: int
    thesaurus: int
    uri: str
    notation: str
    status: str
    successor: int | None
    schemes: list[str]
    scope_notes: dict[str, str]
    preferred: dict[str, str] = field(default_factory=dict)  # by language
    synonyms: list[tuple[str, str]] = field(default_factory=list)  # language and text
    broader: list[int] = field(default_factory=list)
    narrower: list[int] = field(default_factory=list)
    related: list[int] = field(default_factory=list)

    def label(self, language: str) -> str:
        return in_language(self.preferred, language) or self.notation or self.uri

    def labels(self) -> list[tuple[str, str]]:
        return [*self.preferred.items(), *self.synonyms]


class Atlas:
    """`terms` holds no merged concept: `survivor` says where each one leads."""

    def __init__(self) -> None:
        columns = ("uri", "notation", "status", "successor", "schemes", "scope_notes")
        rows = Concept.objects.order_by("pk").values_list("pk", "thesaurus", *columns)
        self._all = {row[0]: Term(*row) for row in rows}
        self.survivor = {number: self._follow(number) for number in self._all}
        self.terms = {n: term for n, term in self._all.items() if self.survivor[n] == n}
        self._read_labels()
        self._in_other_languages = lru_cache(maxsize=1024)(self._ask_database)
        for child, parent in self._pairs(Concept.broader.through):
            child.broader.append(parent.number)
            parent.narrower.append(child.number)
        for term, other in self._pairs(Concept.related.through):
            term.related.append(other.number)
        self._rules = list(ColumnRule.objects.order_by("pk"))

    def get(self, number: int) -> Term | None:
        return self.terms.get(self.survivor.get(number, 0))

    def find(self, text: str) -> list[int]:
        """The concepts that a label, a notation, a URI or `@` and a number stands for."""
        text = text.strip()
        if text.startswith("@") and text[1:].isdecimal() and len(text) < 20:
            return [term.number] if (term := self.get(int(text[1:]))) else []
        known = self.by_label.get(label_key(text)) or self._by_identifier.get(text)
        return known or self._in_other_languages(text)

    def ancestors(self, number: int) -> list[int]:
        """The concept and everything above it, each once."""
        return self._reach([number], "broader")

    def descendants(self, numbers: Iterable[int]) -> list[int]:
        """The concepts and everything below them, each once."""
        return self._reach(numbers, "narrower")

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        """Concepts by the `label_key` of any of their labels."""
        found = defaultdict(list)
        for term in self.terms.values():
            for key in {label_key(text) for _, text in term.labels()} - {""}:
                found[key].append(term.number)
        return dict(found)

    @cached_property
    def column_rules(self) -> list[tuple[dict[str, str], frozenset[int]]]:
        """Each extra column's names by language, and its concepts. The first rule to fit wins."""
        columns, taken = [], set[int]()
        for rule in self._rules:
            if concepts := frozenset(self.descendants(self._named_by(rule))) - taken:
                columns.append(({"en": rule.name, "pt": rule.name_pt or rule.name}, concepts))
                taken |= concepts
        return columns

    def _named_by(self, rule: ColumnRule) -> Iterable[int]:
        uris = set(rule.uris.split())
        labels = {line.strip() for line in rule.labels.splitlines()}
        for term in self.terms.values():
            flat = not term.schemes and term.uri.startswith(rule.namespace)
            if not uris.isdisjoint([term.uri, *term.schemes]) or (
                flat and not labels.isdisjoint(term.preferred.values())
            ):
                yield term.number

    def _read_labels(self) -> None:
        """Other languages than the interface's are read only for concepts that have no other."""
        tags = list(Label.objects.values_list("language", flat=True).distinct())
        spoken = [tag for tag in tags if is_spoken(tag)]
        self._has_other_languages = len(spoken) < len(tags)
        labels = Label.objects.values_list("pk", "concept", "kind", "language", "text")
        self._add_labels(labels.filter(language__in=spoken))
        nameless = {number for number, term in self.terms.items() if not term.preferred}
        if nameless:
            others = labels.exclude(language__in=spoken)
            if len(nameless) < _MOST_PARAMETERS:
                others = others.filter(concept__in=nameless)
            self._add_labels(row for row in others if self.survivor.get(row[1]) in nameless)

    def _ask_database(self, text: str) -> list[int]:
        if not self._has_other_languages:
            return []
        text = tidy(text)
        labels = Label.objects.filter(text__in={text, text.lower(), text.capitalize()})
        terms = map(self.get, labels.values_list("concept", flat=True))
        return sorted({term.number for term in terms if term})

    def _add_labels(self, rows: Iterable[tuple[int, int, str, str, str]]) -> None:
        for _, number, kind, tag, text in sorted(rows):
            if term := self.get(number):
                language = primary(tag)
                if kind == "preferred" and term.number == number and language not in term.preferred:
                    term.preferred[language] = text
                else:
                    term.synonyms.append((language, text))

    @cached_property
    def _by_identifier(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for term in self._all.values():
            for identifier in {term.uri, term.notation} - {""}:
                found[identifier].append(self.survivor[term.number])
        for identifier, numbers in found.items():
            # EuroVoc numbers its domains 04, 08, 10..., like the concepts /10 and /12.
            if len(numbers) > 1:
                own = [n for n in numbers if self.terms[n].uri.endswith(f"/{identifier}")]
                numbers[:] = dict.fromkeys(own or numbers)
        return dict(found)

    def _follow(self, number: int) -> int:
        seen = set()
        while (term := self._all[number]).status == Status.MERGED and number not in seen:
            seen.add(number)
            if term.successor is not None and term.successor in self._all:
                number = term.successor
        return number

    def _pairs(self, through: type) -> list[tuple[Term, Term]]:
        rows = through.objects.values_list("from_concept", "to_concept")  # type: ignore[attr-defined]
        pairs = {(self.survivor.get(one), self.survivor.get(other)) for one, other in rows}
        known = sorted((one, other) for one, other in pairs if one and other and one != other)
        return [(self.terms[one], self.terms[other]) for one, other in known]

    def _reach(self, numbers: Iterable[int], direction: str) -> list[int]:
        found = list(dict.fromkeys(numbers))
        seen = set(found)
        for number in found:
            for other in getattr(self.terms[number], direction):
                if other not in seen:
                    seen.add(other)
                    found.append(other)
        return found
