"""Text with what really matched marked in it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from legalsearch.index import passages, positions
from legalsearch.index.arrays import FIELD_NUMBER, FIELDS, SENTENCE_BIT, Arrays, Rows
from legalsearch.index.programs import Program

Span = tuple[int, int]

_SPACES = re.compile(r"\s+")
_CLOSING = re.compile(rb"""[.?!:;,)\]"']*(?:\xe2\x80[\x99\x9d])?""")
_OPENING = re.compile(rb"""(?:[(\["']|\xe2\x80[\x98\x9c])+\Z""")
_FORMULA = re.compile(r"Having regard|THE |Acting in accordance|After consulting|\W*\(?notified")
_OPENING_CHARACTERS = 260


class Marked(NamedTuple):
    text: str
    spans: list[Span]  # in characters


class Excerpt(NamedTuple):
    title_spans: list[Span]
    snippet: Marked
    start: int = 0  # of the snippet in the text field, in bytes; 0 if it stands elsewhere


def excerpts(arrays: Arrays, program: Program, rows: Rows) -> list[Excerpt]:
    found, runs = passages.best_passages(program.code, arrays.tokens, arrays.token_bounds, rows)
    origins = arrays.text_bounds[rows, 0]
    marks: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for (place, field), span in zip(
        runs[:, :2].tolist(), _bytes(arrays, origins[runs[:, 0]], runs[:, 2:]), strict=True
    ):
        marks[place, field].append(span)
    # Where nothing matched, any token will do: its span is not used.
    windows = np.maximum(found[:, passages.FIRST_TOKEN : passages.END_TOKEN + 1], [0, 1])
    spans = _bytes(arrays, origins, windows) if len(arrays.tokens) else [(0, 0)] * len(rows)
    results = []
    for place, (row, (field, first, end, _), (start, stop), bounds) in enumerate(
        zip(rows.tolist(), found.tolist(), spans, arrays.text_bounds[rows].tolist(), strict=True)
    ):
        in_title = in_characters(arrays, bounds[0], marks[place, 0])
        if field < 0:
            results.append(Excerpt(in_title, opening(arrays, row)))
            continue
        closing = _CLOSING.match(arrays.text, stop, bounds[field + 1])
        stop = closing.end() if closing else stop
        quote = _OPENING.search(arrays.text, max(start - 4, bounds[field]), start)
        start = quote.start() if quote else start
        ends_field = end == arrays.token_bounds[row, field + 1]
        before = "" if arrays.tokens[first] & SENTENCE_BIT else "… "
        after = "" if ends_field or arrays.tokens[end] & SENTENCE_BIT else " …"
        snippet = _snippet(arrays, (start, stop), marks[place, field], before, after)
        in_text = start - bounds[field] if field == FIELD_NUMBER["text"] else 0
        results.append(Excerpt(in_title, snippet, in_text))
    return results


def marked_field(arrays: Arrays, program: Program, row: int, field: str) -> Marked:
    """A whole field, with every match."""
    number = FIELD_NUMBER[field]
    work = positions.prepare(program.code, arrays.token_bounds, np.array([row]))
    words = passages.matched_words(program.code, work, arrays.field_tokens(row, field), number)
    tokens = words[:, 0] + arrays.token_bounds[row, number]
    runs = np.column_stack(
        (tokens[np.diff(tokens, prepend=-2) > 1], tokens[np.diff(tokens, append=1 << 62) > 1] + 1)
    )
    spans = _bytes(arrays, arrays.text_bounds[row, 0], runs)
    start = int(arrays.text_bounds[row, number])
    return Marked(arrays.field_text(row, FIELDS[number]), in_characters(arrays, start, spans))


def best_match(arrays: Arrays, program: Program, row: int) -> tuple[str, int] | None:
    """The field and the character at which the snippet's first match stands."""
    _, runs = passages.best_passages(
        program.code, arrays.tokens, arrays.token_bounds, np.array([row])
    )
    for _place, field, first, _end in runs[runs[:, 1] > 0].tolist():
        at = int(arrays.text_bounds[row, 0] + arrays.starts[first])
        return FIELDS[field], in_characters(arrays, arrays.text_bounds[row, field], [(at, at)])[0][
            0
        ]
    return None


def in_characters(arrays: Arrays, start: int, spans: Iterable[Span]) -> list[Span]:
    """Ascending byte spans of `arrays.text`, as character spans counted from `start`."""
    converted, characters = [], 0
    for first, end in spans:
        opens = characters + len(str(arrays.text[start:first], "utf-8", "ignore"))
        characters, start = opens + len(str(arrays.text[first:end], "utf-8", "ignore")), end
        converted.append((opens, characters))
    return converted


def _bytes(arrays: Arrays, origins: np.ndarray, runs: np.ndarray) -> list[Span]:
    """Runs of tokens as spans of `arrays.text`, given where their documents begin there."""
    lasts = runs[:, 1] - 1
    starts = origins + arrays.starts[runs[:, 0]]
    ends = origins + arrays.starts[lasts] + arrays.lengths[lasts]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _snippet(arrays: Arrays, passage: Span, marks: list[Span], before: str, after: str) -> Marked:
    at, stop = passage
    text, spans = before, []
    for first, end in marks:
        text += _on_one_line(arrays.text[at:first])
        opens = len(text)
        text += _on_one_line(arrays.text[first:end])
        spans.append((opens, len(text)))
        at = end
    return Marked(text + _on_one_line(arrays.text[at:stop]) + after, spans)


def _on_one_line(data: memoryview) -> str:
    text = str(data, "utf-8", "ignore")
    return text if text.isprintable() and "  " not in text else _SPACES.sub(" ", text)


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
