"""Tells the words of a subject from the talk around it.

A word *tells* if the phrasebook lacks it, or if it belongs to a name or a term. The subject runs
from the first telling word to the last. An everyday word outside any cue is a *stray*: in the
margins, it is the subject's too, unless speech parts it from the subject.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from dialogue.understanding import cues
from dialogue.understanding.cues import Span
from dialogue.understanding.line import PARAGRAPH, Line, Role
from dialogue.understanding.terms import concepts_named
from legalsearch.index.view import View

# Of two cues that take as many words, the earlier counts.
OPENINGS = ("new", "refine", "courtesy", "now", "actually", "request", "documents")
FOLLOW_UPS = ("return", "what about", "instead", "exclude", "no", "remove", "also", "choose")
_AFTERTHOUGHTS = ("ones", "… instead", "… also", "… new", "… remove", "… refine")
_ERRANDS = ("lead-in", "course")  # only in speech: "research on embryos" is a subject
_NEUTRAL = ("courtesy", "actually", "instead", "request", "documents", *_ERRANDS)
# What a cue means in a clause of its own: "not that, civilians", "scrap that, voting rights".
_ON_ITS_OWN = {"exclude": "instead", "remove": "new"}
_PREAMBLE = 12  # the words of a paragraph that may be talk


@dataclass(frozen=True)
class Parted:
    subject: Line
    cues: frozenset[str]  # those that stood around it
    aside: str  # the words that were taken for talk though no cue has them


def parted(view: View, line: Line, following: bool) -> Parted:
    """`following` says that there is a set to act on; otherwise "not" and the like are words."""
    if len(line) >= PARAGRAPH:
        head = parted(view, line[:_PREAMBLE], following)
        start = line.words.index(head.subject.words[0]) if head.subject else _PREAMBLE
        return Parted(line[start:].trimmed(), head.cues, head.aside if start else "")
    errands = _ERRANDS if line.is_speech else ()
    openings = line.spans(*(FOLLOW_UPS if following else ()), *OPENINGS, *errands)
    closings = line.spans(*(_AFTERTHOUGHTS if following else ()), "trailing", *errands)
    core = _core(view, line, covered_by(line, openings + closings))
    # With no subject, the cues speak of the limits.
    centre = core or [at for at, word in enumerate(line.words) if word.stands_in]
    first, last = (centre[0], centre[-1]) if centre else (len(line), -1)

    before = list(_up_to_the_subject(line, _cues_in(line, range(first), openings)))
    after = list(_cues_in(line, range(len(line) - 1, last, -1), closings))
    start = first - _reach(line, range(first - 1, before[-1].end - 1 if before else -1, -1))
    end = last + 1 + _reach(line, range(last + 1, after[-1].start if after else len(line)))

    known = covered_by(line, before + after).union(range(start, end) if centre else ())
    aside = [w.written for at, w in enumerate(line.words) if not (at in known or w.is_grammar)]
    meant = [_meaning(line[:start], span) for span in before]
    meant += [span.cue.removeprefix("… ") for span in after]
    return Parted(line[start : end if core else 0].trimmed(), frozenset(meant), " ".join(aside))


def is_only_talk(view: View, line: Line, spans: list[Span]) -> bool:
    """Whether the line names no subject beside these cues.

    A stray does in a noun phrase ("right of return"), and as an object ("back to work").
    """
    covered = covered_by(line, [*spans, *line.spans(*OPENINGS, *FOLLOW_UPS, "trailing")])
    strays = (at for at in _strays(line, covered) if not line[at:][:1].has("doc", "topic", "one"))
    is_sentence = line.is_speech or line.has("sentence")
    return not _telling(view, line, covered) and all(
        is_sentence and not line[:at].last_grammar().has("about", "link") for at in strays
    )


def without_courtesy(line: Line) -> Line:
    while 0 < (length := line.opening("courtesy", "now", "actually")) < len(line):
        line = line[length:]
    while 0 < (length := line.closing("trailing")) < len(line):
        line = line[:-length]
    return line


def with_verb_joined(line: Line) -> Line:
    """ "Leave cheese out" becomes "leave out cheese", which is a cue."""
    bare = line[: len(line) - line.closing("trailing")]
    start = len(bare) - bare.closing("particle")
    for verb, end in product(range(start - 1), range(start + 1, len(bare) + 1)):
        clause = verb if bare[:verb].keys[-1:] == ["but"] else bare[: verb + 1].clauses[-1]
        # "Can they take my kids away" is a story.
        is_order = bare[clause:verb].is_everyday and not bare[clause:].has("somebody")
        cue = bare[verb : verb + 1] + bare[start:end]
        if is_order and cue.opening("exclude", "remove", "also") == len(cue):
            return bare[:verb] + cue + bare[verb + 1 : start]
    return line


def after_a_remark(view: View, line: Line) -> Line:
    """A retreat may follow speech with one odd word in it: "that killed it, undo"."""
    start = max(line.clauses)
    odd = _telling(view, line[:start], set())
    is_remark = line[:start].is_speech and len(odd) < 2 and not has_a_term(view, line, odd)
    is_order = line[start:].spans("back", "restart", "widen")
    return line[start:] if is_remark and is_order and not line[:start].numbers else line


def covered_by(line: Line, spans: Sequence[Span]) -> set[int]:
    """The places of the cues' own words, and not of those in their gaps."""
    return {at for span in spans for at in span.places if line.keys[at] in span.vocabulary}


