"""HTML, with the captions that the Caselaw Access Project and CourtListener mark up."""

import re
from contextlib import suppress
from typing import Any

from charset_normalizer.utils import any_specified_encoding
from django.utils.translation import gettext as _
from lxml import etree

from legalsearch.documents.dates import dates_in, parse_date
from legalsearch.documents.readers.base import Entries, Options, SourceFile
from legalsearch.documents.readers.captions import caption_of, is_title, record_of_file
from legalsearch.documents.readers.decoding import decode
from legalsearch.documents.readers.markup import (
    Element,
    Role,
    line_of,
    refuse_if_many_tags,
    text_of,
)
from legalsearch.documents.readers.numbering import numeral, whole_number
from legalsearch.documents.records import language_code
from legalsearch.errors import UserError

_NUMBER = "list-number"
_ROLES = {
    tag: role
    for role, tags in {
        Role.BLOCK: "address article aside author blockquote body caption center dd details div "
        "dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main "
        "ol opinion p section summary table tr ul",
        Role.PREFORMATTED: "pre",
        Role.NUMBER: _NUMBER,
        Role.CELL: "td th",
        Role.LINE_BREAK: "br",
        Role.HIDDEN: "button iframe nav noscript page-number script select style svg template "
        "title",
    }.items()
    for tag in tags.split()
}
# A reporter's page numbers stand in mid-sentence, where they would break phrases.
_PAGE_MARKS = {"star-pagination", "page-label"}
_ONLY_A_MARK = re.compile(r"[\d*†]{1,3}")
# libxml2 drops whatever follows these, which browsers show.
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_DATE_NAMES = ("dc.date", "dcterms.date", "dcterms.issued", "dc.date.issued", "date")


def read(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    declared = any_specified_encoding(content)
    # Browsers read Latin-1 as its Windows superset, and so pages are written that way.
    page = decode(content, None if declared in ("latin_1", "ascii") else declared)
    yield record_of_file(file, content, **fields_of_html(page))


def fields_of_html(page: str) -> dict[str, Any]:
    root = _parse(page)
    if root is None:
        return {"text": ""}
    _number_lists(root)
    text = text_of(root, _role)
    caption = caption_of(text)
    marked: dict[str, list[str]] = {}
    for name in ("parties", "headnotes", "decisiondate", "case_cite"):
        found = root.xpath(f"//*[@class='{name}'] | //{name}[not(*[self::p])]")
        marked[name] = [line_of(element, _role) for element in found]
    meta = {each.get("name", "").lower(): each.get("content", "") for each in root.iter("meta")}
    parties = " ".join(marked["parties"][:1])
    titles = (
        caption_of(parties).get("title", parties),
        meta.get("dc.title", ""),
        *(line_of(root.find(path), _role) for path in ("head/title", ".//h1")),
    )
    decided = dates_in(" ".join(marked["decisiondate"]))
    stated = {
        "title": next(filter(is_title, titles), None),
        "date": decided[0].date.isoformat() if decided else _stated_date(meta),
        "citation": next(iter(marked["case_cite"]), None),
        "parallel_citations": marked["case_cite"][1:],
        "headnotes": _joined_to_their_headings(marked["headnotes"]),
        "language": _language(root),
        "type": "case" if parties else None,
    }
    return caption | {name: value for name, value in stated.items() if value} | {"text": text}


def _parse(page: str) -> Element:
    refuse_if_many_tags(page.count("<"))
    # `huge_tree` allows the depth that old pages reach by never closing a <font>.
    parser: Any = etree.HTMLParser(
        encoding="utf-8",
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    root = etree.fromstring(_END_OF_PAGE.sub("", page).encode(errors="replace") or b" ", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise UserError(_("its HTML cannot be read whole (%s)") % fatal[0].message.strip())
    return root


def _role(element: Element) -> Role:
    classes = element.get("class", "").split()
    if element.get("hidden") is not None or not _PAGE_MARKS.isdisjoint(classes):
        return Role.HIDDEN
    if element.tag == "br" and element.getparent().get("class") == "parties":
        return Role.SPACED
    if element.tag == "span" and "num" in classes:
        return Role.NUMBER
    if element.tag in ("a", "sup") and _ONLY_A_MARK.fullmatch(element.text or ""):
        if any("footnote" in name for name in classes) or element.getparent().tag == "sup":
            opens_note = element.getprevious() is None and element.getparent().tag == "div"
            return Role.NUMBER if opens_note else Role.FOOTNOTE_MARK
        return Role.SPACED if element.tag == "sup" else Role.INLINE
    return _ROLES.get(element.tag, Role.INLINE)


def _number_lists(root: Element) -> None:
    for ordered in root.findall(".//ol"):
        number = whole_number(ordered.get("start"), 1)
        for item in ordered.findall("li"):
            number = whole_number(item.get("value"), number)
            label = etree.Element(_NUMBER)
            label.text = numeral(number, ordered.get("type", "1")) + "."
            label.tail, item.text = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", item.text or ""), None
            item.insert(0, label)
            number += 1


def _joined_to_their_headings(paragraphs: list[str]) -> list[str]:
    """Reporters print “1. Appeal — Bond.” and then the note, as two paragraphs."""
    notes: list[str] = []
    awaits_note = False
    for paragraph in paragraphs:
        is_heading = bool(re.match(r"\d+\. .*—", paragraph))
        if awaits_note and not is_heading:
            notes[-1] += f" {paragraph}"
        else:
            notes.append(re.sub(r"^\d+\. ", "", paragraph))  # The reader numbers them.
        awaits_note = is_heading
    return notes


def _stated_date(meta: dict[str, str]) -> str | None:
    for written in filter(None, map(meta.get, _DATE_NAMES)):
        with suppress(UserError):  # A page is worth loading without the date in its head.
            parse_date(written)
            return written
    return None


def _language(root: Element) -> str | None:
    with suppress(UserError):
        return language_code(root.get("lang", ""))
    return None
