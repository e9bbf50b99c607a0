"""What the columns of a thesaurus spreadsheet mean, by their headings."""

import re
from typing import NamedTuple

from legalsearch.text.folding import label_key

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
    is_tag = len(tag.partition("-")[0]) == 2 or heading.rstrip(") ").endswith(
        (f"({tag}", f"@{tag}")
    )
    if is_tag and len(tag.partition("-")[0]) <= 3 and column.role in (*IN_A_LANGUAGE, "level"):
        return column._replace(language=tag)
    return None
