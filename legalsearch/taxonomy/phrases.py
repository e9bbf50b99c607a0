"""The key phrases of documents or passages, read from the index's token arrays."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from clustering import phrases as kernel
from clustering.rows import Integers, SparseRows
from legalsearch.index.arrays import FIELD_NUMBER, TERM_BITS, Arrays, Rows
from legalsearch.index.lexicon import Lexicon, word_of
from legalsearch.text import stopwords


def base(word, language):  # TEMP
    word = word.removesuffix("'s")
    if language == "pt":
        for a, b in (
            ("oes", "ao"),
            ("ais", "al"),
            ("eis", "el"),
            ("ns", "m"),
            ("res", "r"),
            ("s", ""),
        ):
            if word.endswith(a):
                return word[: -len(a)] + b
        return word
    for a, b in (
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("s", ""),
    ):
        if word.endswith(a):
            return word[: -len(a)] + b
    return word


_SPELLINGS_COMPARED = 7
_LONGEST_BODY = 20_000  # words; the rest of a book says little more about its subject


class Name(NamedTuple):
    text: str  # as the documents mostly write it
    words: tuple[str, ...]  # folded, for a `tree.Phrase`


@dataclass(frozen=True)
class Phrases:
    """Words and phrases are numbered as they first occur, so unread documents affect nothing."""

    arrays: Arrays
    rows: Rows  # the document of each span
    counts: SparseRows  # spans × phrases
    places: Integers  # for each entry of `counts`, the token at which it first occurs
    keys: NDArray[np.uint64]  # equal for the same phrase in any count made by this process
    facts: NDArray[np.int32]  # see `clustering.phrases`

    @property
    def is_specific(self) -> NDArray[np.bool_]:
        return self.facts[:, kernel.SPECIFIC] > 0

    @cached_property
    def merit(self) -> NDArray[np.float64]:
        """From 0 to 1, how well each phrase would read as a label."""
        facts = self.facts
        occurrences, single = facts[:, kernel.OCCURRENCES], facts[:, kernel.TOKENS] == 1
        # "Process clause" is a fragment where it is nearly always part of "due process clause".
        inside = np.zeros(len(facts) + 1, np.int32)
        for part in (kernel.PREFIX, kernel.SUFFIX):
            np.maximum.at(inside, facts[:, part], occurrences)
        free = np.clip(2.5 * (1 - inside[:-1] / occurrences), 0.1, 1)
        whole = np.clip(facts[:, kernel.WHOLE] / occurrences / np.where(single, 0.3, 0.2), 0, 1)
        merit = self.is_specific * free * whole * np.where(single, 0.6, 1)
        # A lone capitalised word is mostly a party or a place, not a subject.
        entries = np.flatnonzero((single & (merit > 0))[self.counts.indices])
        letters = self.arrays.files["text"][self._bytes_before(entries)]
        capitals = np.bincount(self.counts.indices[entries], letters < ord("a"), len(facts))
        return np.where(capitals > 0.8 * facts[:, kernel.SPANS], 0.4 * merit, merit)

    def words(self, phrase: int) -> tuple[str, ...]:
        """Folded, as first written."""
        return self._words_at(self._first_places[phrase], phrase)

    def names(self, wanted: list[int]) -> dict[int, Name]:
        chosen = np.zeros(self.counts.width, np.bool_)
        chosen[wanted] = True
        entries = np.flatnonzero(chosen[self.counts.indices])
        holders = self.counts.indices[entries]
        return {phrase: self._name(phrase, entries[holders == phrase]) for phrase in set(wanted)}

    @cached_property
    def _first_places(self) -> Integers:
        places = np.zeros(self.counts.width, np.int64)
        places[self.counts.indices[::-1]] = self.places[::-1]
        return places

    def _name(self, phrase: int, entries: Integers) -> Name:
        entries = entries[:: -(-len(entries) // _SPELLINGS_COMPARED)]
        firsts, begins = self.places[entries], self._bytes_before(entries)
        lasts = firsts + self.facts[phrase, kernel.TOKENS] - 1
        starts = self.arrays.starts
        ends = begins + (starts[lasts] - starts[firsts]) + self.arrays.lengths[lasts]
        texts = [
            " ".join(str(self.arrays.text[begin:end], "utf-8").split())
            for begin, end in zip(begins.tolist(), ends.tolist(), strict=True)
        ]
        votes = Counter(texts)
        # Headings shout, and "Miranda's" names nothing.
        text = max(votes, key=lambda one: (not one.isupper(), one[-2] not in "'’", votes[one]))
        words = self._words_at(firsts[texts.index(text)], phrase)
        return Name(text.lower() if text.isupper() and len(text) > 6 else text, words)

    def _words_at(self, first: int, phrase: int) -> tuple[str, ...]:
        tokens = self.arrays.tokens[first : first + self.facts[phrase, kernel.TOKENS]].tolist()
        return tuple(word_of(self.arrays.lexicon.terms[token & TERM_BITS]) for token in tokens)

    def _bytes_before(self, entries: Integers) -> Integers:
        rows = self.rows[np.searchsorted(self.counts.indptr, entries, "right") - 1]
        return self.arrays.text_bounds[rows, 0] + self.arrays.starts[self.places[entries]]


def count_phrases(arrays: Arrays, rows: Rows, spans: Integers, least: int = 2) -> Phrases:
    """The phrases that `least` or more spans hold.

    `spans[i]` is a first and an end position in `arrays.tokens`, in one field of `rows[i]`.
    """
    spans = np.ascontiguousarray(spans, np.int64)
    codes = _coder(arrays.lexicon).codes_for(arrays, spans)
    indptr, indices, counts, places, keys, facts = kernel.count(
        arrays.tokens, arrays.starts, arrays.lengths, TERM_BITS, spans, codes
    )
    kept = facts[:, kernel.SPANS] >= least
    numbers = np.append(np.cumsum(kept, dtype=np.int32) - 1, np.int32(-1))
    entries = np.flatnonzero(kept[indices])
    keys, facts = keys[kept], facts[kept]
    parts = [kernel.PREFIX, kernel.SUFFIX]  # They are in every span that the whole is in.
    facts[:, parts] = numbers[facts[:, parts]]
    indptr = np.searchsorted(entries, indptr)
    matrix = SparseRows(indptr, numbers[indices[entries]], counts[entries], len(keys))
    return Phrases(arrays, rows, matrix, places[entries], keys, facts)


def field_spans(arrays: Arrays, rows: Rows, field: str) -> Integers:
    return arrays.token_bounds[rows, FIELD_NUMBER[field] : FIELD_NUMBER[field] + 2]


def body_spans(arrays: Arrays, rows: Rows) -> Integers:
    """Each document's text, or its headnotes where they are the longer."""
    text, headnotes = (field_spans(arrays, rows, field) for field in ("text", "headnote"))
    spans = np.where(np.diff(headnotes) > np.diff(text), headnotes, text)
    spans[:, 1] = np.minimum(spans[:, 1], spans[:, 0] + _LONGEST_BODY)
    return spans


