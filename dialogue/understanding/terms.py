"""Recognises the thesaurus's terms, and other set phrases, among the words of a line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from dialogue.understanding import cues
from dialogue.understanding.line import Line
from dialogue.understanding.words import documents_with
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.walk import leaves
from legalsearch.text.folding import label_key
from legalsearch.text.forms import forms, inflections
from legalsearch.text.stopwords import singular
from legalsearch.thesaurus.atlas import Term as Concept

_LONGEST_TERM = 8
_OF = ("de", "do", "da", "dos", "das")
_NOUN_ENDINGS = ("ing", "mento")
# A concept with this many other labels is a heading that lists its members: sea fish, with cod.
_MANY_LABELS = 4
# Words are a set phrase when they stand together in this share of the last one's documents.
_TOGETHER = 0.12
_AFTER_WITHOUT = 0.04
_FEWEST_TOGETHER = 3
_FAITHFUL = 0.2  # the share of a label's documents that must be indexed under its concept


@dataclass(frozen=True)
class Term:
    start: int
    end: int
    concepts: tuple[int, ...] = ()  # none for a set phrase that the thesaurus lacks


def terms_in(view: View, line: Line) -> list[Term]:
    """From left to right, the longest first."""
    found, start = [], 0
    while start < len(line):
        term = _term_at(view, line, start) or _set_phrase_at(view, line, start)
        if term:
            found.append(term)
        start = term.end if term else start + 1
    return found


def with_terms_bound(view: View, line: Line) -> Line:
    """So that "rules of" in "rules of origin" is not taken for framing."""
    inner = {at for term in terms_in(view, line) for at in range(term.start, term.end - 1)}
    words = tuple(replace(word, bound=at in inner) for at, word in enumerate(line.words))
    return replace(line, words=words)


def concepts_named(view: View, line: Line) -> tuple[int, ...]:
    """The concepts of which the whole line is a label, in the singular or the plural."""
    words = label_key(" ".join(word.folded for word in line.words)).split()
    if not words:
        return ()
    for key in _spellings(words, line.language):
        numbers = [one for one in view.atlas.by_label.get(key, ()) if view.shows(one)]
        concepts = [view.atlas.terms[number] for number in numbers]
        meant = [one for one in concepts if _means(view, one, key, line.language)]
        preferred = [one for one in meant if key in map(label_key, one.preferred.values())]
        if meant:
            successors = (view.atlas.get(one.successor or 0) for one in meant)
            chosen = [*(preferred or meant), *filter(None, successors)]
            return tuple(dict.fromkeys(one.number for one in chosen if view.shows(one.number)))
    return ()


def headings_of(view: View, line: Line) -> tuple[int, ...]:
    """Also the concepts that merely list the words among their members."""
    words = label_key(line.text).split()
    found = (view.atlas.by_label.get(key) for key in _spellings(words, line.language) if words)
    return tuple(filter(view.shows, next(filter(None, found), ()))) if words else ()


def concepts_of(view: View, query: tree.Node) -> tuple[int, ...]:
    found = leaves(query, positive_only=True)
    named = (one.term for one in found if isinstance(one, tree.Descriptor))
    return tuple(dict.fromkeys(number for term in named for number in view.find_concepts(term)))


def stands_for(view: View, label: tree.Phrase, concept: Concept) -> bool:
    """Whether the documents use the label in the concept's sense, and not mostly in others."""

    def judge() -> bool:
        hits = view.match(label)
        on_it = hits.counts([tree.concept(concept.number)])[0]
        return on_it > 0 and on_it >= _FAITHFUL * hits.total

    return view.remember((stands_for, label, concept.number), judge)


def phrase_of(line: Line) -> tree.Phrase:
    return tree.Phrase(tuple(part for word in line.words for part in word.phrase.words))


def stems(text: str) -> set[str]:
    """What two wordings of one thing have in common, whatever their number, gender and language."""
    ignored = cues.FUNCTION_WORDS["en"] | cues.FUNCTION_WORDS["pt"]
    words = [word for word in label_key(text).split() if word not in ignored]
    return {singular(singular(word, "en"), "pt").removesuffix("e") for word in words}


def _term_at(view: View, line: Line, start: int) -> Term | None:
    if line.words[start].is_grammar:
        return None
    pauses = (at + 1 for at in range(start, len(line)) if line.words[at].pause)
    for end in range(min(start + _LONGEST_TERM, next(pauses, len(line))), start, -1):
        if line.words[end - 1].is_grammar:
            continue
        if concepts := concepts_named(view, line[start:end]):
            used = any(view.concept_counts[number] for number in concepts)
            if used or end - start == 1 or view.count(phrase_of(line[start:end])):
                return Term(start, end, concepts)
    return None


def _set_phrase_at(view: View, line: Line, start: int) -> Term | None:
    """Tells "just compensation" from "just civilians" by how the documents use the words."""
    first = line.words[start]
    if first.key not in cues.TWO_FACED or first.pause or start + 1 == len(line):
        return None
    rest = line[start:]
    is_long = len(rest.trimmed()[1:].trimmed()) > 1 and first.key not in ("only", "no", "just")
    if is_long and len(rest) <= _LONGEST_TERM and view.count(phrase_of(rest)) >= _FEWEST_TOGETHER:
        return Term(start, len(line))
    end = start + 2 + line.words[start + 1].is_grammar
    last = line.words[min(end, len(line)) - 1]
    if last.number or last.key in cues.phrasebook_words(line.language):
        return None
    if first.is_grammar and line.language == "pt":
        return None
    together = view.count(phrase_of(line[start:end]))
    share = _AFTER_WITHOUT if first.key in ("without", "sem") else _TOGETHER
    if together < _FEWEST_TOGETHER or together < share * view.count(last.phrase):
        return None
    longer = _term_at(view, line, end - 1)
    return Term(start, longer.end if longer else end)


def _spellings(words: list[str], language: str) -> Iterator[str]:
    yield " ".join(words)
    if len(words) == 1:
        yield from sorted(forms(words[0], language))
        family = inflections(words[0], language)
        if words[0].endswith(("ed", "ado", "ada", "ados", "adas", "ou")):
            yield from sorted(word for word in family if word.endswith(_NOUN_ENDINGS))
        return
    yield " ".join(singular(word, language) for word in words)
    firsts, lasts = (sorted(forms(word, language)) for word in (words[0], words[-1]))
    middles = [words[1:-1]]
    if len(words) == 3 and words[1] in _OF:
        middles += [[word] for word in _OF]
    for middle, first, last in product(middles, firsts, lasts):
        yield " ".join([first, *middle, last])


def _means(view: View, concept: Concept, key: str, language: str) -> bool:
    """Whether someone who types this label of the concept means the concept."""
    languages = {tag for tag, text in concept.labels() if label_key(text) == key}
    in_use = all(documents_with(view, word, language) for word in key.split())
    if languages.isdisjoint([language, ""]):
        return " " in key or not in_use
    heading = concept.label(language)
    others = [text for tag, text in concept.synonyms if tag == language]
    is_acronym = any(text.isupper() and label_key(text) == key for text in others)
    if label_key(heading) == key or is_acronym or not in_use:
        return True
    if " " in key:
        return len(others) < _MANY_LABELS or bool(stems(key) & stems(heading))
    if len(others) >= _MANY_LABELS:
        return False
    return not view.concept_counts[concept.number] or stands_for(view, tree.Phrase((key,)), concept)
