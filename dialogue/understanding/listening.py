"""The first question about a line: is it search syntax, a control, or a request?"""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.context import Act, Kind
from dialogue.understanding import changes, controls
from dialogue.understanding.chatter import with_chatter_marked
from dialogue.understanding.limits import without_order
from dialogue.understanding.line import Line
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.talk import with_verb_joined
from dialogue.understanding.terms import with_terms_bound
from dialogue.understanding.words import plain_line

_PREFACED = re.compile(r"([^:,.]{3,40})[:,.]\s+(.+)", re.DOTALL)
_EXCLAIMED = re.compile(r"([^!]{1,40})!+(\s+(?:[A-Z]|\S+ \S+ \S).*)?", re.DOTALL)
_EXCLAMATIONS = ("accept", "decline", "chat")
_NUMBER_SIGN = re.compile(r"(?<=\s)#(?=\d{1,3}\b)")


def listen(now: Situation) -> Outcome:
    text = now.said.strip()
    if text == "?":
        text = "help"
    line = plain_line(now.view, text) or _exclamation(now, text)
    if line is None:
        numbered = plain_line(now.view, _NUMBER_SIGN.sub("", text))  # "open #2"
        return (numbered and controls.control(now, numbered)) or _search_syntax(now, text)
    line = with_terms_bound(now.view, line)
    return controls.control(now, line) or _request(now, line)


def _request(now: Situation, line: Line) -> Outcome:
    line, order = without_order(now.view, with_verb_joined(line))
    if now.profile.expands:
        line = with_chatter_marked(now.view, line)
    return replace(changes.change(now, line), order=order)


def _exclamation(now: Situation, text: str) -> Line | None:
    """In "Yes!" and "Hello! Any cases on bail?" the mark is no wildcard."""
    found = _EXCLAIMED.fullmatch(text)
    opening = plain_line(now.view, found[1]) if found else None
    if found and opening and controls.control_in(now.view, opening) in _EXCLAMATIONS:
        return plain_line(now.view, f"{found[1]},{found[2] or ''}")
    return None


def _search_syntax(now: Situation, text: str) -> Outcome:
    """It follows the switch, which "new search:" before it turns to everything."""
    fresh = not now.within or not now.context.constraints
    if prefaced := _PREFACED.fullmatch(text):
        preface = plain_line(now.view, prefaced[1])
        if preface and preface.says("new"):
            fresh, text = True, prefaced[2]
    constraint = constraints.typed(now.view, text)
    if constraint is None and now.step and not text:
        return now.stay(Kind.HELP, _("Type some words, or choose a group."))
    act = Act((constraint,) if constraint else (), fresh=fresh)
    return now.take(Kind.NEW if fresh else Kind.REFINE, act)