class _Coder:
    """Codes terms as they are first met: coding a whole lexicon would slow a cold search."""

    def __init__(self, size: int) -> None:
        self._codes = np.full(size, kernel.UNCODED, np.int32)
        self._stems: dict[tuple[str, str], int] = {}
        self._lock = threading.Lock()

    def codes_for(self, arrays: Arrays, spans: Integers) -> NDArray[np.int32]:
        with self._lock:
            new = kernel.uncoded_terms(arrays.tokens, TERM_BITS, spans, self._codes)
            self._codes[new] = [self._code(arrays.lexicon.terms[term]) for term in new.tolist()]
        return self._codes

    def _code(self, term: str) -> int:
        language, _, word = term.partition(":")
        if stopwords.is_stop_word(word, language):
            flags = kernel.LINK * (word in stopwords.LINKS.get(language, ()))
            if word in stopwords.ARTICLES.get(language, ()):
                flags |= kernel.ARTICLE | kernel.OPENER
            if word in stopwords.PREPOSITIONS.get(language, ()):
                flags |= kernel.OPENER
        else:
            word = base(word, language)
            flags = kernel.CONTENT | kernel.GENERIC * (word in _generic_bases(language))
        return (
            self._stems.setdefault((language, word), len(self._stems)) << kernel.STEM_SHIFT | flags
        )


@cache
def _generic_bases(language: str) -> frozenset[str]:
    return frozenset(base(word, language) for word in stopwords.GENERIC_WORDS.get(language, ()))


_coders: WeakKeyDictionary[Lexicon, _Coder] = WeakKeyDictionary()


def _coder(lexicon: Lexicon) -> _Coder:
    return _coders.get(lexicon) or _coders.setdefault(lexicon, _Coder(len(lexicon.terms)))
