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

# In a text of more words than this, a phrase used only once is a passing mention, and not counted.
LONG_TEXT = 1_200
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

    @property
    def is_single(self) -> NDArray[np.bool_]:
        return self.facts[:, kernel.TOKENS] == 1

    @property
    def mentions(self) -> NDArray[np.int32]:
        """How many spans use each phrase at all."""
        return self.facts[:, kernel.MENTIONS]

    @property
    def recurrence(self) -> NDArray[np.float64]:
        """Its mean count where it occurs. A subject recurs; a formula is said once."""
        return self.facts[:, kernel.OCCURRENCES] / self.mentions

    @cached_property
    def merit(self) -> NDArray[np.float64]:
        """From 0 to 1, how well each phrase would read as a label."""
        facts = self.facts
        occurrences, single = facts[:, kernel.OCCURRENCES], self.is_single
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
        votes = np.where(letters < ord("a"), -1, 4)
        is_name = np.bincount(self.counts.indices[entries], votes, len(facts)) < 0
        return np.where(is_name, 0.4 * merit, merit)

    def stems(self, phrase: int) -> frozenset[str]:
        return frozenset(self.words(phrase))

    def words(self, phrase: int) -> tuple[str, ...]:
        """In the singular, without links."""
        terms = (term.split(":") for term in self._terms_at(self._examples[phrase], phrase))
        return tuple(
            stopwords.singular(word, language)
            for language, word in terms
            if not stopwords.is_stop_word(word, language)
        )

    def names(self, wanted: list[int]) -> dict[int, Name]:
        chosen = np.zeros(self.counts.width, np.bool_)
        chosen[wanted] = True
        entries = np.flatnonzero(chosen[self.counts.indices])
        holders = self.counts.indices[entries]
        return {phrase: self._name(phrase, entries[holders == phrase]) for phrase in set(wanted)}

    @cached_property
    def _examples(self) -> Integers:
        """A place at which each phrase occurs."""
        places = np.zeros(self.counts.width, np.int64)
        np.maximum.at(places, self.counts.indices, self.places)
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
        # "Medical Device" is the start of an act's name, and "medical device" the subject.
        votes.update(2 * [text for text in texts if text.islower()])
        text = max(votes, key=lambda one: (*_looks(one), votes[one]))
        words = tuple(map(word_of, self._terms_at(firsts[texts.index(text)], phrase)))
        return Name(text.lower() if text.isupper() and len(text) > 6 else text, words)

    def _terms_at(self, first: int, phrase: int) -> list[str]:
        tokens = self.arrays.tokens[first : first + self.facts[phrase, kernel.TOKENS]].tolist()
        return [self.arrays.lexicon.terms[token & TERM_BITS] for token in tokens]

    def _bytes_before(self, entries: Integers) -> Integers:
        rows = self.rows[np.searchsorted(self.counts.indptr, entries, "right") - 1]
        return self.arrays.text_bounds[rows, 0] + self.arrays.starts[self.places[entries]]


def _looks(spelling: str) -> tuple[bool, bool, bool]:
    """Headings shout, "Miranda's" names nothing, and older texts drop their accents."""
    plain = spelling.replace("’", "'").replace("‘", "'")
    return not plain.isupper(), "'s" not in plain, not plain.isascii()


def count_phrases(arrays: Arrays, rows: Rows, spans: Integers, least: int = 2) -> Phrases:
    """The phrases that `least` or more spans hold.

    `spans[i]` is a first and an end position in `arrays.tokens`, in one field of `rows[i]`.
    """
    spans = np.ascontiguousarray(spans, np.int64)
    codes = _coder(arrays.lexicon).codes_for(arrays, spans)
    words = arrays.tokens, arrays.starts, arrays.lengths
    texts = arrays.files["text"], arrays.text_bounds[rows, 0]
    indptr, indices, counts, places, keys, facts = kernel.count(
        *words, *texts, TERM_BITS, spans, codes, least, LONG_TEXT
    )
    return Phrases(
        arrays, rows, SparseRows(indptr, indices, counts, len(keys)), places, keys, facts
    )


def field_spans(arrays: Arrays, rows: Rows, field: str) -> Integers:
    return arrays.token_bounds[rows, FIELD_NUMBER[field] : FIELD_NUMBER[field] + 2]


def body_spans(arrays: Arrays, rows: Rows, most_words: int = _LONGEST_BODY) -> Integers:
    """Each document's text, or its headnotes where they are the longer."""
    text, headnotes = (field_spans(arrays, rows, field) for field in ("text", "headnote"))
    spans = np.where(np.diff(headnotes) > np.diff(text), headnotes, text)
    spans[:, 1] = np.minimum(spans[:, 1], spans[:, 0] + most_words)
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
            word = stopwords.singular(word, language)
            flags = kernel.CONTENT | _weak_words(language).get(word, 0)
            flags |= kernel.HONORIFIC * (word in stopwords.HONORIFICS.get(language, ()))
            flags |= kernel.MODIFIER * stopwords.ends_no_phrase(word, language)
        return (
            self._stems.setdefault((language, word), len(self._stems)) << kernel.STEM_SHIFT | flags
        )


@cache
def _weak_words(language: str) -> dict[str, int]:
    lists = {kernel.VAGUE: stopwords.VAGUE_WORDS, kernel.GENERIC: stopwords.GENERIC_WORDS}
    return {
        stopwords.singular(word, language): flag
        for flag in lists
        for word in lists[flag].get(language, ())
    }


_coders: WeakKeyDictionary[Lexicon, _Coder] = WeakKeyDictionary()


def _coder(lexicon: Lexicon) -> _Coder:
    return _coders.get(lexicon) or _coders.setdefault(lexicon, _Coder(len(lexicon.terms)))
