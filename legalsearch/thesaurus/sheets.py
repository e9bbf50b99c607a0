"""Reads a spreadsheet into facts: BT/NT/UF/RT columns, a column a level, or “A > B” paths."""

import re
from collections import defaultdict
from itertools import pairwise

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from legalsearch.documents.readers.tables import Table, read_table
from legalsearch.errors import UserError
from legalsearch.text.folding import label_key
from legalsearch.thesaurus import files
from legalsearch.thesaurus.describing import name_of
from legalsearch.thesaurus.facts import (
    DEPRECATED,
    SINGLE,
    Fact,
    Facts,
    Vocabulary,
    is_uri,
    tidy,
    values,
)
from legalsearch.thesaurus.headings import IN_A_LANGUAGE, PATH_STEP, Column, column_for, lay_out
from legalsearch.thesaurus.languages import is_tag
from legalsearch.thesaurus.lookup import comparable

_GUARDED_FORMULA = re.compile(r"^'(?='*[=+@-])")
_DEPRECATED = {"deprecated", "obsolete", "merged", "obsoleto", "descontinuado"}
_REFERENCES = ("broader", "narrower", "related", "successor", "use")

Cell = tuple[Column, str]
Step = tuple[str, str]  # of a path: a language and a label


def read(source: files.Source, language: str = "") -> Vocabulary:
    """Concepts are keyed by URI where the sheet gives one. `language` is for untagged columns."""
    with files.naming(source.name):
        table = read_table(source.name, source.content, lambda cell: column_for(cell) is not None)
    files.check_count(source.name, len(table.rows))
    return _Sheet(source.name, table, language).vocabulary


def split_cell(cell: str) -> list[str]:
    """Several values stand on lines of their own, or between bars, or else between semicolons."""
    separator = r"\n" if "\n" in cell else r"(?<!\\)\|" if "|" in cell else ";"
    return [text for part in re.split(separator, cell) if (text := tidy(part.replace("\\|", "|")))]


