"""What a line asks for when no pattern fits it, yet it names no subject."""

from dialogue.understanding import cues
from dialogue.understanding.restrictions import without_types
from dialogue.understanding.terms import phrase_of, with_terms_bound
from dialogue.understanding.words import PARAGRAPH, Line
from legalsearch.index.view import View

_A_SET_PHRASE = 3  # documents
_LIMITS = frozenset({"<year>", "<years>", "<decade>"})


def gist(view: View, line: Line) -> str:
    """The cue of a control, by keyword: "whoops, that was wrong" goes back. Else nothing."""
    if not 1 < len(line) < PARAGRAPH:
        return ""
    tools = cues.word_class("tool")
    if line.find("how to") and all(line.is_conversational(w) or w.key in tools for w in line.words):
        return "help"
    if line.find("why word") and line.find("listed"):
        return "why"
    if not line.is_chatter:
        return ""
    said, keywords = set(line.keys), cues.PHRASEBOOKS[line.language].KEYWORDS
    cue = next((cue for cue, words in keywords.items() if said.intersection(words.split())), "")
    if not cue or said & (_LIMITS | cues.word_class("group")) or _acts_otherwise(view, line, cue):
        return ""
    # "Right of return" and "first class" are the documents' words, not the researcher's.
    if not said & cues.PERSONAL and view.count(phrase_of(line)) >= _A_SET_PHRASE:
        return ""
    return "" if any(word.bound for word in with_terms_bound(view, line).words) else cue


def _acts_otherwise(view: View, line: Line, cue: str) -> bool:
    match cue:
        case "hit":
            return bool(line.opening("exclude") or line.opening("remove"))
        case "any time":
            return bool(line.numbers) or not any(map(line.find, ("remove", "exclude", "widen")))
        case "accept" | "decline" if line.numbers:
            return True
    return bool(without_types(view, line, at_the_end=True)[1])