def _strays(line: Line, covered: set[int]) -> list[int]:
    """With the telling words."""
    plain = (Role.GRAMMAR, Role.SPOKEN)
    return [at for at, word in enumerate(line.words) if not (at in covered or word.role in plain)]


def _telling(view: View, line: Line, covered: set[int]) -> list[int]:
    def tells(at: int) -> bool:
        word = line.words[at]
        is_name = at > 0 and word.written.istitle() and not line.words[at - 1].pause
        return word.role is Role.OTHER or is_name or has_a_term(view, line, [at])

    bound = (at for at in range(len(line)) if not (at in covered or line.stands_apart(at, at + 1)))
    return sorted({*bound, *filter(tells, _strays(line, covered))})


def has_a_term(view: View, line: Line, places: list[int]) -> bool:
    concepts = (number for at in places for number in concepts_named(view, line[at : at + 1]))
    return any(line.words[at].bound for at in places) or any(view.concept_counts[[*concepts]])


def _core(view: View, line: Line, covered: set[int]) -> list[int]:
    """The places of the words that are surely the subject's."""
    if telling := _telling(view, line, covered):
        return _after_the_errand(view, line, telling) if line.is_speech else telling
    # Everyday words may be a subject too: "cases about the law", "what is work".
    words = [at for at in _strays(line, set()) if line.keys[at] not in cues.word_class("doc")]
    is_spoken = any(word.role is Role.SPOKEN for word in line.words)
    return (
        [at for at in words if line[:at].has("about")]
        or [at for at in words if at not in covered and not is_spoken]
        or [at for at in words if not line.stands_apart(at, at + 1)]
    )


def _after_the_errand(view: View, line: Line, telling: list[int]) -> list[int]:
    """Without the name of a course, or the story in "I was told to brief a case about …"."""
    course = {at for span in line.spans("course") for at in span.places}
    telling = [at for at in telling if at not in course] or telling
    for span in line.spans("lead-in"):
        story = [at for at in telling if at < span.start]
        subject = [at for at in telling if at >= span.end]
        # "Tax" is no story in "I need tax cases about gifts".
        qualifies = span.start - 1 in story and line[span.start :][:1].has("doc", "law")
        is_story = line[: span.start].is_speech and not has_a_term(view, line, story)
        if subject and is_story and not qualifies:
            return subject
    return telling


def _cues_in(line: Line, margin: range, spans: list[Span]) -> Iterator[Span]:
    """From the end of the line inwards, each cue that reaches further than those before it.

    A stray may be the subject's ("time limit to appeal"), and a third person makes a story ("can
    they drop charges"). Past either in its clause, a cue needs several words, and speech.
    """
    is_speech = replace(line, words=tuple(line.words[at] for at in margin)).is_speech
    inside = [span for span in spans if span.start in margin and span.end - 1 in margin]
    strays, taken, in_doubt = _strays(line, set()), set[int](), False
    for at in margin:
        here = (span for span in inside if span.places[:: margin.step][0] == at)
        span = max(here, key=lambda span: len(span.places), default=None)
        counts = span and (not in_doubt or (is_speech and len(span.places) > 1))
        if span and counts and not taken.issuperset(span.places):
            taken.update(span.places)
            yield span
        if at in taken or (line.words[at].pause and margin.step > 0):
            in_doubt = False
        elif at in strays or line.keys[at] in cues.word_class("somebody"):
            in_doubt = True


def _up_to_the_subject(line: Line, spans: Iterator[Span]) -> Iterator[Span]:
    """A cue is the subject's after "cases about" or "new topic", and as a noun: "next of kin"."""
    announced = False
    for span in spans:
        said = line[span.start : span.end]
        is_noun = len(said) == 1 and line[span.end :].keys[:1] == ["of"]
        if (announced or is_noun) and span.cue not in _NEUTRAL and said.trimmed():
            return
        announced |= span.cue == "new" or (span.cue in _NEUTRAL and said[-1:].has("about"))
        yield span


def _reach(line: Line, margin: range) -> int:
    """How many words of a margin the subject keeps. It runs outwards, up to the nearest cue.

    All of them, unless there is speech among them: then a phrase such as "the right to".
    """
    words = [line.words[at] for at in margin]
    if not any(word.role is Role.SPOKEN for word in words):
        return len(words)
    phrasal = cues.word_class("link", "article")
    return next(
        count
        for count, (at, word) in enumerate(zip(margin, words, strict=True))
        if line.words[min(at, at - margin.step)].pause
        or not (word.role is Role.EVERYDAY or (word.is_grammar and word.key in phrasal))
    )


def _meaning(opening: Line, span: Span) -> str:
    between = opening[span.end :]
    if span.cue == "no":  # "No, civilians" and "no I meant civilians" exclude nothing.
        is_reply = any(word.pause for word in opening.words[span.start :]) or between.is_speech
        return "instead" if is_reply else "exclude"
    is_apart = any(word.pause for word in between.words)
    return _ON_ITS_OWN.get(span.cue, span.cue) if is_apart else span.cue
