"""What the columns of a thesaurus spreadsheet mean, by their headings."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from legalsearch.documents.readers.tables import Row, Table
from legalsearch.errors import UserError
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.languages import is_tag

_SPELLINGS = {
    "preferred": "term, terms, label, preferred, preferred term, preferred label, preflabel, "
    "pref label, descriptor, descriptors, concept, name, heading, subject heading, path, "
    "hierarchy, termo, termos, descritor, descritores, conceito, termo preferido, nome, caminho",
    "alternative": "uf, used for, use for, synonym, synonyms, altlabel, altlabels, alt label, "
    "alt labels, alternative label, alternative labels, non preferred terms, up, usado por, "
    "usado para, sinonimo, sinonimos",
    "hidden": "hidden, hiddenlabel, hidden label, hidden labels",
    "note": "sn, scope note, scope notes, scopenote, note, notes, definition, description, ne, "
    "nota, notas, nota explicativa, nota de ambito, definicao",
    "broader": "bt, broader, broader term, broader terms, broader concept, parent, parents, "
    "parent term, parent id, parent code, tg, termo geral, termo generico",
    "narrower": "nt, narrower, narrower term, narrower terms, children, te, termo especifico",
    "related": "rt, related, related term, related terms, see also, tr, termo relacionado",
    "use": "use, see, usar, ver",
    "successor": "replaced by, successor, substituido por",
    "status": "status, estado",
    "uri": "uri, iri, concept uri",
    "notation": "notation, code, id, identifier, term id, concept id, codigo, notacao",
    "language": "language, lang, lingua, idioma",
}
_ROLES = {name: role for role, names in _SPELLINGS.items() for name in names.split(", ")}
_LANGUAGE_NAMES = {"english": "en", "ingles": "en", "portuguese": "pt", "portugues": "pt"}
_LANGUAGE_NAMES |= {"en": "en", "pt": "pt"}
_LEVEL = re.compile(r"(?:level|lvl|l|nivel|tier) ?(\d+)")
_TAGGED = re.compile(r"(.+?)[\s_@:(\[.-]+([a-z]{2,3}(?:-[a-z0-9]{2,8})*|[^\W\d_]+)[)\]]?", re.I)
PATH_STEP = re.compile(r"\s+(?:>+|›|»|->|→)\s+|(?<=\w\w)>(?=\w)")
IN_A_LANGUAGE = ("preferred", "alternative", "hidden", "note")


class Column(NamedTuple):
    role: str  # a field, or narrower, use, language or level
    language: str = ""
    depth: int = 0


def column_for(heading: str) -> Column | None:
    key = label_key(heading).removeprefix("skos ")
    if key in _ROLES:
        return Column(_ROLES[key])
    if key in _LANGUAGE_NAMES:
        return Column("preferred", _LANGUAGE_NAMES[key])
    if level := _LEVEL.fullmatch(key):
        return Column("level", depth=int(level[1]))
    tagged = _TAGGED.fullmatch(heading.strip()) if len(heading) < 60 else None
    column = column_for(tagged[1]) if tagged else None
    if not tagged or not column:
        return None
    if column_for(tagged[2]) == column:  # “Broader term (BT)”
        return column
    tag = _LANGUAGE_NAMES.get(label_key(tagged[2]), tagged[2].lower())
    # Three letters may be any word, as in “Term key”, unless they are marked as a tag.
    marked = len(tag.partition("-")[0]) == 2 or any(mark in heading for mark in "(@")
    if marked and is_tag(tag) and column.role in (*IN_A_LANGUAGE, "level"):
        return column._replace(language=tag)
    return None


def lay_out(name: str, table: Table, warnings: list[str]) -> tuple[list[Column | None], list[Row]]:
    """The meaning of each column, and the rows of terms. What had to be assumed is said."""
    header, rows = table.header, table.rows
    columns = [column_for(heading) for heading in header]
    if not any(columns) and _is_data(table):
        rows = [Row(1, header), *rows]
        warnings.append(_("No heading was recognised, so the first row was read as terms too."))
        if len(header) > 1 or _is_outline(rows):
            width = max(len(row.cells) for row in rows)
            return [Column("level", depth=depth) for depth in range(width)], rows
        columns = [Column("preferred")]
    if len(columns) == 1:  # In a plain list, a comma belongs to the term.
        rows = [Row(line, [", ".join(cells)]) for line, cells in rows]
    if overflowing := next((row for row in rows if len(row.cells) > len(columns)), None):
        reason = _("%(file)s, line %(line)d: more cells than headings. Is a comma unquoted?")
        raise UserError(reason % {"file": name, "line": overflowing.line})
    unknown = [at for at, c in enumerate(columns) if not c and any(row.cells[at] for row in rows)]
    headings = ", ".join(f"“{header[at]}”" for at in unknown)
    if any(column and column.role in ("preferred", "level") for column in columns):
        if unknown:
            warnings.append(_("Columns that were not understood, and left out: %s.") % headings)
    elif unknown:
        warnings.append(_("These columns were read as terms, the broadest first: %s.") % headings)
        for depth, at in enumerate(unknown):
            columns[at] = Column("level", depth=depth)
    else:
        reason = _("%s has no column of terms. Head one “Term”, or several “Level 1”, “Level 2”.")
        raise UserError(reason % name)
    return columns, rows


def _is_data(table: Table) -> bool:
    """Whether a first row of unknown words is already part of the hierarchy."""
    first = table.header[0]
    return len(table.header) == 1 or any(row.cells[0] == first for row in table.rows)


def _is_outline(rows: list[Row]) -> bool:
    """Whether rows repeat the term above, or leave its cell blank."""
    firsts = [row.cells[0] for row in rows]
    has_paths = any(PATH_STEP.search(first) for first in firsts)
    return not has_paths and ("" in firsts or firsts.count(firsts[0]) > 1)
