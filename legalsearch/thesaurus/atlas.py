"""Every concept in memory, as one turn sees them. It is read anew after each thesaurus edit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from legalsearch.text.folding import label_key
from legalsearch.thesaurus.models import Concept, Label

Status = Concept.Status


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
        labels = Label.objects.order_by("pk").values_list("concept", "kind", "language", "text")
        for number, kind, language, text in labels:
            if term := self.get(number):
                if kind == "preferred" and term.number == number:
                    term.preferred.setdefault(language, text)
                else:
                    term.synonyms.append((language, text))
        for child, parent in self._pairs(Concept.broader.through):
            child.broader.append(parent.number)
            parent.narrower.append(child.number)
        for term, other in self._pairs(Concept.related.through):
            term.related.append(other.number)

    def get(self, number: int) -> Term | None:
        return self.terms.get(self.survivor.get(number, 0))

    def find(self, text: str) -> list[int]:
        """The concepts that a label, a notation, a URI or `@` and a number stands for."""
        text = text.strip()
        if text.startswith("@") and text[1:].isdecimal() and len(text) < 20:
            return [term.number] if (term := self.get(int(text[1:]))) else []
        return self.by_label.get(label_key(text)) or self._by_identifier.get(text, [])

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
    def _by_identifier(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for term in self._all.values():
            for identifier in {term.uri, term.notation} - {""}:
                found[identifier].append(self.survivor[term.number])
        return dict(found)

    def _follow(self, number: int) -> int:
        seen = set()
        while (term := self._all[number]).status == Status.MERGED and number not in seen:
            seen.add(number)
            number = term.successor if term.successor in self._all else number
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


def in_language(texts: Mapping[str, str], language: str) -> str:
    """The text in this language, else in English, else any."""
    return texts.get(language) or texts.get("en") or next(iter(texts.values()), "")
