"""The best passage of each hit as one line of text, with what matched marked in it."""

import re
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from legalsearch.index import passages
from legalsearch.index.arrays import FIELD_NUMBER, SENTENCE_BIT, Arrays, Rows
from legalsearch.index.highlights import Marked, Span
from legalsearch.index.passages import END_TOKEN, FIELD, FIRST_TOKEN
from legalsearch.index.programs import Program

_TITLE, _TEXT = FIELD_NUMBER["title"], FIELD_NUMBER["text"]
_FORMULA = re.compile(r"Having regard|THE |Acting in accordance|After consulting|\W*\(?notified")
_OPENING_CHARACTERS = 260
_MOST_CLINGING = 8  # bytes of punctuation
_SPACE = 0x20


class Excerpt(NamedTuple):
    title_spans: list[Span]
    snippet: Marked
    start: int = 0  # of the snippet in the text field, in bytes; 0 if it stands elsewhere


def excerpts(arrays: Arrays, program: Program, rows: Rows) -> list[Excerpt]:
    found, runs = passages.best_passages(program.code, arrays.tokens, arrays.token_bounds, rows)
    words = arrays.tokens, arrays.starts, arrays.lengths
    bounds = arrays.token_bounds[rows], arrays.text_bounds[rows]
    written, snippets, marks = _write(arrays.files["text"], *words, *bounds, found, runs)
    lines = str(written.data, "utf-8").split("\n")
    spans = list(zip(*marks.tolist(), strict=True))
    results = []
    for row, line, (title_marks, own_marks, end, start) in zip(
        rows.tolist(), lines, snippets.tolist(), strict=False
    ):
        snippet = Marked(line, spans[own_marks:end]) if line else opening(arrays, row)
        results.append(Excerpt(spans[title_marks:own_marks], snippet, start))
    return results


def opening(arrays: Arrays, row: int) -> Marked:
    """The first headnote, else the first paragraph that is neither the title nor a formula."""
    text_start, headnotes_start, headnotes_end = arrays.text_bounds[row, 1:4].tolist()
    has_headnotes = headnotes_end > headnotes_start
    start, end = (
        (headnotes_start, headnotes_end) if has_headnotes else (text_start, headnotes_start)
    )
    text = str(arrays.text[start : min(end, start + 3000)], "utf-8", "ignore")
    if not has_headnotes:
        title_end = arrays.field_text(row, "title").lower()
        at = 0
        for line in text.split("\n"):
            if len(line) > 90 and not _FORMULA.match(line) and line[-40:].lower() not in title_end:
                text = text[at:]
                break
            at += len(line) + 1
    text = " ".join(text[: 2 * _OPENING_CHARACTERS].split())
    if len(text) <= _OPENING_CHARACTERS:
        return Marked(text, [])
    return Marked(text[:_OPENING_CHARACTERS].rsplit(" ", 1)[0] + " …", [])


_CUT_BEFORE = np.frombuffer("… ".encode(), np.uint8)
_CUT_AFTER = np.frombuffer(" …".encode(), np.uint8)


@njit(cache=True, nogil=True)
def _write(
    text: Any,
    tokens: Any,
    starts: Any,
    lengths: Any,
    token_bounds: Any,
    text_bounds: Any,
    found: Any,
    runs: Any,
) -> Any:
    """A line for each passage found; for each, where its title's marks and its own begin and end
    and its `Excerpt.start`; and each run as characters of its title or its line."""
    extents, size = np.zeros((len(found), 2), np.int64), len(found)
    for hit in range(len(found)):
        field, origin = found[hit, FIELD], text_bounds[hit, 0]
        if field >= 0:
            start = origin + starts[found[hit, FIRST_TOKEN]]
            stop = origin + _word_end(starts, lengths, found[hit, END_TOKEN] - 1)
            start -= _clinging(text, start - 1, text_bounds[hit, field] - 1, -1)
            stop += _clinging(text, stop, text_bounds[hit, field + 1], 1)
            extents[hit, 0], extents[hit, 1] = start, stop
            size += stop - start + len(_CUT_BEFORE) + len(_CUT_AFTER)
    written, size, run = np.empty(size, np.uint8), 0, 0
    snippets, marks = np.zeros((len(found), 4), np.int64), np.empty((2, len(runs)), np.int64)
    for hit in range(len(found)):
        field, origin = found[hit, FIELD], text_bounds[hit, 0]
        snippets[hit, 0], at, characters = run, origin, 0
        while run < len(runs) and runs[run, 0] == hit and runs[run, 1] == _TITLE:
            last = origin + _word_end(starts, lengths, runs[run, 3] - 1)
            for side, until in enumerate((origin + starts[runs[run, 2]], last)):
                while at < until:
                    at, characters = at + 1, characters + (not _continues(text[at]))
                marks[side, run] = characters
            run += 1
        snippets[hit, 1] = run
        if field >= 0:
            first, end, at = found[hit, FIRST_TOKEN], found[hit, END_TOKEN], extents[hit, 0]
            cut = len(_CUT_BEFORE) * (not tokens[first] & SENTENCE_BIT)
            size, characters = _copy(_CUT_BEFORE, 0, cut, written, size, 0)
            while run < len(runs) and runs[run, 0] == hit:
                last = origin + _word_end(starts, lengths, runs[run, 3] - 1)
                for side, until in enumerate((origin + starts[runs[run, 2]], last)):
                    size, characters = _copy(text, at, until, written, size, characters)
                    marks[side, run], at = characters, max(at, until)
                run += 1
            size, characters = _copy(text, at, extents[hit, 1], written, size, characters)
            if end < token_bounds[hit, field + 1] and not tokens[end] & SENTENCE_BIT:
                size, characters = _copy(_CUT_AFTER, 0, len(_CUT_AFTER), written, size, characters)
            snippets[hit, 3] = (field == _TEXT) * (extents[hit, 0] - text_bounds[hit, field])
        snippets[hit, 2], written[size] = run, ord("\n")
        size += 1
    return written[:size], snippets, marks


@njit(cache=True, inline="always")
def _continues(byte: int) -> bool:
    return byte & 0xC0 == 0x80


@njit(cache=True, inline="always")
def _word_end(starts: Any, lengths: Any, token: int) -> Any:
    return np.int64(starts[token]) + lengths[token]


@njit(cache=True)
def _clinging(text: Any, at: int, edge: int, step: int) -> int:
    """How many bytes of punctuation stand between a word and the next space, going one way."""
    ascii_marks = 0  # If no space comes, other bytes may be those of a letter.
    for count in range(_MOST_CLINGING + 1):
        if at == edge or text[at] <= _SPACE or _is_unbreakable_space(text, min(at, at + step)):
            return count
        if ord("0") <= text[at] <= ord("9") or ord("a") <= text[at] | 0x20 <= ord("z"):
            break
        ascii_marks += ascii_marks == count and text[at] < 0x80
        at += step
    return ascii_marks


@njit(cache=True, inline="always")
def _is_unbreakable_space(text: Any, at: int) -> bool:
    return text[at] == 0xC2 and text[at + 1] == 0xA0


@njit(cache=True)
def _copy(text: Any, at: int, until: int, written: Any, size: int, characters: int) -> Any:
    """With one space for each run of white space."""
    while at < until:
        byte, unbreakable = text[at], _is_unbreakable_space(text, at)
        at += 1 + unbreakable
        byte = _SPACE if unbreakable or byte < _SPACE else byte
        if byte != _SPACE or not size or written[size - 1] != _SPACE:
            written[size] = byte
            size, characters = size + 1, characters + (not _continues(byte))
    return size, characters
