"""Parts what a line asks for from the conversation around it."""

from dataclasses import dataclass, field
from itertools import takewhile

from dialogue.understanding import cues, restrictions
from dialogue.understanding.words import PARAGRAPH, Line
from legalsearch.index.view import View
from legalsearch.query import tree

# Of two that take as many words, the earlier counts.
_OPENINGS = ("new", "refine", "courtesy", "now", "actually", "request", "documents")
_FOLLOW_UPS = ("return", "what about", "instead", "exclude", "no", "remove", "also", "choose")
_CLOSINGS = {"instead": "instead", "too": "also", "anywhere": "new", "ones": "ones"}
_ONLY_AT_THE_END = frozenset({"instead", "disso"})


@dataclass
class Subject:
    words: Line
    signals: set[str] = field(default_factory=set)  # the cues that stood around the words
    period: tree.Dates | None = None
    types: dict[str, str] = field(default_factory=dict)  # with the word that named each

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.period or self.types)

    @property
    def names_a_group(self) -> bool:
        return bool(self.signals & {"ones", "choose"})


def subject_of(view: View, line: Line, following: bool, loosely: bool = True) -> Subject:
    """`following` says that there is a set to act on; otherwise "not" and the like are words."""
    subject = Subject(line)
    if len(line) < PARAGRAPH:
        line, subject.period = restrictions.without_period(line)
        line, subject.types = restrictions.without_types(view, line, at_the_end=loosely)
    line, subject.signals = unframed(line, following)
    is_year = line.keys == ["<year>"] and (following or subject.types or subject.signals)
    if is_year and not subject.period:
        subject.period, line = restrictions.period(line.numbers[0], line.numbers[0]), line[:0]
    subject.words = line
    return subject


def unframed(line: Line, following: bool) -> tuple[Line, set[str]]:
    signals: set[str] = set()
    while line and (found := _closing(line, following)):
        line = line[: -found[0]]
        signals.add(found[1])
    after_the_preamble = len(line) - _preamble(line)
    while line:
        if found := opening(line, following and not signals & {"new", "documents"}):
            signals.add(found[1])
        elif len(line) > after_the_preamble:
            signals.add("request")
        elif line.words[0].bound or not line.is_function_word(line.words[0]):
            break
        line = line[found[0] if found else 1 :]
    return line.trimmed(), signals


def _preamble(line: Line) -> int:
    """How many words someone spends on themselves before "about": "I have a seminar on"."""
    chatty = list(takewhile(line.is_conversational, line.words[:-1]))
    links = cues.word_class("about")
    linked = [at + 1 for at, word in enumerate(chatty) if word.key in links]
    paused = [at + 1 for at, word in enumerate(chatty) if word.pause]
    end = max([0, *linked[:1], *paused])
    return end if cues.PERSONAL.intersection(line.keys[:end]) else 0


def without_courtesy(line: Line) -> Line:
    while 0 < (length := max(map(line.opening, ("courtesy", "now", "actually")))) < len(line):
        line = line[length:]
    while 0 < (length := line.closing("trailing")) < len(line):
        line = line[:-length]
    return line


def opening(line: Line, following: bool) -> tuple[int, str] | None:
    found = [(line.opening(cue), cue) for cue in (_FOLLOW_UPS if following else ()) + _OPENINGS]
    length, cue = max(found, key=lambda one: one[0])
    if cue == "no" and line.words[0].pause:
        return length, "instead"  # "No, the civilians."
    if cue == "no":
        return length, "exclude" if line.language == "en" else "refine"  # "no rio"
    if cue == "exclude" and line.keys[0] == "nao" and line.words[0].pause:
        return 1, "instead"
    return (length, cue) if length else None


def _closing(line: Line, following: bool) -> tuple[int, str] | None:
    for cue, signal in [*(_CLOSINGS.items() if following else ()), ("trailing", "trailing")]:
        length = line.closing(cue)
        if cue == "instead" and line.keys[-1] not in _ONLY_AT_THE_END:
            continue
        # "The ones" and "cases" alone are for the openings to read.
        if 0 < length < len(line):
            return length, signal
    return None
