"""Sets a document's text as paragraphs of HTML, with its marks, links and page numbers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

import numpy as np
from django.utils.safestring import SafeString, mark_safe

from legalsearch.index.arrays import FIELD_NUMBER, PARAGRAPH_BIT, Arrays
from legalsearch.index.highlights import Span, in_characters

# Such as "* * *", which begins no paragraph of words but stands apart on the page.
_WORDLESS_LINES = re.compile(r"\n\s*([^\w\s]\W*\n)\Z")


@dataclass(frozen=True, slots=True)
class Wrapping:
    """Markup of our own around characters of the text; with no characters, at a point in it."""

    start: int
    end: int
    opening: str
    closing: str = ""
    reopening: str = ""  # where a paragraph or another wrapping cuts it, if `opening` has an id


def paragraph_spans(arrays: Arrays, row: int, field: str) -> list[Span]:
    """The paragraphs that `/p` knows, in characters."""
    number, text = FIELD_NUMBER[field], arrays.field_text(row, field)
    firsts = np.flatnonzero(arrays.field_tokens(row, field) & PARAGRAPH_BIT)[1:]
    at = arrays.text_bounds[row, 0] + arrays.starts[firsts + arrays.token_bounds[row, number]]
    words = in_characters(
        arrays, int(arrays.text_bounds[row, number]), ((one, one) for one in at.tolist())
    )
    cuts = [0]
    for word, _ in words:
        cut = text.rfind("\n", cuts[-1], word) + 1 or word
        wordless = _WORDLESS_LINES.search(text, max(cuts[-1], cut - 200), cut)
        cuts += [wordless.start(1), cut] if wordless else [cut]
    return list(pairwise([*cuts, len(text)])) if text.strip() else []


def typeset(
    text: str, paragraphs: Sequence[Span], wrappings: Sequence[Wrapping]
) -> list[SafeString]:
    """Wrappings that overlap nest in the order given."""
    waiting = sorted(enumerate(wrappings), key=lambda item: -item[1].start)
    active: list[tuple[int, Wrapping]] = []
    edges = sorted({edge for one in wrappings for edge in (one.start, one.end)})
    set_paragraphs = []
    for start, end in paragraphs:
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        pieces = []
        for low, high in pairwise([start, *inner, end]):
            while waiting and waiting[-1][1].start <= low:
                place, wrapping = waiting.pop()
                if wrapping.start == wrapping.end:
                    pieces.append(wrapping.opening)
                else:
                    active.append((place, wrapping))
            active = sorted(item for item in active if item[1].end > low)
            pieces += [
                one.opening if one.start == low else one.reopening or one.opening
                for _, one in active
            ]
            pieces.append(escape(text[low:high], quote=False))
            pieces += [one.closing for _, one in reversed(active)]
        set_paragraphs.append(mark_safe("".join(pieces)))
    return set_paragraphs
