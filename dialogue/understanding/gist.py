"""Reads what no pattern fits, by telling the words of everyday talk from those of a subject."""

from dataclasses import replace

from dialogue.understanding import cues
from dialogue.understanding.restrictions import without_types
from dialogue.understanding.terms import (
    TOGETHER,
    concepts_named,
    phrase_of,
    terms_in,
    with_terms_bound,
)
from dialogue.understanding.words import PARAGRAPH, Line, documents_with
from legalsearch.index.view import View

_A_SET_PHRASE = 3  # documents
_ODD_WORDS = 2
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
    said = set(line.keys)
    cue = cues.by_keyword(cues.PHRASEBOOKS[line.language].KEYWORDS, said)
    if after := _closing_control(view, line):
        return after
    if not cue or said & (_LIMITS | cues.word_class("group")):
        return ""
    if cue == "separate opinions":
        return "" if _telling(view, line, labels=False) else cue
    if _telling(view, with_terms_bound(view, line), labels=False):
        return ""
    if _acts_otherwise(view, line, cue):
        return ""
    # "Right of return" and "first class" are the documents' words, not the researcher's.
    is_spoken = said & cues.PERSONAL or cue == "page" or _is_speech(line)
    return cue if is_spoken or view.count(phrase_of(line)) < _A_SET_PHRASE else ""


def without_talk(view: View, line: Line, before: Line, limited: bool) -> Line:
    """Without a run of everyday words at either end, if something in it shows it to be speech.

    `before` is the framing already taken off. `limited` says that a period or type was asked for.
    """
    telling = _telling(view, line)
    if not telling:
        is_talk = limited or (len(line) > 1 and view.count(phrase_of(line)) < _A_SET_PHRASE)
        return line[:0] if is_talk and _is_speech(line) and not _said_of(line) else line
    if (
        _is_speech(before + line[:2])
        and not before.find("documents")
        and (length := _errand(view, before, line, telling))
    ):
        return without_talk(view, line[length:].trimmed(), before[:0], limited)
    # Slang that no document has, then talk, then a subject: "hiya, i need milk quotas".
    unknown = not documents_with(view, line.words[telling[0]].folded, line.language)
    between = line[1 : telling[1]] if len(telling) > 1 and telling[0] == 0 else line[:0]
    if unknown and len(between) > 2 and between.find("request"):
        telling = telling[1:]
    start, end = _reach(view, line, telling[0], -1), _reach(view, line, telling[-1], 1) + 1
    start = _said_of(line[:start]) or start
    after = line[end:]
    # A pronoun alone proves nothing after the subject: "can my landlord make me move".
    own = replace(after, words=tuple(w for w in after.words if not line.is_function_word(w)))
    is_tag = after.is_framing and after.words[:1] != own.words[:1]
    closes = line.words[end - 1].pause or _is_speech(own) or is_tag
    opens = before.closing("proposal") or _is_speech(line[:start])
    return line[start if opens else 0 : end if closes and _is_speech(after) else None]


def intent(frame: Line) -> str:
    """What the words around a subject do with it: "toss the ones about …" excludes."""
    return cues.by_keyword(cues.PHRASEBOOKS[frame.language].INTENTS, set(frame.keys))


def _closing_control(view: View, line: Line) -> str:
    """A remark and then an order: "that killed it, undo". The remark may hold one odd word."""
    start = max((at + 1 for at, word in enumerate(line.words[:-1]) if word.pause), default=0)
    remark, order = line[:start], line[start:]
    cue = next((cue for cue in ("back", "restart", "widen") if start and order.says(cue)), "")
    odd = _telling(view, remark) if cue else []
    is_remark = len(odd) < min(2, len(remark.words)) and not terms_in(view, remark)
    return cue if is_remark else ""


def _errand(view: View, framing: Line, line: Line, telling: list[int]) -> int:
    """How many words lead up to "something on" or "an essay due on", even if some are unknown."""
    links = cues.word_class("about")
    at = next((at for at, key in enumerate(line.keys[: telling[-1]]) if at and key in links), 0)
    before, odd = line[:at], [place for place in telling if place < at]
    stands_in = line.keys[at - 1] in cues.word_class("doc") | cues.word_class("placeholder")
    # In "tax cases on" and "a class action on", the odd word belongs to the subject.
    is_verb = (framing + line[: max(at - 2, 0)]).closing("before a verb")
    stands_in &= at - 2 not in odd or line.is_function_word(line.words[at - 1]) or bool(is_verb)
    studies = (place for place, key in enumerate(before.keys) if key in cues.word_class("study"))
    asks = stands_in or any(place + 1 not in odd for place in studies)
    named = any(line.words[place].bound or concepts_named(view, line[place:][:1]) for place in odd)
    return at + 1 if at and asks and len(odd) <= _ODD_WORDS and not named else 0


def _telling(view: View, line: Line, labels: bool = True) -> list[int]:
    """The places of the words that may name a subject: a term or a name does, however ordinary."""

    def tells(at: int) -> bool:
        word = line.words[at]
        if word.bound or (at and line.words[at - 1].bound):
            return True
        if line.is_function_word(word) or cues.is_spoken(word.key, line.language):
            return False
        if word.key not in cues.ordinary_words(line.language):
            return True
        is_named = at and word.written.istitle() and not line.words[at - 1].pause
        if labels and (is_named or word.number):
            return True
        may_be_a_term = labels or not line.is_conversational(word)
        concepts = concepts_named(view, line[at : at + 1]) if may_be_a_term else ()
        return any(view.concept_counts[number] for number in concepts)

    return list(filter(tells, range(len(line))))


def _reach(view: View, line: Line, edge: int, step: int) -> int:
    """Takes in the ordinary words that documents join to the subject: "good faith"."""
    at = edge + step
    while 0 <= at < len(line) and not line.words[min(at, at - step)].pause:
        word = line.words[at]
        if not line.is_function_word(word):
            together = view.count(phrase_of(line[min(at, edge) : max(at, edge) + 1]))
            if cues.is_spoken(word.key, line.language):
                # With no more talk beyond it, less will do: "like products".
                own = view.count(line.words[edge].phrase) if 0 < at < len(line) - 1 else 0
                joined = together >= max(_A_SET_PHRASE, TOGETHER * own)
            else:
                joined = bool(together) or (at == edge + step and not line[at : at + 1].is_framing)
            if not joined:
                break
            edge = at
        at += step
    return edge


def _said_of(line: Line) -> int:
    """Where the words after "about" begin, unless they are speech too. They are never talk."""
    links = [at + 1 for at, key in enumerate(line.keys[:-1]) if key in cues.word_class("about")]
    rest = line[links[-1] :] if links else None
    return links[-1] if rest and not (rest.is_framing or _is_speech(rest)) else 0


def _is_speech(line: Line) -> bool:
    return any(cues.is_spoken(key, line.language) for key in line.keys)


def _acts_otherwise(view: View, line: Line, cue: str) -> bool:
    match cue:
        case "hit":
            return bool(line.opening("exclude") or line.opening("remove"))
        case "any time":
            return bool(line.numbers)
        case "accept" | "decline" if line.numbers:
            return True
    return bool(without_types(view, line, at_the_end=True)[1])
