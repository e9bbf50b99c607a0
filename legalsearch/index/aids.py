"""Help with typing: completions, spelling and wildcards, from what the viewer may read."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from legalsearch.citations.links import cited_counts
from legalsearch.index.arrays import FIELD_NUMBER, FIELDS, TERM_BITS, Rows
from legalsearch.index.lexicon import term, word_of
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.walk import leaves
from legalsearch.text import spellings
from legalsearch.text.folding import fold, label_key
from legalsearch.text.forms import forms
from legalsearch.text.tokens import words_of

_TITLE = FIELD_NUMBER["title"]
_COMPLETED_LENGTHS = range(2, 200)
_MOST_TITLE_WORDS = 16
_TITLES_LOOKED_AT = 100  # more than are shown, because titles repeat

_SHORTEST_WORD = 4
_MOST_RESPELT = 8
# Documents have their misprints too: a word this rare is doubted beside one that much commoner.
_RARE, _COMMONER = 5, 100
# A descriptor's label is passed over, and so is a field's name or a part of a wildcard.
_TYPED_WORD = re.compile(
    r"\b(?:desc\w*|indexed)\([^)]*\)|(?<![\w*?])(?P<word>[^\W\d_]++)(?![\w!*(]|[:?]\S)", re.I
)
_ENDINGS = {
    "en": re.compile(r"(?:ions?|ments?|ing|ed|ies|ly|(?<=[ae]n)(?:ces?|cy|ts?)|es?|y|(?<!s)s)$"),
    "pt": re.compile(r"(?:[ai]?c(?:ao|oes)|[ai]mentos?|[ai]d[oa]s?|[aei]r|ao|oes|[aeo]s?)$"),
}


@dataclass(frozen=True)
class TermCompletion:
    concept: int
    label: str
    synonym: str  # what was typed, if that is another label of the concept
    documents: int


class Wider(NamedTuple):
    word: str
    wildcard: str
    typed: str  # the query, with the wildcard in place of the word


def complete_terms(view: View, typed: str, language: str, limit: int = 6) -> list[TermCompletion]:
    """Labels that begin with the text, then those with a word that does; the most used first."""
    key = label_key(typed)
    if len(key) not in _COMPLETED_LENGTHS:
        return []
    labels = view.remember((_Labels, language), lambda: _Labels(view, language))
    found: dict[int, TermCompletion] = {}
    openings = (f"\n {key}\n", f"\n {key}", f" {key}")
    for number, text in chain.from_iterable(map(labels.containing, openings)):
        label = view.atlas.terms[number].label(language)
        synonym = "" if f" {key}" in f" {label_key(label)}" else text
        documents = int(view.concept_counts[number])
        found.setdefault(number, TermCompletion(number, label, synonym, documents))
        if len(found) >= limit:
            break
    return list(found.values())


def complete_titles(view: View, typed: str, limit: int = 4) -> list[int]:
    """Rows whose titles have every word, the last perhaps unfinished; the most cited first."""
    words = words_of(typed)[:_MOST_TITLE_WORDS] if len(typed.strip()) in _COMPLETED_LENGTHS else []
    if not words:
        return []
    arrays, lexicon = view.arrays, view.arrays.lexicon
    bits = np.zeros(len(lexicon.terms), np.uint16)
    for place, word in enumerate(words):
        for language in lexicon.languages:
            unfinished = place == len(words) - 1 and not typed[-1].isspace()
            terms = lexicon.starting_with(language, word) if unfinished else [term(language, word)]
            bits[[lexicon.numbers[one] for one in terms if one in lexicon.numbers]] |= 1 << place
    rows, tokens, bounds = view.remember(_titles, lambda: _titles(view))
    by_title: dict[str, int] = {}
    for row in rows[_with_all_bits(tokens, bounds, bits, (1 << len(words)) - 1)].tolist():
        by_title.setdefault(arrays.field_text(row, "title"), row)
    return list(by_title.values())[:limit]


def did_you_mean(view: View, typed: str, query: tree.Node) -> str | None:
    """The typed query with its misspelt words mended, if it has any."""
    mended = typed
    for word in _words_sought(query)[:_MOST_RESPELT]:
        if better := _respelt(view, word):
            mended = _replace(mended, word, _as_written(view, better))
    return mended if mended != typed else None


def other_spelling(view: View, word: str) -> str | None:
    """British for American and back, or as Portuguese documents here spell it across the reform."""
    lexicon = view.arrays.lexicon

    def documents(spelling: str) -> int:
        numbers = (lexicon.numbers.get(term("pt", form)) for form in forms(spelling, "pt"))
        return sum(view.term_counts[number] for number in numbers if number is not None)

    others = spellings.portuguese(word) if "pt" in lexicon.languages else ()
    commonest = max(filter(documents, sorted(others)), key=documents, default=None)
    return _as_written(view, commonest) if commonest else spellings.english(word)


def wider_wildcards(typed: str, query: tree.Node, language: str) -> list[Wider]:
    """For each word, the wildcard that takes in its relatives. The caller counts what it adds."""
    found = []
    for word in _words_sought(query):
        wildcard = f"{_root(word, language)}!"
        if (widened := _replace(typed, word, wildcard)) != typed:
            found.append(Wider(word, wildcard, widened))
    return found


class _Labels:
    """The labels in use, one a line and the most used first, so that a search can stop early."""

    def __init__(self, view: View, language: str) -> None:
        counts = view.concept_counts
        languages = {language, "", *(one.language for one in view.collections.values())}
        self._labels = []
        for number in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
            concept = view.atlas.terms[number]
            others = (text for tag, text in concept.labels() if tag in languages)
            texts = dict.fromkeys([concept.label(language), *others])
            self._labels += [(number, text) for text in texts]
        lines = [f"\n {label_key(text)}" for _, text in self._labels]
        self._text = "".join(lines) + "\n"
        self._ends = np.cumsum([len(line) for line in lines])

    def containing(self, part: str) -> Iterator[tuple[int, str]]:
        at = -1
        while (at := self._text.find(part, at + 1)) >= 0:
            yield self._labels[self._ends.searchsorted(at, "right")]


def _titles(view: View) -> tuple[Rows, Any, Any]:
    """The visible rows, best first, with their titles' terms side by side for a quick scan."""
    arrays, rows = view.arrays, np.flatnonzero(view.visible)
    rows = rows[np.lexsort((-arrays.recency[rows], -cited_counts(view)[rows]))]
    starts, ends = arrays.token_bounds[rows, _TITLE], arrays.token_bounds[rows, _TITLE + 1]
    bounds = np.concatenate(([0], np.cumsum(ends - starts)))
    places = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], ends - starts)
    return rows, arrays.tokens[places] & TERM_BITS, bounds


