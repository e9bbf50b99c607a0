"""Parsing XML safely, and turning any tree of elements into paragraphs."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.utils.translation import gettext as _
from lxml import etree

from legalsearch.documents import limits
from legalsearch.errors import UserError

Element = Any  # lxml's, whose stubs are too thin to help

_SPACES = re.compile(r"\s+")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()
    NUMBER = auto()  # opens a paragraph, which the next block continues
    CELL = auto()
    LINE_BREAK = auto()
    SPACED = auto()  # inline, but never part of a neighbouring word
    FOOTNOTE_MARK = auto()
    FOOTNOTE = auto()  # moved to the end, so that it cuts no sentence in two
    HIDDEN = auto()


def parse_xml(content: bytes) -> Element:
    """Opens no file or address, and stops at libxml2's limits on entities and depth."""
    refuse_if_many_tags(content.count(b"<"))
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity reference loop" in error.msg:
            raise UserError(_("its XML entities expand past the limit")) from None
        raise UserError(_("its XML cannot be read (%s)") % error.msg) from None


def refuse_if_many_tags(count: int) -> None:
    if count > limits.MOST_TAGS:
        raise UserError(_("it has more than the limit of %d tags") % limits.MOST_TAGS)


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text_of(root: Element, role_of: Callable[[Element], Role]) -> str:
    """Paragraphs with a blank line between them."""
    writer = _Writer()
    footnotes: list[str] = []
    roles: list[Role] = []
    walk: Any = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            writer.close(roles.pop())
            if element is not root:
                writer.write(element.tail)
            continue
        role = Role.BLOCK if element is root else role_of(element)
        roles.append(role)
        if role is Role.FOOTNOTE:
            mark = f"[{element.get('marker') or len(footnotes) + 1}]"
            footnotes.append(f"{mark} {text_of(element, role_of)}")
            writer.write(mark)
        if role in (Role.HIDDEN, Role.FOOTNOTE):
            walk.skip_subtree()
        else:
            writer.open(role)
            writer.write(element.text)
    return "\n\n".join(writer.paragraphs + footnotes)


def line_of(element: Element, role_of: Callable[[Element], Role]) -> str:
    return "" if element is None else " ".join(text_of(element, role_of).split())


class _Writer:
    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._has_words = False  # beyond a number
        self._in_number = self._preformatted = 0

    def write(self, text: str | None) -> None:
        if text:
            self._pieces.append(text if self._preformatted else _SPACES.sub(" ", text))
            self._has_words |= not self._in_number and not text.isspace()

    def open(self, role: Role) -> None:
        self._cross(role, 1)
        if role is Role.CELL and self._has_words:
            self._pieces.append(" | ")
        elif role is Role.LINE_BREAK:
            self._pieces.append("\n")
        elif role is Role.FOOTNOTE_MARK:
            self._pieces.append("[")

    def close(self, role: Role) -> None:
        if role is Role.FOOTNOTE_MARK:
            self._pieces.append("]")
        elif role is Role.NUMBER:
            self._pieces.append(" ")
        self._cross(role, -1)
        if role is Role.BLOCK and self._pieces and not self._in_number and not self._has_words:
            self._end_paragraph()  # a number with nothing after it, as of a repealed section

    def _cross(self, role: Role, step: int) -> None:
        if role in (Role.BLOCK, Role.PREFORMATTED, Role.NUMBER) and self._has_words:
            self._end_paragraph()
        elif role is Role.SPACED:
            self._pieces.append(" ")
        self._in_number += step * (role is Role.NUMBER)
        self._preformatted += step * (role is Role.PREFORMATTED)

    def _end_paragraph(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).split("\n"))
        if paragraph := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n| "):
            self.paragraphs.append(paragraph)
        self._pieces, self._has_words = [], False
