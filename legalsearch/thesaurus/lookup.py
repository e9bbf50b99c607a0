"""Which concept of one thesaurus a descriptor in a file stands for."""

from collections import defaultdict
from collections.abc import Iterable

from legalsearch.text.folding import label_key
from legalsearch.thesaurus.facts import CANDIDATE, DEPRECATED, LABELS, Facts, survivor
from legalsearch.thesaurus.languages import is_spoken, primary

# A thesaurus fits a collection when it knows this share of its descriptors. An unrelated one
# knows a few by chance, and its notations must then not be believed.
FITTING_SHARE = 0.4
# So many descriptors that fit no thesaurus are a vocabulary of their own. It is kept in one piece,
# although a thesaurus may share some of its labels.
LARGE_VOCABULARY = 100


def comparable(text: str) -> str:
    return label_key(text) or text.strip()


class Lookup:
    def __init__(self, concepts: Facts) -> None:
        self.concepts: Facts = {}
        self.by_uri: dict[str, str] = {}
        self._by_notation: dict[str, str] = {}
        self._labels: dict[str, list[tuple[str, str, str, str]]] = defaultdict(list)
        self._unindexed: list[str] = []
        self.add(concepts)

    def add(self, concepts: Facts) -> None:
        self.concepts.update(concepts)
        self._unindexed += concepts
        for key, facts in concepts.items():
            plain = {name: text for name, _, text in facts if name in ("uri", "notation")}
            if uri := plain.get("uri", ""):
                self.by_uri[uri] = key
            notation = plain.get("notation", "").casefold()
            # EuroVoc numbers its domains 04, 08, 10..., like the concepts /10 and /12.
            if notation and (uri.endswith(f"/{notation}") or notation not in self._by_notation):
                self._by_notation[notation] = key

    def find(self, text: str, language: str = "", notations: bool = True) -> str | None:
        """By URI, notation, preferred label or synonym, in that order."""
        text = text.strip()
        key = self.by_uri.get(text) or (notations and self._by_notation.get(text.casefold()))
        key = key or self.by_label(text, language)
        return survivor(self.concepts, key) if key else None

    def by_label(self, text: str, language: str = "") -> str | None:
        def rank(entry: tuple[str, str, str, str]) -> tuple[bool, ...]:
            key, kind, tag, label = entry
            own = primary(tag) in (language, "")
            return (
                CANDIDATE in self.concepts[key],
                not (own or is_spoken(tag)),
                DEPRECATED in self.concepts[key],
                kind != "preferred",
                not own,
                label != text,
                label.casefold() != text.casefold(),
            )

        self._index_labels()
        entries = self._labels.get(comparable(text))
        return min(entries, key=rank)[0] if entries else None

    def find_known(self, text: str, language: str = "", notations: bool = True) -> str | None:
        """Candidates aside."""
        key = self.find(text, language, notations)
        return key if key and CANDIDATE not in self.concepts[key] else None

    def share_known(self, texts: Iterable[str], language: str = "") -> float:
        answers = [bool(self.find_known(text, language)) for text in texts]
        return sum(answers) / max(len(answers), 1)

    def _index_labels(self) -> None:
        """Put off until a label is asked for: many collections give only notations or URIs."""
        for key in self._unindexed:
            for kind, language, text in self.concepts[key]:
                if kind in LABELS:
                    self._labels[comparable(text)].append((key, kind, language, text))
        self._unindexed = []
