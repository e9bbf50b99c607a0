"""Tells a dissent or a concurrence from the opinion of the court, by its heading."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from legalsearch.index.arrays import Rows

if TYPE_CHECKING:
    from legalsearch.index.view import View

_LONGEST_HEADING = 500
_MARKS = re.compile(r"(?:[^\w\"“‘]|\d)*")  # of paragraphs, pages and footnotes
_OFFICE = (
    r"(?:the\s+)?(?:(?:chief|senior|circuit|district|presiding|associate)\s+)*(?:justice|judge)"
)
_NAME = r"(?-i:[A-ZÀ-Þ][\w'’.-]{0,20}(?: [A-ZÀ-Þ][\w'’.-]{0,20}){0,2}?)"
_MISTER = r"(?:m[rs]s?\.\s*)?"
_JUDGE = re.compile(
    rf"{_MISTER}(?P<office>{_OFFICE})\s+(?P<name>{_NAME})"
    rf"(?:\s+and\s+{_MISTER}{_OFFICE}\s+(?P<coauthor>{_NAME}))?"
    r"(?=\s*(?:[,;(]|$)|\s+(?:with whom|concurring|dissenting))"
    rf"|(?P<surname>{_NAME}),\s*(?P<title>{_OFFICE}|(?:[CP]\.\s?)?J\.)",
    re.I,
)
_STANCE = (
    r"(?:concurring|dissenting)(?:,?\s+(?:(?:in|parts?|and|the|judgments?|result|opinion|from|of"
    r"|denial|certiorari|as|to|with|except|specially|concurring|dissenting|court|[ivx]+"
    r"|\d[\d–—-]*)\b|(?:nos?|post, p)\.|post, \d+ U\.S\. at))*+"
)
# It ends its sentence: "Justice Black, dissenting, thought otherwise" is no heading.
_HEADING = re.compile(rf"[,;( ](?:specially\s+)?(?P<stance>{_STANCE})(?:\)?\s*[.:]|\W*$)", re.I)
_OF_THE_COURT = re.compile(r"\b(?:delivered|announced)\s+the\s+(?:opinion|judgment)", re.I)
_LABEL = re.compile(
    r"\W*(?:(?P<dissent>dissent(?:ing opinion)?|voto (?:de )?vencid[oa])"
    r"|concurrence|concurring opinion)(?: (?:of|by) (?P<judge>[^,;]{1,50}))?\W*",
    re.I,
)


class Role(TextChoices):
    DISSENT = "dissent", _("Dissent")
    CONCURRENCE = "concurrence", _("Concurrence")
    BOTH = "both", _("Concurring in part, dissenting in part")


_CODES = (None, *Role)


class Separate(NamedTuple):
    role: Role
    description: str  # "Rehnquist, J., dissenting"


def opinion_role(first_line: str) -> Role | None:
    separate = _separate(_opening(first_line))
    return separate.role if separate else None


def role_code(text: str) -> int:
    """What the index keeps of a document's role. Reads only the opening of the text."""
    return _CODES.index(opinion_role(text[:_LONGEST_HEADING].lstrip().partition("\n")[0]))


def role_of(view: "View", row: int) -> Role | None:
    return _CODES[view.arrays.role[row]]


def rows_of_role(view: "View", name: str) -> Rows:
    """One that concurs in part and dissents in part is both. The court's are all the rest."""
    roles = [None] if name == "court" else [Role(name), Role.BOTH]
    return np.flatnonzero(view.visible & np.isin(view.arrays.role, list(map(_CODES.index, roles))))


def role_at(view: "View", row: int, offset: int) -> Role | None:
    """Of the opinion that holds this character, for one text can hold several."""
    text = view.arrays.field_text(row, "text")
    line_end = text.find("\n", offset)
    opinions = [separate for _, separate in opinions_in(text[:line_end] if line_end > 0 else text)]
    return opinions[-1].role if opinions and opinions[-1] else None


def opinions_in(text: str) -> Iterator[tuple[int, Separate | None]]:
    """The offset at which each opinion of a case begins; None marks the court's."""
    offset = 0
    for line in text.split("\n"):
        opening = _opening(line)
        if separate := _separate(opening):
            yield offset, separate
        elif _is_the_courts(opening):
            yield offset, None
        offset += len(line) + 1


def _opening(line: str) -> str:
    """Without the paragraph's number."""
    return _MARKS.sub("", line[:_LONGEST_HEADING], count=1).rstrip()


def _is_the_courts(line: str) -> bool:
    verb = _OF_THE_COURT.search(line, 0, 80)
    return bool(verb and _JUDGE.match(line[: verb.start()].strip()))


def _separate(line: str) -> Separate | None:
    if label := _LABEL.fullmatch(line):
        stance = "dissenting" if label["dissent"] else "concurring"
        who = _judge(label["judge"] or "") or label["judge"]
        description = f"{who}, {stance}" if who else f"{stance} opinion"
        return Separate(Role.DISSENT if label["dissent"] else Role.CONCURRENCE, description)
    who = _judge(line)
    heading = who and _HEADING.search(line)
    if not heading or not _only_joined(line[: heading.start()]):
        return None
    stance = " ".join(heading["stance"].split())
    stance = stance.lower() if stance.isupper() else stance[0].lower() + stance[1:]
    if "dissenting" not in stance:
        role = Role.CONCURRENCE
    else:
        role = Role.BOTH if "concurring" in stance else Role.DISSENT
    return Separate(role, f"{who}, {stance}")


def _only_joined(opening: str) -> bool:
    """Whether nothing stands between the judge and the stance but those who join the opinion."""
    judge = _JUDGE.match(opening)
    rest = _opening(opening[judge.end() :]).lower() if judge else "?"
    return not rest or rest.startswith(("with whom", "joined by", "whom"))


def _judge(line: str) -> str | None:
    if not (match := _JUDGE.match(line)):
        return None
    name = _cased(match["name"] or match["surname"])
    if match["coauthor"]:
        return f"{name} and {_cased(match['coauthor'])}, JJ."
    office = (match["office"] or match["title"]).lower()
    return f"{name}, {'C.J.' if 'chief' in office or office.startswith('c.') else 'J.'}"


def _cased(name: str) -> str:
    if not name.removeprefix("Mc").isupper():
        return name
    return re.sub(r"(?<=Mc)\w", lambda letter: letter[0].upper(), name.title())
