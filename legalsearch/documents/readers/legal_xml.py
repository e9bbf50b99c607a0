"""Akoma Ntoso, and the United States Legislative Markup that descends from it."""

import re
from typing import Any

from django.utils.translation import gettext as _
from lxml import etree

from legalsearch.documents.readers import webpages
from legalsearch.documents.readers.base import Entries, Options, SourceFile
from legalsearch.documents.readers.captions import record_of_file
from legalsearch.documents.readers.markup import Element, Role, line_of, name_of, parse_xml, text_of
from legalsearch.documents.reading import why_unreadable
from legalsearch.documents.records import OriginalFile, Record, is_web_address, record_from
from legalsearch.errors import UserError

_ROLES = {
    tag: role
    for role, tags in {
        Role.BLOCK: "block blockContainer caption chapeau content continuation crossHeading "
        "docTitle enactingFormula heading intro item li listIntroduction listItem listWrapUp "
        "longTitle note officialTitle p preamble proviso recital row signature sourceCredit "
        "subheading text tr wrapUp",
        Role.NUMBER: "num",
        Role.CELL: "column td th",
        Role.LINE_BREAK: "br eol",
        Role.SPACED: "marker name role sup",
        Role.FOOTNOTE: "authorialNote footnote",
        Role.HIDDEN: "meta page toc",
    }.items()
    for tag in tags.split()
}
# Blocks in USLM, but words within a line in Akoma Ntoso.
_INLINE_IN_A_PARAGRAPH = {"docTitle", "name", "role", "signature"}
_CODE_SECTION = re.compile(r"/us/usc/t(\w+)/s(\S+)")
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    root = parse_xml(content)
    if name_of(root) == "akomaNtoso":
        yield _akoma_ntoso(file, content, root)
    elif name_of(root) == "uscDoc":
        yield from _code_title(file, content, root)
    elif "uslm" in root.tag:
        yield _uslm_law(file, content, root)
    elif name_of(root) == "html":
        yield from webpages.read(file, options)
    elif name_of(root) == "RDF":
        raise UserError(why_unreadable("thesaurus.rdf"))
    else:
        raise UserError(
            _("its XML is neither Akoma Ntoso nor USLM (it opens with <%s>)") % name_of(root)
        )


def _role(element: Element) -> Role:
    name = name_of(element)
    if name in _INLINE_IN_A_PARAGRAPH and name_of(element.getparent()) == "p":
        return Role.INLINE
    if element.get("class") == "footnoteRef":  # The footnote follows, and leaves its own mark.
        return Role.HIDDEN
    return _ROLES.get(name, Role.INLINE)


def _find(root: Element, path: str) -> Element:
    """By local names, as each version of these standards has a namespace of its own."""
    return root.find(".//" + "/".join(f"{{*}}{name}" for name in path.split("/")))


def _line(root: Element, *paths: str) -> str:
    return next(filter(None, (line_of(_find(root, path), _role) for path in paths)), "")


def _attribute(root: Element, path: str, name: str) -> str:
    element = _find(root, path)
    return "" if element is None else element.get(name, "")


def _akoma_ntoso(file: SourceFile, content: bytes, root: Element) -> Record:
    address = _attribute(root, "FRBRExpression/FRBRuri", "value")
    author = _attribute(root, "FRBRWork/FRBRauthor", "href").removeprefix("#")
    bodies = {each.get("eId"): each.get("showAs") for each in root.iter("{*}TLCOrganization")}
    date = _attribute(root, "FRBRWork/FRBRdate", "date") or _attribute(root, "docDate", "date")
    # The National Archives' stand-in for a date that it does not know.
    is_unknown = _attribute(root, "FRBRWork/FRBRdate", "name") == "dummy"
    kind = name_of(root[0]) if len(root) else ""
    name = _attribute(root, "FRBRWork/FRBRname", "value")
    titles = (
        name if kind == "judgment" else "",  # Of an act, it may be only a kind or a number.
        _line(root, "shortTitle", "docTitle", "proprietary/title", "longTitle"),
        _attribute(root, "FRBRWork/FRBRalias", "value"),
        name,
    )
    return record_of_file(
        file,
        content,
        text_of(root, _role),
        id=address,
        title=next(filter(None, titles), None),
        date=None if is_unknown else date[:10],
        type=kind,
        source=bodies.get(author),
        language=_attribute(root, "FRBRlanguage", "language"),
        citation=_line(root, "proprietary/cite", "neutralCitation"),
        docket=_line(root, "docketNumber", "proprietary/caseNumber"),
        url=address if is_web_address(address) else None,
        descriptors=[each.get("showAs") or each.get("value") for each in root.iter("{*}keyword")],
        headnotes=[
            line_of(each, _role)
            for each in root.iter("{*}block", "{*}blockContainer", "{*}container", "{*}hcontainer")
            if each.get("name", "").lower() in ("headnote", "headnotes", "summary")
        ],
    )


def _uslm_law(file: SourceFile, content: bytes, root: Element) -> Record:
    citations = [line_of(each, _role) for each in root.iterfind("{*}meta/{*}citableAs")]
    return record_of_file(
        file,
        content,
        text_of(root, _role),
        id=root.get("identifier"),
        title=_line(root, "meta/title", "officialTitle"),
        date=_line(root, "meta/approvedDate", "meta/date")[:10],
        type="bill" if name_of(root) in ("bill", "resolution") else "statute",
        language=root.get(_XML_LANGUAGE),
        citation=citations[0] if citations else None,
        parallel_citations=citations[1:],
    )


def _code_title(file: SourceFile, content: bytes, root: Element) -> Entries:
    """One document a section, and one for the notes on the title and its chapters."""
    shared: dict[str, Any] = {"type": "statute", "source": "US Code", "language": "en"}
    used: dict[str, int] = {}
    for section in root.findall(".//{*}section"):
        # Sections quoted in notes have no identifier.
        if cited := _CODE_SECTION.match(section.get("identifier", "")):
            key, citation = cited[0], f"{cited[1]} U.S.C. § {cited[2]}"
            used[key] = used.get(key, 0) + 1  # Congress has enacted some numbers twice.
            original = etree.tostring(section, encoding="utf-8", with_tail=False)
            heading = line_of(section.find("{*}heading"), _role)
            for printed in (*section.findall("{*}num"), *section.findall("{*}heading")):
                printed.clear()
            record = record_from(
                shared
                | {
                    "id": key if used[key] == 1 else f"{key} ({used[key]})",
                    "title": f"{citation}. {heading}",
                    "citation": citation,
                    "text": text_of(section, _role),
                }
            )
            record.original = OriginalFile(f"{cited[1]}-usc-{cited[2]}.xml", original)
            section.clear()
            yield record
    if notes := text_of(root, _role):
        name = _line(root, "meta/title") or file.path.stem
        title = f"US Code, {name}: headings and notes" if used else name
        yield record_of_file(file, content, notes, id=root.get("identifier"), title=title, **shared)