@njit(cache=True, nogil=True)
def _with_all_bits(tokens: Any, bounds: Any, bits: Any, wanted: int) -> Any:
    found = np.empty(_TITLES_LOOKED_AT, np.int64)
    count = 0
    for title in range(len(bounds) - 1):
        seen = 0
        for at in range(bounds[title], bounds[title + 1]):
            seen |= bits[tokens[at]]
        if seen == wanted:
            found[count] = title
            count += 1
            if count == len(found):
                break
    return found[:count]


def _words_sought(query: tree.Node) -> list[str]:
    """Not what is excluded, nor what `#` insists on."""
    phrases = (one for one in leaves(query, positive_only=True) if isinstance(one, tree.Phrase))
    words = (word for phrase in phrases if not phrase.exact for word in phrase.words)
    return [word for word in dict.fromkeys(words) if word.isalpha() and len(word) >= _SHORTEST_WORD]


def _replace(typed: str, word: str, replacement: str) -> str:
    def replaced(match: re.Match[str]) -> str:
        if fold(match["word"] or "") != word:
            return match[0]
        return replacement[0].upper() + replacement[1:] if match[0].istitle() else replacement

    return _TYPED_WORD.sub(replaced, typed)


def _respelt(view: View, word: str) -> str | None:
    from rapidfuzz import distance, process

    counts, by_length = view.remember(_vocabulary, lambda: _vocabulary(view))
    if counts[word] > _RARE:
        return None
    held = view.count(tree.Phrase((word,)))  # in any of its forms
    if held > _RARE:
        return None
    slips = 1 if held or len(word) < 7 else 2
    lengths = range(len(word) - slips, len(word) + slips + 1)
    choices = list(chain.from_iterable(by_length.get(length, ()) for length in lengths))
    near = process.extract(
        word, choices, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
    )
    # A further slip, or another first letter, is likely only towards a far commoner word.
    likelihood = {
        other: counts[other] / _COMMONER ** (made + (other[0] != word[0]) / 2)
        for other, made, _ in near
        if counts[other] > held * _COMMONER
    }
    return max(sorted(likelihood), key=likelihood.__getitem__, default=None)


def _vocabulary(view: View) -> tuple[Counter[str], dict[int, list[str]]]:
    terms, documents = view.arrays.lexicon.terms, view.term_counts.tolist()
    counts: Counter[str] = Counter()
    for name, count in zip(terms, documents, strict=True):
        if count and (word := word_of(name)).isalpha():
            counts[word] += count
    by_length: dict[int, list[str]] = {}
    for word in counts:
        by_length.setdefault(len(word), []).append(word)
    return counts, by_length


def _as_written(view: View, word: str) -> str:
    """With the accents that the best match gives it."""
    rows, _ = view.match(tree.Phrase((word,), exact=True)).page(0, 1)
    texts = (view.arrays.field_text(row, field) for row in rows.tolist() for field in FIELDS)
    words = (match[0] for text in texts for match in re.finditer(r"\w+", text))
    return next((one.lower() for one in words if fold(one) == word), word)


def _root(word: str, language: str) -> str:
    """Less bold than a stemmer, which would widen "terminate" to "terminal" and "terminology"."""
    root = _ENDINGS[language].sub("", word) if language in _ENDINGS else word
    if language == "en":
        import Stemmer

        # The stemmer knows an ending from what only looks like one ("pension", "stopped").
        stem = Stemmer.Stemmer("english").stemWord(word)
        while not word.startswith(stem):  # "injury" gives "injuri"
            stem = stem[:-1]
        root = stem if len(stem) > len(root) or root == stem + stem[-1:] else root
    return root if len(root) >= _SHORTEST_WORD else word
