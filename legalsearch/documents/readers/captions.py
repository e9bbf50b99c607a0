"""What the opening lines of a judgment, brief or memo say about it."""

import re
from typing import Any

from django.utils.translation import gettext as _

from legalsearch.documents.dates import dates_in
from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.records import Record, record_from
from legalsearch.errors import UserError

_LONGEST_LINE = 250
_CITATION = re.compile(
    r"(?:Neutral Citation(?: Number| No\.?)?:? |Cite as:? )?"
    r"(\[\d{4}\] [A-Z]{2,}[A-Za-z ]* \d+(?: \(\w+\))?|ECLI:[\w:.]+"
    r"|\d+ (?=[^(]*\.)[A-Z][\w. ]{1,20} \d+)(?: \([^()]*\d{4}\))?"
)
_DOCKET = re.compile(
    r"(?:(?:Case|Claim|Appeal|Docket|Civil Action) (?:No|Number)s?[.:]*|Nos?\."
    r"|Proc(?:esso|\.)(?: n\.? ?[º°o]\.?)?:?) ?([\w:-]*\d[\w/.:–-]*?)\.?(?: (?:Argued|Decided).*)?",
    re.IGNORECASE,
)
_DECIDED = re.compile(
    r"\b(?:Decided|Filed|Delivered|Handed down)\b[: ].*|^(?:Judgment )?(?:Dated?|Data)\b[: ].*",
    re.IGNORECASE,
)
_ONLY_A_DATE = re.compile(r"\(?(?:\w+, )?(?:\w+\.?,? ){2}(?:de \w+ de )?\d{4}\.?\)?")
_NOT_THE_DECISION = re.compile(r"argued|submitted|hear(?:d|ing)", re.IGNORECASE)
_VERSUS = re.compile(r"[-–— ]*(?:vs?\.?|versus|against)[-–— ]*|[-–—] ?and ?[-–—]", re.IGNORECASE)
_ONE_LINE_PARTIES = re.compile(r"(.+?) (?:vs?\.?|V\.) (.+)")
_ROLE = re.compile(
    r"[,\s]*\b(?:(?:petitioner|respondent|plaintiff|defendant|appellant|appellee|claimant"
    r"|applicant)s?[-/ ]?)+[,.\s]*$",
    re.IGNORECASE,
)
_FILING = re.compile(r"(?:REPLY )?(?:BRIEF|MOTION|PETITION|MEMORANDUM) (?:BY|FOR|IN|OF|TO) ")
_SUBJECT = re.compile(r"(?:Re|Subject|Assunto) ?: ?(.{4,})", re.IGNORECASE)
_RULE = re.compile(r"[_=—–-]{4,}")
_PROSE_WORD = re.compile(r"\b(?!(?:of|the|and|for|et|al|ex|rel|de|da|do|on|re)\b)[a-z]{2,}\b")
_NOT_A_TITLE = re.compile(
    r"\b(?:in the .*court|supreme court of|privileged|confidential|dear|page \d)\b|^\w+:"
    # A letterhead names the firm, and a banner the kind of paper, not this one.
    r"|\b(?:LLP|P?LLC|P\.C\.|attorneys at law|law (?:firm|offices?)|solicitors|advogados)(?!\w)"
    r"|^(?:\w+ )?(?:memorandum|memo|fax|facsimile)(?: cover| sheet| message| transmittal)*$",
    re.IGNORECASE,
)
# The US Supreme Court's title property reads "11-1377 A v. B (11/26/2012)".
_FILING_MARKS = re.compile(r"^\d\d-\d+ (?=.* v\. )| \(\d\d/\d\d/\d{4}\)$")
# What word processors and templates leave in a file's title property.
_LEFTOVER = re.compile(
    r"goes here|^untitled|^microsoft word|\.(?:docx?|pdf|rtf|html?|wpd|indd|dvi)$|\btemplate$"
    r"|^(?:word |new )?(?:document|title|page) ?\d*$|^\W*$",
    re.IGNORECASE,
)