class _Sheet:
    def __init__(self, name: str, table: Table, language: str) -> None:
        self.name, self.language = name, language
        self.concepts: Facts = {}
        self.vocabulary = Vocabulary(self.concepts)
        self._named: dict[str, list[str]] = defaultdict(list)  # keys by any name, case aside
        self._alike: dict[str, list[str]] = defaultdict(list)  # by label, accents aside too
        self._implied_names: list[str] = []
        self._references: list[tuple[int, str, Column, str]] = []
        self._listed: set[str] = set()
        self._branch: list[Step] = []
        self._previous = ""
        columns, rows = lay_out(name, table, self.vocabulary.warnings)
        self._main = next((c for c in columns if c and c.role in ("preferred", "level")), None)
        self._identified = any(c and c.role == "uri" for c in columns)
        for row in rows:
            if not any(map(label_key, row.cells)):
                continue  # A ruled line.
            cells = [_GUARDED_FORMULA.sub("", cell) for cell in row.cells]
            self._read_row(row.line, [(c, t) for c, t in zip(columns, cells, strict=False) if c])
        for reference in self._references:
            self._link(*reference)
        if self._implied_names:
            warning = _("Terms that are referred to but have no row of their own: %s.")
            self._warn(warning % Truncator("; ".join(self._implied_names)).chars(500))
        self._mention_near_twins()
        slots = {
            (column.role, self._tag(column) if column.role in IN_A_LANGUAGE else "")
            for column in filter(None, columns)
        }
        if ("level", "") in slots or self._branch:
            slots.add(("broader", ""))
            self._mention_namesakes()
        self.vocabulary.stated = dict.fromkeys(self._listed, slots)

    def _tag(self, column: Column) -> str:
        return column.language or self.language

    def _read_row(self, line: int, cells: list[Cell]) -> None:
        cells = [(column, text) for column, text in cells if text or column.role == "level"]
        own = {column.role: tidy(text) for column, text in reversed(cells)}
        language = own.get("language", "").lower()
        if language and not is_tag(language):
            self._refuse(line, _("“%s” is not a language code such as en or pt.") % language)
        if "uri" in own and not is_uri(own["uri"]):
            self._refuse(line, _("“%s” is not a URI.") % own["uri"])
        cells = [
            (c._replace(language=c.language or language or self.language), t) for c, t in cells
        ]
        path, cells = self._path(cells)
        if path and "use" in own:
            self._references.append((line, path[-1][1], Column("use", path[-1][0]), own["use"]))
            return
        if path or "uri" in own:
            keys = [self._concept(tag, label) for tag, label in path[:-1]]
            tag, label = path[-1] if path else ("", "")
            keys.append(self._concept(tag, label, own.get("uri", ""), own.get("notation", "")))
            for parent, child in pairwise(keys):
                if parent != child:
                    self.concepts[child].add(("broader", "", parent))
            self._previous = keys[-1]
        elif not any(text for _column, text in cells):
            return
        elif not self._previous or "notation" in own:
            self._warn(_("Line %d names no term, and was left out.") % line)
            return
        # A row without a term goes on with the one above it.
        self._listed.add(self._previous)
        for column, text in cells:
            self._read_cell(line, self._previous, column, text)

    def _path(self, cells: list[Cell]) -> tuple[list[Step], list[Cell]]:
        """The row's term and those above it; and the cells left over."""
        levels = [cell for cell in cells if cell[0].role == "level"]
        steps, translations = self._levels(sorted(levels, key=lambda cell: cell[0].depth))
        rest = [cell for cell in cells if cell[0].role != "level"] + translations
        term = next((cell for cell in cells if cell[0].role == "preferred"), None)
        if term:
            rest.remove(term)
            steps = [*steps, (term[0].language, tidy(term[1]))]
        if self._identified and self._main and self._main.role == "preferred":
            return steps, rest
        path = [(tag, part) for tag, text in steps for part in PATH_STEP.split(text) if part]
        if len(path) > 1 and not levels:
            self._branch = path
            rest = [(c, PATH_STEP.split(t)[-1] if c.role == "preferred" else t) for c, t in rest]
        return path, rest

    def _levels(self, levels: list[Cell]) -> tuple[list[Step], list[Cell]]:
        """The path in the first language of the level columns, and its last term in the others."""
        leading = [cell for cell in levels if cell[0].language == levels[0][0].language]
        steps = [(column.language, tidy(text)) for column, text in leading]
        filled = [at for at, (_language, label) in enumerate(steps) if label]
        if not filled:
            return [], []
        first, last = filled[0], filled[-1]
        # Blank cells on the left repeat the row above, as in an indented outline.
        above = (self._branch + [("", "")] * first)[:first]
        self._branch = above + steps[first : last + 1]
        translations = [
            (Column("preferred", column.language), text)
            for column, text in levels
            if column.depth == leading[last][0].depth and text and (column, text) not in leading
        ]
        return self._branch, translations

    def _concept(self, language: str, label: str, uri: str = "", notation: str = "") -> str:
        """Rows are of one concept if they agree in URI, else in notation, else in label."""
        key = uri or (f"#{notation}" if notation else "")
        namesakes = self._named[label.casefold()] if label else []
        if not key:
            key = namesakes[0] if namesakes else f"={label.casefold()}"
        elif key not in self.concepts and not uri:
            # A term first met as a step of a path gets its notation when its own row comes.
            unnumbered = f"={label.casefold()}"
            waits = unnumbered in self.concepts and unnumbered not in self._listed
            key = next(iter(self._named[key]), unnumbered if waits else key)
        self.concepts.setdefault(key, set())
        files.check_count(self.name, len(self.concepts))
        for fact in [("preferred", language, label), ("uri", "", uri), ("notation", "", notation)]:
            if fact[2]:
                self._add(key, fact)
        return key

    def _add(self, key: str, fact: Fact) -> None:
        name, language, text = fact
        held = self.concepts[key]
        rival = next((f for f in held if f[:2] == fact[:2]), None) if name in SINGLE else None
        if rival is None:
            held.add(fact)
            alias = {"preferred": text.casefold(), "uri": text, "notation": f"#{text}"}.get(name)
            if alias and key not in self._named[alias][-1:]:
                self._named[alias].append(key)
                if name == "preferred":
                    self._alike[comparable(text)].append(key)
        elif name == "note" and text not in rival[2]:
            held ^= {rival, (name, language, f"{rival[2]} {text}")}
        elif name == "preferred" and text.casefold() != rival[2].casefold():
            held.add(("alternative", language, text))

    def _read_cell(self, line: int, key: str, column: Column, text: str) -> None:
        if column.role in ("preferred", "note"):
            self._add(key, (column.role, column.language, tidy(text)))
        elif column.role in ("alternative", "hidden"):
            self.concepts[key].update((column.role, column.language, t) for t in split_cell(text))
        elif column.role == "status" and label_key(text) in _DEPRECATED:
            self.concepts[key].add(DEPRECATED)
        elif column.role in _REFERENCES:
            self._references.append((line, key, column, text))

    def _find(self, text: str) -> list[str]:
        exact = self._named.get(text) or self._named[f"#{text}"] or self._named[text.casefold()]
        return list(dict.fromkeys(exact or self._alike[comparable(text)]))

    def _link(self, line: int, key: str, column: Column, cell: str) -> None:
        texts = [tidy(cell)] if self._named[tidy(cell).casefold()] else split_cell(cell)
        parts = [part.strip() for part in cell.split(",")]
        if len(texts) == 1 and not self._find(texts[0]) and all(map(self._find, parts)):
            texts = parts
        for text in texts:
            found = self._find(text) or self._find(PATH_STEP.split(text)[-1])
            if len(found) > 1:
                self._refuse(line, _("several terms are called “%s”: give the notation.") % text)
            other = found[0] if found else self._implied(column, text)
            if column.role == "use":
                self.concepts[other].add(("alternative", column.language, key))
            elif column.role == "successor":
                self._add(key, ("successor", "", other))
                self.concepts[key].add(DEPRECATED)
            if column.role in ("broader", "related"):
                self.concepts[key].add((column.role, "", other))
            if column.role in ("narrower", "related"):
                self.concepts[other].add((column.role.replace("narrower", "broader"), "", key))

    def _implied(self, column: Column, text: str) -> str:
        """A term that is referred to but has no row of its own."""
        self._implied_names.append(text)
        if is_uri(text):
            return self._concept("", "", uri=text)
        return self._concept((self._main and self._main.language) or column.language, text)

    def _mention_namesakes(self) -> None:
        """“General” under two headings may have been meant as two terms."""
        for key, facts in self.concepts.items():
            if len(values(facts, "broader")) > 1:
                warning = _("“%s” stands under several terms, and was read as one concept.")
                self._warn(warning % name_of(self.concepts, key))

    def _mention_near_twins(self) -> None:
        """“Contract” and “Contract.” were probably meant as one term."""
        for keys in self._alike.values():
            names = {name_of(self.concepts, key) for key in keys if key.startswith("=")}
            if len(names) > 1:
                warning = _("These are spelled almost alike, and were read as different terms: %s")
                self._warn(warning % "; ".join(sorted(names)))

    def _warn(self, warning: str) -> None:
        self.vocabulary.warnings.append(warning)

    def _refuse(self, line: int, reason: str) -> None:
        place = _("%(file)s, line %(line)d") % {"file": self.name, "line": line}
        raise UserError(f"{place}: {reason}")
