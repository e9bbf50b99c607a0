"""From the lines of printed pages to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:page |p[áa]g\. )?(?:\d+|[ivxl]+)(?: (?:of|de) \d+)?[-– ]*", re.I
)
_CLOSED = re.compile(r"[.?!:;][\"'’”»)\]]*\d{0,3}$")
_ITEM = re.compile(r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|•) |vs?\.$")
_FOOTNOTE = re.compile(r"(?:\d{1,3}|[*†])(?: |[A-Z“]|$)|—{3}")
_BROKEN_WORD = re.compile(r"(\w{1,40})[-\u2010\xad]$")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# On a page with fewer lines, nothing tells a running head from the text.
_FULL_PAGE = 6
_EDGE = 3


class Line(NamedTuple):
    text: str
    left: float  # in points, as are the rest
    right: float
    y: float  # from the top
    size: float  # of the type; 0 on a scan

    @property
    def width(self) -> float:
        return self.right - self.left


class Page(NamedTuple):
    lines: list[Line]
    width: float


def lay_out(pages: list[Page]) -> tuple[str, list[int]]:
    """The text, and the offset in it at which each page begins."""
    pages = _without_running_heads(pages)
    words = {
        word for page in pages for line in page.lines for word in _WORD.findall(line.text.lower())
    }
    pieces: list[str] = []
    starts: list[int] = []
    length = 0
    for number, line, is_new in _in_reading_order(pages):
        text = " ".join(line.text.translate(_LIGATURES).split())
        if pieces:
            joined = _joined(pieces[-1], text, words, is_new)
            length += len(joined) - len(pieces[-1])
            pieces[-1] = joined
        starts += [length] * (number + 1 - len(starts))
        pieces.append(text)
        length += len(text)
    return "".join(pieces), starts + [length] * (len(pages) - len(starts))


def _in_reading_order(pages: list[Page]) -> Iterator[tuple[int, Line, bool]]:
    """Each line with its page and whether it begins a paragraph.

    Footnotes wait for the end of the paragraph that they would cut in two.
    """
    waiting: list[tuple[int, Line, bool]] = []
    last = None
    for number, page in enumerate(pages):
        steps = [below.y - above.y for above, below in pairwise(page.lines)]
        spacing = median_low([step for step in steps if step > 1] or [0])
        short = 0.7 * max([page.width * 0.45, *(line.width for line in page.lines)])
        first_note = _first_footnote(page.lines)
        for at, line in enumerate(page.lines):
            if at:
                above = page.lines[at - 1]
                is_new = _begins_paragraph(above, line, spacing, above.width < short)
            else:
                is_new = not last or _begins_page_with_paragraph(last, page, last.width < short)
            if at >= first_note:
                waiting.append((number, line, is_new or at == first_note))
                continue
            if is_new:
                yield from waiting
                waiting.clear()
            yield number, line, is_new
            last = line
    yield from waiting


def _first_footnote(lines: list[Line]) -> int:
    """The first numbered line in the small type that ends a page."""
    body = median_low([line.size for line in lines[:_FULL_PAGE]] or [0])
    first = len(lines)
    for at in range(len(lines) - 1, 0, -1):
        if lines[at].size >= 0.93 * body:
            break
        if _FOOTNOTE.match(lines[at].text):
            first = at
    return first


def _begins_paragraph(above: Line, line: Line, spacing: float, above_is_short: bool) -> bool:
    if abs(line.y - above.y) < 1:
        return False
    is_closed = bool(_CLOSED.search(above.text))
    if line.text[0].islower() and not is_closed and not _ITEM.match(line.text):
        return False
    if line.y - above.y > (1.15 if is_closed else 1.35) * spacing:
        return True
    if above_is_short:
        # Capitals that run on are one name or heading, centred over several lines.
        return not (above.text.isupper() and line.text.isupper() and _runs_on(above.text))
    letter = line.width / len(line.text)
    had_room = above.right + letter * (len(line.text.split()[0]) + 3) < line.right
    is_indented = line.left > above.left + 1.5 * letter and not _ITEM.match(above.text)
    return is_closed and (had_room or is_indented or bool(_ITEM.match(line.text)))


def _runs_on(capitals: str) -> bool:
    return capitals.endswith((",", " OF", " THE", " AS", " TO", " AND", " FOR"))


def _begins_page_with_paragraph(above: Line, page: Page, above_is_short: bool) -> bool:
    line = page.lines[0]
    if line.text[0].islower():
        return False
    is_indented = line.left > min(each.left for each in page.lines[:3]) + 5
    return above_is_short or (bool(_CLOSED.search(above.text)) and is_indented)


def _joined(before: str, after: str, words: set[str], is_new: bool) -> str:
    """`before`, with the ending that leads to `after`."""
    broken, rest = _BROKEN_WORD.search(before), _WORD.match(after)
    if broken and rest:
        solid, compound = (broken[1] + rest[0]).lower(), f"{broken[1]}-{rest[0]}".lower()
        continues = rest[0][0].islower() or (broken[1] + rest[0]).isupper()
        is_compound = compound in words or not continues or not broken[1].isalpha()
        if not is_compound or (solid in words and solid.isalpha()):
            return before[:-1]
        return before[:-1] + "-"
    if is_new:
        return before + "\n\n"
    return before if before.endswith(("—", "–")) else before + " "


def _without_running_heads(pages: list[Page]) -> list[Page]:
    """Drops page numbers, and what repeats at the top or foot of pages after the first."""
    edges = [_edges(page) for page in pages]
    seen = Counter(
        form
        for number, (top, foot) in enumerate(edges)
        for form in {form for line in top + foot for form in _forms(line, number)}
    )
    often = max(2, min(len(pages) // 4, 4))
    cleaned = []
    for number, page in enumerate(pages):
        dropped = set()
        for edge in edges[number]:
            for at, line in enumerate(edge):
                repeats = number and any(seen[form] >= often for form in _forms(line, number))
                if not (repeats or (at == 0 and _PAGE_NUMBER.fullmatch(line.text))):
                    break
                dropped.add(line)
        cleaned.append(Page([line for line in page.lines if line not in dropped], page.width))
    return cleaned


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines at the top and at the foot, outermost first."""
    if len(page.lines) < _FULL_PAGE:
        return [], []
    downwards = sorted(page.lines, key=lambda line: line.y)
    return downwards[:_EDGE], downwards[::-1][:_EDGE]


def _forms(line: Line, page_number: int) -> set[tuple[str, int, int]]:
    """Equal for lines at one height that differ only in a number that keeps step with the page."""
    text, height = line.text[:200], round(line.y / 6)
    return {(text, 0, height)} | {
        (text[: found.start()] + "#" + text[found.end() :], int(found[0]) - page_number, height)
        for found in re.finditer(r"\d+", text)
    }
