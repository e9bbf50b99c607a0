"""Word files: paragraphs with their automatic numbers, tables, text boxes and footnotes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from legalsearch.documents.readers.base import Entries, Options, SourceFile
from legalsearch.documents.readers.captions import is_title, record_of_file
from legalsearch.documents.readers.markup import Element, name_of, parse_xml
from legalsearch.documents.readers.numbering import numeral, whole_number
from legalsearch.documents.readers.unpacking import office_parts
from legalsearch.errors import UserError

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, the second copy of a text box, and formatting (where a "tab" is a tab stop).
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}tabs", "{*}pPrChange")
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_NOTES = {"footnote": "1", "endnote": "i"}


def read(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    parts = office_parts(content)
    main = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        raise UserError(_("it is damaged, or not a Word file"))

    def part(name: str) -> Element:
        root = parse_xml(parts.get(name, b"<missing/>"))
        for unseen in list(root.iter(*_UNSEEN)):
            unseen.clear()
        return root

    body = part(main)
    numbers = _Numbers(part("word/numbering.xml"), part("word/styles.xml"))
    marks: dict[tuple[str, str], str] = {}
    for kind, style in _NOTES.items():
        for number, reference in enumerate(body.iter(f"{{*}}{kind}Reference"), 1):
            marks[kind, _attribute(reference, "id")] = f"[{numeral(number, style)}]"
    paragraphs = list(_paragraphs(body, numbers, marks))
    for kind in _NOTES:
        for note in part(f"word/{kind}s.xml"):
            if mark := marks.get((kind, _attribute(note, "id"))):
                paragraphs.append(f"{mark} " + "\n\n".join(_paragraphs(note, numbers, {})))
    titles = [part("docProps/core.xml").findtext("{*}title") or ""]
    titles += (
        _text(each, {}) for each in body.iter("{*}p") if _value(each, "pPr/pStyle") == "Title"
    )
    title = next(filter(is_title, titles), None)
    yield record_of_file(file, content, "\n\n".join(paragraphs), title=title)


def _paragraphs(
    root: Element, numbers: "_Numbers", marks: dict[tuple[str, str], str]
) -> Iterator[str]:
    for paragraph in root.iter("{*}p"):
        text = _text(paragraph, marks)
        if not text and paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            continue  # Deleted whole, so it takes no number.
        number = numbers.next_for(paragraph)
        if text:
            yield f"{number} {text}".lstrip()


def _text(paragraph: Element, marks: dict[tuple[str, str], str]) -> str:
    pieces = []
    for run in paragraph.iter("{*}r"):
        if next(run.iterancestors("{*}p")) is not paragraph:
            continue  # in a text box, whose paragraphs come next
        for element in run:
            name = name_of(element)
            if name == "t":
                pieces.append(element.text or "")
            elif name.endswith("noteReference"):
                pieces.append(marks.get((name[: -len("Reference")], _attribute(element, "id")), ""))
            else:
                pieces.append(_CHARACTERS.get(name, ""))
    return "\n".join(" ".join(line.split()) for line in "".join(pieces).split("\n")).strip()


def _attribute(element: Element, name: str) -> str:
    namespace = element.tag.removesuffix(name_of(element))
    return element.get(namespace + name, "")


def _value(parent: Element, path: str) -> str:
    found = None if parent is None else parent.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _attribute(found, "val")


class _Numbers:
    """Word stores a list's rules, not its numbers."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = {_attribute(each, "styleId"): each for each in styles.iter("{*}style")}
        self._lists = {_attribute(each, "numId"): each for each in numbering.iter("{*}num")}
        self._levels = {
            (_attribute(rules, "abstractNumId"), whole_number(_attribute(level, "ilvl"), 0)): level
            for rules in numbering.iter("{*}abstractNum")
            for level in rules.iter("{*}lvl")
        }
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[str] = set()

    def next_for(self, paragraph: Element) -> str:
        list_id = self._inherited(paragraph, "numId")
        depth = whole_number(self._inherited(paragraph, "ilvl"), 0)
        rules = _value(self._lists.get(list_id), "abstractNumId")
        level = self._levels.get((rules, depth))
        if level is None:
            return ""
        if _value(level, "numFmt") == "bullet":
            return "•"
        counts = self._counts[rules]
        counts[depth] = counts[depth] + 1 if depth in counts else self._start(rules, depth)
        if list_id not in self._begun:
            self._begun.add(list_id)
            for override in self._lists[list_id].iter("{*}lvlOverride"):
                if _attribute(override, "ilvl") == str(depth):
                    counts[depth] = whole_number(_value(override, "startOverride"), counts[depth])
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            style = _value(self._levels.get((rules, at)), "numFmt")
            number = counts.get(at, self._start(rules, at))
            return "" if style == "none" else numeral(number, _STYLES.get(style, "1"))

        return re.sub(r"%(\d)", written, _value(level, "lvlText")[:100])

    def _start(self, rules: str, depth: int) -> int:
        return whole_number(_value(self._levels.get((rules, depth)), "start"), 1)

    def _inherited(self, paragraph: Element, name: str) -> str:
        holder, parent = paragraph, "pPr/pStyle"
        for _step in range(10):  # Styles may be based on one another in a ring.
            if value := _value(holder, f"pPr/numPr/{name}"):
                return value
            holder, parent = self._styles.get(_value(holder, parent)), "basedOn"
        return ""
