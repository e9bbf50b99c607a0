"""How good a name each concept makes for a group, worked out once a revision."""

from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.groups import Merits
from legalsearch.index.arrays import FIELD_NUMBER, TERM_BITS
from legalsearch.index.view import View
from legalsearch.text.folding import label_key
from legalsearch.text.stopwords import is_stop_word
from legalsearch.thesaurus.languages import in_language

_TITLES_READ = 16
_STEM = 5  # bytes by which two words count as the same
_TITLE = FIELD_NUMBER["title"]


def merits_by_column(view: View) -> list[Merits]:
    """For Subject, then for each of the thesaurus's column rules."""
    return view.remember(merits_by_column, lambda: _merits(view))


def _merits(view: View) -> list[Merits]:
    telling, background = _telling(view), view.concept_counts / max(view.total, 1)
    subject = np.ones(len(background), np.bool_)
    ruled = []
    for _names, concepts in view.atlas.column_rules:
        ruled.append(np.zeros(len(background), np.bool_))
        ruled[-1][list(concepts)] = True
        subject &= ~ruled[-1]
    return [Merits(allowed, telling, background) for allowed in [subject, *ruled]]


def _telling(view: View) -> NDArray[np.float64]:
    """The share of a label's words that the titles of its documents use."""
    language, terms = view.main_language, view.atlas.terms
    stems = [
        (number, stem)
        for number in np.flatnonzero(view.concept_counts > 1).tolist()
        for stem in _label_stems(in_language(terms[number].preferred, language), language)
    ]
    concepts, wanted = np.array(stems, np.int64).reshape(-1, 2).T.copy()
    arrays, tagging = view.arrays, view.snapshot.tagging()
    used = _share_of_titles(
        concepts,
        wanted,
        _even_samples(*tagging.by_concept, view.visible, view.concept_counts),
        arrays.tokens,
        arrays.token_bounds,
        _stems(arrays.files["terms"], len(arrays.lexicon.terms)),
    )
    words = np.bincount(concepts, minlength=tagging.size)
    return np.bincount(concepts, used, tagging.size) / np.maximum(words, 1)


@lru_cache(maxsize=1 << 16)
def _label_stems(label: str, language: str) -> list[int]:
    words = (word for word in label_key(label).split() if len(word) > 2)
    return [
        int.from_bytes(one.encode()[:_STEM]) for one in words if not is_stop_word(one, language)
    ]


@njit(cache=True, nogil=True)
def _stems(letters: Any, count: int) -> Any:
    stems, term, taken = np.zeros(count, np.int64), 0, _STEM
    for letter in letters:
        if letter == 0x0A:
            term, taken = term + 1, _STEM
        elif letter == 0x3A:  # The colon after the language.
            taken = 0
        elif taken < _STEM:
            stems[term], taken = stems[term] << 8 | letter, taken + 1
    return stems


@njit(cache=True, nogil=True)
def _even_samples(bounds: Any, rows: Any, visible: Any, totals: Any) -> Any:
    """For each concept, some of the visible rows that bear it, then zeros."""
    samples = np.zeros((len(totals), _TITLES_READ), np.int64)
    for concept, total in enumerate(totals):
        seen = taken = 0
        for row in rows[bounds[concept] : bounds[concept + 1]]:
            if visible[row] and seen * _TITLES_READ >= taken * total:
                samples[concept, taken] = row
                taken += 1
            seen += visible[row]
    return samples


@njit(cache=True, nogil=True)
def _share_of_titles(
    concepts: Any, wanted: Any, samples: Any, tokens: Any, token_bounds: Any, stems: Any
) -> Any:
    shares = np.zeros(len(concepts))
    for word, concept in enumerate(concepts):
        read = 0
        for row in samples[concept]:
            read += row > 0
            for at in range(token_bounds[row, _TITLE], token_bounds[row, _TITLE + 1]):
                if stems[tokens[at] & TERM_BITS] == wanted[word]:
                    shares[word] += 1
                    break
        shares[word] /= max(read, 1)
    return shares
