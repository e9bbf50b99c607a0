"""Finds talk that no phrasebook lists, by where it stands and by what the documents say.

"Clueless" in "I'm clueless about rice" is told by its frame. "Slog" in "what a slog, search
warrants" is told by the documents: they hardly use it, and never with the subject.
"""

from collections.abc import Iterator
from dataclasses import replace

from dialogue.understanding import cues, talk
from dialogue.understanding.line import PARAGRAPH, Line, Role
from legalsearch.index.view import View
from legalsearch.query import tree

_HARDLY_USED = 0.002  # of the documents


def with_chatter_marked(view: View, line: Line) -> Line:
    """As speech, which is set aside and listed. Some subject always remains."""
    if len(line) >= PARAGRAPH:
        return line
    framed = {at for span in line.spans("chatter") for at in span.places}
    is_story = 0 in framed and line.keys[0].endswith("ed")  # "Punched me in the face."
    if framed and not is_story and all(_may_be_talk(line, at) for at in framed):
        marked = _as_speech(line, framed)
        line = marked if talk.parted(view, marked, following=True).subject else line
    for margins in (_openings, _closings):
        found = (margin for margin in margins(line) if _is_chatter(view, line, margin))
        line = _as_speech(line, set(_unknown(line)).intersection(next(found, ())))
    return line


def _as_speech(line: Line, places: set[int]) -> Line:
    words = (
        replace(word, role=Role.SPOKEN) if at in places and not word.is_grammar else word
        for at, word in enumerate(line.words)
    )
    return replace(line, words=tuple(words))


def _unknown(line: Line) -> list[int]:
    return [at for at, word in enumerate(line.words) if word.role is Role.OTHER]


def _openings(line: Line) -> Iterator[range]:
    """Up to a pause or an "about", the shortest first. Not "is vaping allowed on planes"."""
    for end, word in enumerate(line.words[:-1], 1):
        is_about = word.key in cues.word_class("about") and not word.bound
        is_spoken = any(one.role is Role.SPOKEN for one in line.words[:end])
        if word.pause or (is_about and (is_spoken or word.key != "on")):
            yield range(end)


def _closings(line: Line) -> Iterator[range]:
    return (range(start, len(line)) for start in reversed(line.clauses[1:]))


def _is_chatter(view: View, line: Line, margin: range) -> bool:
    said = line[margin.start : margin.stop]
    if not (said.is_speech or said.has("sentence", "doc")):
        return False
    own = [at for at in _unknown(line) if at in margin]
    subject = [line.words[at].phrase for at in _unknown(line) if at not in margin]
    if not subject or not all(_may_be_talk(line, at) for at in own):
        return False
    if any(_is_asked_for(line, at) for at in own) or talk.has_a_term(view, line, own):
        return False
    phrases = (line.words[at].phrase for at in own)
    rare = [one for one in phrases if view.count(one) <= _HARDLY_USED * view.total]
    used = [one for one in subject if view.count(one)]
    return bool(used) and any(not view.count(tree.all_of(one, *used)) for one in rare)


def _may_be_talk(line: Line, at: int) -> bool:
    """A name, a citation or a lay word never is."""
    word = line.words[at]
    is_name = at not in line.clauses and word.written[0].isupper()
    is_plain = word.key.isalpha() and word.key not in cues.lay_words(line.language)
    return word.role is not Role.OTHER or (is_plain and not is_name)


def _is_asked_for(line: Line, at: int) -> bool:
    """As in "I'm researching bitcoin" and "bitcoin cases", which should rather find nothing."""
    before = line[:at]
    is_announced = before.closing("request", "refine", *talk.FOLLOW_UPS) or before[-1:].has("about")
    return bool(is_announced) or line[at + 1 :][:1].has("doc", "law", "be")