def caption_of(text: str) -> dict[str, Any]:
    """The title, date, citations and docket, as far as lines of their own give them."""
    lines: list[str] = []
    for line in text[:6000].split("\n"):
        if line := " ".join(_RULE.sub(" ", line).split()):
            if len(line) > _LONGEST_LINE or len(lines) == 40:
                break
            lines.append(line)
    citations = [found[1] for found in map(_CITATION.fullmatch, lines[:8]) if found]
    fields = {
        "title": next((found[1] for found in map(_SUBJECT.fullmatch, lines[:20]) if found), None)
        or _parties(lines),
        "date": _date(lines),
        "citation": citations[0] if citations else None,
        "parallel_citations": citations[1:],
        "docket": next((found[1] for found in map(_DOCKET.fullmatch, lines) if found), None),
    }
    return {name: value for name, value in fields.items() if value}


def record_of_file(file: SourceFile, content: bytes, text: str, **stated: Any) -> Record:
    """A file that is one document. What its format states outranks what its caption suggests."""
    if not text.strip():
        raise UserError(_("it holds no text"))
    title = _FILING_MARKS.sub("", stated.get("title") or "")
    stated["title"] = title if is_title(title) else None
    fields = {"id": file.name, "text": text} | caption_of(text)
    fields |= {name: value for name, value in stated.items() if value}
    fields.setdefault("title", _heading(text) or file.path.stem.replace("_", " "))
    record = record_from(fields)
    record.original = file.original(content)
    return record


def is_title(stated: str) -> bool:
    return not _LEFTOVER.search(stated.strip())


def _date(lines: list[str]) -> str | None:
    terse = (line for line in lines if len(_PROSE_WORD.findall(line)) < 3)
    labelled = [found[0] for found in map(_DECIDED.search, terse) if found]
    alone = [line for line in lines if _ONLY_A_DATE.fullmatch(line)]
    for line in labelled + alone:
        if not _NOT_THE_DECISION.search(line) and (dates := dates_in(line)):
            return dates[0].date.isoformat()
    return None


def _parties(lines: list[str]) -> str | None:
    for at, line in enumerate(lines):
        if _VERSUS.fullmatch(line):
            first, second = _party(lines[:at][::-1][:2]), _party(lines[at + 1 : at + 3])
            if first and second:
                filing = next(filter(_FILING.match, lines[at:]), None)
                return f"{first} v. {second}" + (f": {filing}" if filing else "")
        elif _ONE_LINE_PARTIES.fullmatch(line) and at < 12:
            if not _PROSE_WORD.search(line.replace(" vs", "")):
                return _without_full_stop(line)
        elif len(_PROSE_WORD.findall(line)) > 8:
            break  # The body has begun, and any case that it names is another one.
    return None


def _party(nearest: list[str]) -> str:
    """The first of these lines that is more than a role, up to any description of the party."""
    name = next(filter(None, (_ROLE.sub("", line) for line in nearest)), "")
    name = re.split(r",? (?:in (?:his|her|their) |et al\b)", name, flags=re.IGNORECASE)[0]
    return _without_full_stop(re.sub(r"^\(?\d[.)] ", "", name).rstrip(", "))


def _without_full_stop(name: str) -> str:
    """Drops a footnote mark too, but leaves the stop of “Co.” or “Inc.”."""
    return re.sub(
        r"(?i)(?<=\w{4})(?<!assn|bros|comm|corp|dept|dist|ltda)\.$",
        "",
        re.sub(r" ?(?:\[[\d*]+\]|\*)$", "", name),
    )


def _heading(text: str) -> str | None:
    first, _gap, rest = text.strip()[:1000].partition("\n")
    first, rest = first.lstrip("# ").strip(), rest.strip()
    stands_alone = rest and not rest[0].islower() and not first.endswith((".", ",", ";", ":"))
    if stands_alone and " " in first and len(first) <= _LONGEST_LINE:
        is_other = _NOT_A_TITLE.search(first) or _DOCKET.fullmatch(first)
        return None if is_other or _ONLY_A_DATE.fullmatch(first) else first
    return None
