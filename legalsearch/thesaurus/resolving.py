"""Turns the descriptors of loaded documents into concepts, making candidates of unknown ones."""

import re
from collections.abc import Iterable

from legalsearch.documents.models import Collection
from legalsearch.index import revisions
from legalsearch.thesaurus import store
from legalsearch.thesaurus.facts import CANDIDATE, Fact, Facts, differences, is_uri, tidy
from legalsearch.thesaurus.lookup import FITTING_SHARE, LARGE_VOCABULARY, Lookup, comparable
from legalsearch.thesaurus.models import Concept, Thesaurus

_WORD = re.compile(r"[^\W_]+")
# Codes, Roman numerals and abbreviations without a vowel stay in capitals.
_CAPITALS = re.compile(r".*\d.*|[IVX]{2,}|[B-DF-HJ-NP-TV-XZ]+")


class Resolver:
    """For one load into one collection. Call `resolve` inside `revisions.write()`."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._stamp: int | None = None
        self._lookups: dict[int, Lookup] = {}
        self._known: dict[tuple[str, str], int] = {}

    def resolve(self, values: Iterable[str], language: str) -> dict[str, int]:
        """The concept number of every value that is not blank."""
        texts = [text for text in values if text.strip()]
        if self._stamp != revisions.latest()[1]:
            self._lookups, self._known = {}, {}
            self._collection.refresh_from_db(fields=["thesaurus"])
        if any((text, language) not in self._known for text in texts):
            self._learn(texts, language)
        self._stamp = revisions.latest()[1]
        return {text: self._known[text, language] for text in texts}

    def _learn(self, texts: list[str], language: str) -> None:
        usable = Thesaurus.objects.filter(is_sample=self._collection.is_sample, is_local=False)
        thesauri = list(usable.order_by("pk"))
        first, fits = self._first_choice(thesauri, texts, language)
        home = self._collection.thesaurus
        if home is None or (home.is_local and fits and not self._is_large(home)):
            home = self._collection.thesaurus = first if first and fits else self._local_terms()
            self._collection.save(update_fields=["thesaurus"])
        unknown = []
        for text in dict.fromkeys(texts):
            if (text, language) in self._known:
                continue
            key = self._lookup(first).find_known(text, language, fits) if first else None
            if not key and is_uri(text.strip()):
                key = next(filter(None, (self._lookup(t).find_known(text) for t in thesauri)), None)
            if key := key or self._lookup(home).find(text, language):
                self._known[text, language] = int(key)
            else:
                unknown.append(text)
        if unknown:
            self._add_candidates(home, unknown, language)

    def _first_choice(
        self, thesauri: list[Thesaurus], texts: list[str], language: str
    ) -> tuple[Thesaurus | None, bool]:
        """The thesaurus to try first, if any, and whether it fits these descriptors."""
        own = self._collection.thesaurus
        if own and not own.is_local:
            found = sum(bool(self._lookup(own).find(text, language)) for text in texts)
            if found >= FITTING_SHARE * len(texts):
                return own, True
        shares = {other: self._lookup(other).share_known(texts, language) for other in thesauri}
        best = max(shares, key=shares.__getitem__, default=None)
        if own and own.is_local and self._is_large(own):
            found = sum(bool(self._lookup(own).find(text, language)) for text in texts)
            if best is None or found >= shares[best] * len(texts):
                return None, False
        if best and shares[best] >= FITTING_SHARE:
            return best, True
        if own and not own.is_local:
            return own, True
        return best if len(set(texts)) < LARGE_VOCABULARY else None, False

    def _is_large(self, thesaurus: Thesaurus) -> bool:
        return len(self._lookup(thesaurus).concepts) >= LARGE_VOCABULARY

    def _local_terms(self) -> Thesaurus:
        if self._collection.is_sample:
            sample = Thesaurus.objects.filter(is_sample=True).first()
            return sample or Thesaurus.objects.create(name=free_name("Sample"), is_sample=True)
        return local_terms()

    def _lookup(self, thesaurus: Thesaurus) -> Lookup:
        if thesaurus.pk not in self._lookups:
            self._lookups[thesaurus.pk] = Lookup(store.read(thesaurus.concepts.all()))
        return self._lookups[thesaurus.pk]

    def _add_candidates(self, home: Thesaurus, texts: list[str], language: str) -> None:
        spellings: dict[str, list[str]] = {}
        for text in sorted(texts):
            key = text.strip() if is_uri(text.strip()) else comparable(text)
            spellings.setdefault(key, []).append(text)
        added: Facts = {}
        with revisions.write() as touched:
            rows = Concept.objects.bulk_create(Concept(thesaurus=home) for _ in spellings)
            for row, variants in zip(rows, spellings.values(), strict=True):
                # Of several spellings, the one that kept its case and its accents.
                written = min(variants, key=lambda text: (text.isupper(), text.isascii()))
                added[str(row.pk)] = {CANDIDATE, _name(written, language)}
                self._known.update({(text, language): row.pk for text in variants})
            store.write(differences({}, added), added)
            touched.thesaurus = True
        self._lookup(home).add(added)


def local_terms() -> Thesaurus:
    local = Thesaurus.objects.filter(is_local=True).first()
    return local or Thesaurus.objects.create(name=free_name("Local terms"), is_local=True)


def free_name(wanted: str) -> str:
    taken = set(Thesaurus.objects.values_list("name", flat=True))
    names = [wanted[:190], *(f"{wanted[:190]} ({n})" for n in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def _name(written: str, language: str) -> Fact:
    text = tidy(written)
    return ("uri", "", text) if is_uri(text) else ("preferred", language, sentence_case(text))


def sentence_case(label: str) -> str:
    """“ACÇÃO DE DESPEJO” as “Acção de despejo”. Mixed case, and “VAT”, are left as written."""
    if not label.isupper() or len(label) <= 3:
        return label
    lowered = _WORD.sub(lambda m: m[0] if _CAPITALS.fullmatch(m[0]) else m[0].lower(), label)
    return lowered[0].upper() + lowered[1:]
