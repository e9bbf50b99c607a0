"""A whole field with what really matched marked in it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from legalsearch.index import passages, positions
from legalsearch.index.arrays import FIELD_NUMBER, FIELDS, Arrays
from legalsearch.index.programs import Program

Span = tuple[int, int]


class Marked(NamedTuple):
    text: str
    spans: list[Span]  # in characters


def marked_field(arrays: Arrays, program: Program, row: int, field: str) -> Marked:
    """A whole field, with every match."""
    number = FIELD_NUMBER[field]
    work = positions.prepare(program.code, arrays.token_bounds, np.array([row]))
    words = passages.matched_words(program.code, work, arrays.field_tokens(row, field), number)
    tokens = words[:, 0] + arrays.token_bounds[row, number]
    runs = np.column_stack(
        (tokens[np.diff(tokens, prepend=-2) > 1], tokens[np.diff(tokens, append=1 << 62) > 1] + 1)
    )
    origin, lasts = arrays.text_bounds[row, 0], runs[:, 1] - 1
    starts, ends = arrays.starts[runs[:, 0]], arrays.starts[lasts] + arrays.lengths[lasts]
    spans = zip((origin + starts).tolist(), (origin + ends).tolist(), strict=True)
    start = int(arrays.text_bounds[row, number])
    return Marked(arrays.field_text(row, FIELDS[number]), in_characters(arrays, start, spans))


def best_match(arrays: Arrays, program: Program, row: int) -> tuple[str, int] | None:
    """The field and the character at which the snippet's first match stands."""
    _, runs = passages.best_passages(
        program.code, arrays.tokens, arrays.token_bounds, np.array([row])
    )
    for _place, field, first, _end in runs[runs[:, 1] > 0].tolist():
        at = int(arrays.text_bounds[row, 0] + arrays.starts[first])
        [(character, _)] = in_characters(arrays, arrays.text_bounds[row, field], [(at, at)])
        return FIELDS[field], character
    return None


def in_characters(arrays: Arrays, start: int, spans: Iterable[Span]) -> list[Span]:
    """Ascending byte spans of `arrays.text`, as character spans counted from `start`."""
    converted, characters = [], 0
    for first, end in spans:
        opens = characters + len(str(arrays.text[start:first], "utf-8", "ignore"))
        characters, start = opens + len(str(arrays.text[first:end], "utf-8", "ignore")), end
        converted.append((opens, characters))
    return converted
