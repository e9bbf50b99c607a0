"""Documents as vectors of their key phrases, ready to be clustered and described."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from clustering.candidates import IN_TITLE, Evidence
from clustering.rows import Integers, SparseRows, ranges, side_by_side
from legalsearch.index.arrays import TERM_BITS, Arrays, Rows
from legalsearch.index.lexicon import term
from legalsearch.taxonomy.phrases import LONG_TEXT, body_spans, count_phrases, field_spans

_USES = (1, 2, 3, 5, 8, 13, 20)
# By the length of the texts, the fewest uses that make a subject of a phrase and of a lone word.
_FEWEST_USES = ((LONG_TEXT, (3, 8)), (600, (2, 5)), (200, (1, 3)), (0, (1, 1)))
_BURSTINESS = 0.4
_RECURRENT = 6  # uses a document, beyond which a phrase is no surer to be a subject
_TITLE_WEIGHT = 0.7
# The length of a title's vector when it names a subject; "Memo 12" has less, and counts for less.
_TELLING_TITLE = 10


class Profiles:
    """Reads each title, and the first `most_words` of each text."""

    def __init__(self, arrays: Arrays, rows: Rows, most_words: int, least: int = 2) -> None:
        bodies = body_spans(arrays, rows, most_words)
        spans = np.concatenate([bodies, _title_spans(arrays, rows)])
        self.lengths = bodies[:, 1] - bodies[:, 0]
        self.phrases = count_phrases(arrays, np.tile(rows, 2), spans, least)
        self.bodies, self.titles = self.phrases.counts.split(len(rows))

    @cached_property
    def weights(self) -> NDArray[np.float32]:
        """Of each phrase in a body, then of each in a title; 0 where it ties no two documents."""
        phrases, count = self.phrases, len(self.lengths)
        in_titles, in_bodies = self._in_titles, self.bodies.frequencies()
        mentions = np.maximum(phrases.mentions - in_titles, 1)
        parts = (
            np.log((count + 1) / mentions) * phrases.recurrence**_BURSTINESS * (in_bodies > 1),
            np.log((count + 1) / np.maximum(in_titles, 1)) * (in_titles > 1),
        )
        return np.concatenate([part * phrases.is_specific for part in parts], dtype=np.float32)

    def vectors(self) -> SparseRows:
        """Unit rows, with the columns of `weights`."""
        return self._vectors(self.weights)

    def vectors_like(self, model: "Profiles") -> SparseRows:
        """The same, in the columns and with the weights of another set."""
        known, keys = model.phrases.keys, self.phrases.keys
        order = np.argsort(known)
        columns = order[np.searchsorted(known[order], keys).clip(max=len(known) - 1)]
        shared = np.tile(known[columns] == keys, 2)
        columns = np.concatenate([columns, columns + len(known)]).astype(np.int32)
        vectors = self._vectors(model.weights[columns] * shared)
        return vectors._replace(indices=columns[vectors.indices], width=len(model.weights))

    def _vectors(self, weights: NDArray[np.float32]) -> SparseRows:
        in_body, in_title = np.split(weights, 2)
        bodies = self.bodies.keep(in_body[self.bodies.indices] > 0)
        bodies = bodies.with_data((1 + np.log(bodies.data)) * in_body[bodies.indices]).unit()
        titles = self.titles.keep(in_title[self.titles.indices] > 0)
        titles = titles.with_data(in_title[titles.indices]).unit(shortest=_TELLING_TITLE)
        return side_by_side(bodies, titles.with_data(titles.data * _TITLE_WEIGHT)).unit()

    @cached_property
    def evidence(self) -> Evidence:
        merit = self.phrases.merit
        in_title = 0 * merit
        in_body = merit * (self.phrases.recurrence.clip(max=_RECURRENT) / _RECURRENT) ** 0.5
        if self._titles_name_subjects():
            # What no title says is then mostly boilerplate.
            in_title, in_body = merit, in_body * np.where(self._in_titles > 1, 0.9, 0.3)
        # A long opinion mentions everything once; short texts among long ones need a chance too.
        length = np.sort(self.lengths)[len(self.lengths) // 4]
        for_a_phrase, for_a_word = next(uses for words, uses in _FEWEST_USES if length >= words)
        levels = [times for times in _USES if times >= for_a_phrase][:5]
        no_words = in_body * ~self.phrases.is_single
        merits = [in_title, *(in_body if times >= for_a_word else no_words for times in levels)]
        return Evidence(
            self.titles, self.bodies, np.array([IN_TITLE, *levels]), np.array(merits, np.float32)
        )

    @cached_property
    def _in_titles(self) -> Integers:
        return self.titles.frequencies()

    def _titles_name_subjects(self) -> bool:
        """An act's title does; a file name, or a court's name and a docket number, do not."""
        telling = self.phrases.merit * (self._in_titles < self.titles.height * 0.9)
        return bool(np.median(self.titles.row_sums(telling[self.titles.indices])) > 1)


def _title_spans(arrays: Arrays, rows: Rows) -> Integers:
    """A caption ("Smith v. Ohio") names parties rather than a subject, so its span is empty."""
    spans = field_spans(arrays, rows, "title")
    versus = [arrays.lexicon.numbers.get(term("en", word), -1) for word in ("v", "vs")]
    is_versus = np.isin(arrays.tokens[ranges(*spans.T)] & TERM_BITS, versus)
    captions = np.repeat(np.arange(len(rows)), spans[:, 1] - spans[:, 0])[is_versus]
    spans[captions, 1] = spans[captions, 0]
    return spans


def within_budget(arrays: Arrays, rows: Rows, budget: int, fewest_words: int) -> tuple[Rows, int]:
    """Which rows to read, and how many words of each, so as to read about `budget` in all.

    Texts are cut short first, down to `fewest_words`; only then are some left out, evenly.
    """
    lengths = np.diff(body_spans(arrays, rows)).ravel()
    most_words = max(int(lengths.max()), fewest_words)
    while (words := int(lengths.clip(max=most_words).sum())) > budget and most_words > fewest_words:
        most_words = max(most_words * 4 // 5, fewest_words)
    count = len(rows) * budget // max(words, budget)
    return rows[np.arange(count) * len(rows) // count], most_words
