"""Parts what a line asks for from the conversation around it."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from dialogue.understanding import cues, origins, restrictions
from dialogue.understanding.gist import intent, without_talk
from dialogue.understanding.words import PARAGRAPH, Line, Word
from legalsearch.index.view import View
from legalsearch.query import tree

# Of two that take as many words, the earlier counts.
_OPENINGS = ("new", "refine", "courtesy", "now", "actually", "request", "documents")
_FOLLOW_UPS = ("return", "what about", "instead", "exclude", "no", "remove", "also", "choose")
_CLOSINGS = {
    "instead": "instead",
    "too": "also",
    "anywhere": "new",
    "ones": "ones",
    "precisely": "refine",
}
_DECIDED = frozenset({"new", *_FOLLOW_UPS}) - {"choose"}
_LONGEST_COURSE = 3  # words
_ONLY_AT_THE_END = frozenset({"instead", "disso"})


@dataclass
class Subject:
    words: Line
    signals: set[str] = field(default_factory=set)  # the cues that stood around the words
    period: tree.Dates | None = None
    types: dict[str, str] = field(default_factory=dict)  # with the word that named each
    origins: list[tree.Attribute] = field(default_factory=list)  # court, collection, language
    aside: str = ""  # the words that were taken for talk though no cue has them

    @property
    def attributes(self) -> list[tree.Attribute]:
        return [*(tree.Attribute("type", value) for value in self.types), *self.origins]

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.period or self.attributes)

    @property
    def names_a_group(self) -> bool:
        return bool(self.signals & {"ones", "choose"})


def subject_of(view: View, line: Line, following: bool, loosely: bool = True) -> Subject:
    """`following` says that there is a set to act on; otherwise "not" and the like are words."""
    subject = Subject(line)
    if len(line) < PARAGRAPH:
        line = _without_purpose(line)
        line, subject.period = restrictions.without_period(line)
        line, subject.types = restrictions.without_types(view, line, at_the_end=loosely)
        line, subject.origins = origins.without_origins(view, line, following)
    whole = line
    line, subject.signals = unframed(line, following)
    if len(whole) < PARAGRAPH:
        line = _without_talk(view, subject, whole, line, following)
    if sides := line.split("cases about"):
        line = sides[0] + sides[1]  # "Tax cases about gifts."
    if line:  # Naming the only court is framing.
        subject.origins = [one for one in subject.origins if view.count(one) < view.total]
    if line or subject.period or subject.origins:
        # Beside anything else, "cases" are any documents, even where Case is also a type.
        generic = cues.word_class("doc")
        subject.types = {kind: word for kind, word in subject.types.items() if word not in generic}
    is_year = line.keys == ["<year>"] and (following or subject.types or subject.signals)
    if is_year and not subject.period:
        subject.period, line = restrictions.period(line.numbers[0], line.numbers[0]), line[:0]
    subject.words = line
    return subject


def _without_talk(view: View, subject: Subject, whole: Line, line: Line, following: bool) -> Line:
    """What the cues left may still be wrapped in talk, which may say what to do with it."""
    before = whole[: whole.words.index(line.words[0])] if line else line
    limited = bool(subject.period or subject.types) and not before.find("cases about")
    kept = without_talk(view, line, before, limited).trimmed()
    talk = [w for w in line.words if w not in kept.words and not line.is_function_word(w)]
    subject.aside = " ".join(word.written for word in talk)
    frame = replace(whole, words=tuple(word for word in whole.words if word not in kept.words))
    start = whole.words.index(kept.words[0]) if kept else 0
    clause = max((at + 1 for at in range(start) if whole.words[at].pause), default=0)
    if intent(frame[:clause]) in ("remove", "new"):
        subject.signals.add("new")  # "Scrap that, I need voting rights."
    elif following and not subject.signals & _DECIDED and (meant := intent(frame[clause:])):
        subject.signals.add(meant)
    elif talk and not subject.signals:
        subject.signals.add("courtesy")
    return kept


def unframed(line: Line, following: bool) -> tuple[Line, set[str]]:
    signals: set[str] = set()
    while line and (found := _closing(line, following)):
        line = line[: -found[0]]
        signals.add(found[1])
    after_the_preamble = len(line) - (_preamble(line) or _errand(line))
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
    """How many words lead up to "about": "I have a seminar on", "has anything been said on"."""
    studies = (at for at, key in enumerate(line.keys[:-1]) if key in cues.word_class("study"))
    # The name of a course is no subject: "my crim pro exam is on".
    course = next((at for at in studies if _owner_before(line, at) is not None), 0)
    its_name = line.words[_owner_before(line, course) or 0 : course] + _named_after(line, course)
    chatty = list(takewhile(lambda w: line.is_conversational(w) or w in its_name, line.words[:-1]))
    links = cues.word_class("about")
    linked = [at + 1 for at, word in enumerate(chatty) if word.key in links]
    paused = [at + 1 for at, word in enumerate(chatty) if word.pause]
    end = max([0, *linked[:1], *paused])
    before = set(line.keys[:end])
    asks = end in linked and (0 < course < end or before & cues.word_class("doc"))
    return end if asks or before & cues.PERSONAL else 0


def _errand(line: Line) -> int:
    """Whatever stands between "I" and "cases about": "I was told to brief a case about"."""
    span = line.find("cases about", 1) if len(line) < PARAGRAPH else None
    if not span or span[1] == len(line) or not cues.PERSONAL.intersection(line.keys[: span[0]]):
        return 0
    return span[1] if line.is_conversational(line.words[span[0] - 1]) else 0  # Not "tax cases".


def _owner_before(line: Line, at: int) -> int | None:
    """The place of "my" or "a" in "my torts essay", given that of "essay"."""
    places = range(at - 1, max(at - _LONGEST_COURSE - 2, -1), -1)
    owners = cues.word_class("my") | cues.word_class("a")
    return next((place for place in places if line.keys[place] in owners), None)


def _named_after(line: Line, at: int) -> tuple[Word, ...]:
    """Portuguese names the course afterwards: "o meu trabalho de direito penal"."""
    follows = at and line.keys[at + 1 : at + 2] == ["de"]
    return line.words[at + 1 : at + 1 + _LONGEST_COURSE] if follows else ()


def _without_purpose(line: Line) -> Line:
    """ "… for my crim pro outline" says why, not what."""
    for at, word in enumerate(line.words):
        if word.key not in cues.word_class("study") or (mine := _owner_before(line, at)) is None:
            continue
        rest = line[at + len(_named_after(line, at)) + 1 :]
        start = mine - line[:mine].closing("for")
        if 0 < start < mine and line.keys[mine] in cues.word_class("my") and rest.is_chatter:
            return line[:start]
    return line


def without_courtesy(line: Line) -> Line:
    while 0 < (length := max(map(line.opening, ("courtesy", "now", "actually")))) < len(line):
        line = line[length:]
    while 0 < (length := line.closing("trailing")) < len(line):
        line = line[:-length]
    return line


def opening(line: Line, following: bool) -> tuple[int, str] | None:
    found = [(line.opening(cue), cue) for cue in (_FOLLOW_UPS if following else ()) + _OPENINGS]
    length, cue = max(found, key=lambda one: one[0])
    if cue in ("now", "new") and length == 1 and line.keys[1:2] == ["of"]:
        return None  # "Next of kin."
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
