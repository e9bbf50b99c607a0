"""Turns the words of a subject into a constraint: literal, expanded, or the best matches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from dialogue import constraints
from dialogue.context import Constraint, Context
from dialogue.research import total_of
from dialogue.understanding import cues
from dialogue.understanding.line import PARAGRAPH, Line, Role
from dialogue.understanding.terms import Term, concepts_named, phrase_of, stands_for, terms_in
from dialogue.understanding.words import documents_with, plain_line
from legalsearch.citations.typed import named_rows
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node
from legalsearch.text import spellings
from legalsearch.text.forms import forms, inflections
from legalsearch.text.stopwords import is_stop_word
from legalsearch.text.tokens import words_of

_MOST_SYNONYMS = 4
_SYNONYMS_TRIED = 12
_RARE_FORM = 0.01  # beside the word typed, such a form would only lengthen the reading
_LONG_QUESTION = 4  # telling words
_LONG_LITERAL_QUESTION = 6
_MOST_TELLING = 14
_COMMON = 0.3  # a word in this share of the documents tells little
_ENOUGH = 3
# The ranking is a better judge than the number of words, so it gets this many to choose from.
_PLENTY = 30
_VERSUS = frozenset({"v", "vs", "versus"})


@dataclass(frozen=True)
class Unit:
    """A word, a term, or several of those joined by "or", with its place in the line."""

    start: int
    end: int
    own: Node
    wide: Node
    concepts: tuple[int, ...] = ()


def constraint_for(view: View, line: Line, expand: bool, among: Context) -> Constraint:
    """`among` is what else will apply, which decides how many of a long line's words must match."""
    if _VERSUS.intersection(line.keys[1:-1]) or named_rows(view, line.text):
        return literally(view, line.text)
    units = units_of(view, line)
    if expand and units:
        whole = _expanded(line.text, [one.own for one in units], [one.wide for one in units])
    else:
        whole = literally(view, line.text)
    is_long = len(units) >= _LONG_QUESTION or (len(units) > 2 and len(line) >= 2 * len(units))
    if not expand:
        is_long = len(units) >= _LONG_LITERAL_QUESTION
    if not is_long or _total(view, among, whole) >= (_ENOUGH if expand else 1):
        return whole
    return _best_matches(view, line, units, expand, among) or whole


def literally(view: View, text: str) -> Constraint:
    return constraints.typed(view, text) or Constraint(reading(tree.Everything()))


def widened(view: View, constraint: Constraint) -> Constraint:
    """What the thesaurus makes of a constraint that was matched literally."""
    if constraint.literal or not constraint.typed:
        return constraint
    line = plain_line(view, constraint.typed)
    if line is None or isinstance(constraint.tree, tree.Quorum | tree.Not):
        wide = reading(_with_terms_widened(view, constraint.tree))
    else:
        wide = constraint_for(view, line, True, Context()).query
    if wide == constraint.query:
        return constraint
    return replace(constraint, query=wide, literal=constraint.query)


def units_of(view: View, line: Line) -> list[Unit]:
    terms = {term.start: term for term in terms_in(view, line)}
    units: list[Unit] = []
    at, either = 0, False
    while at < len(line):
        term = terms.get(at, Term(at, at + 1))
        if line.keys[at] in ("or", "ou"):
            either = True
        elif at in terms or not (line.words[at].is_grammar or _is_particle(line, at)):
            unit = _unit(view, line, term)
            units.append(_either(units.pop(), unit) if either and units else unit)
            either = False
        at = term.end
    return units


def _is_particle(line: Line, at: int) -> bool:
    """The "out" of "kicked me out", which "evicted" does without."""
    lay = cues.lay_words(line.language)
    return line.keys[at] in cues.word_class("particle") and any(
        verb in lay for verb in line[:at].trimmed().keys[-1:]
    )


def _unit(view: View, line: Line, term: Term) -> Unit:
    own = phrase_of(line[term.start : term.end])
    written = line.words[term.start].written
    is_name = term.start > 0 and written[0].isupper()
    options: list[Node] = [own]
    if len(own.words) == 1 and not is_name:
        word = own.words[0]
        options += _in_legal_words(view, word, line.language) or _inflected(view, word)
    for number in term.concepts:
        options += _standing_for(view, number)
    return Unit(term.start, term.end, own, _any_of(options), term.concepts)


def _either(one: Unit, other: Unit) -> Unit:
    own, wide = _any_of([one.own, other.own]), _any_of([one.wide, other.wide])
    return Unit(one.start, other.end, own, wide, one.concepts + other.concepts)


def _any_of(options: list[Node]) -> Node:
    """Flat, and without a phrase that an earlier one finds anyway as its plural."""
    kept: list[Node] = []
    for option in options:
        for one in option.operands if isinstance(option, tree.Or) else [option]:
            if not any(_finds(earlier, one) for earlier in kept):
                kept.append(one)
    return tree.any_of(*kept)


def _finds(one: Node, other: Node) -> bool:
    if not isinstance(one, tree.Phrase) or not isinstance(other, tree.Phrase):
        return one == other
    ours, theirs = (" ".join(phrase.words).replace("-", " ").split() for phrase in (one, other))
    return any(
        all(b in forms(a, language) for a, b in zip(ours, theirs[at:], strict=False))
        for language in cues.PHRASEBOOKS
        for at in range(len(theirs) - len(ours) + 1)
    )


def _in_legal_words(view: View, word: str, language: str) -> list[tree.Phrase]:
    said = (tree.Phrase(tuple(words_of(one))) for one in cues.lay_words(language).get(word, ()))
    return [phrase for phrase in said if view.count(phrase)]


def _inflected(view: View, word: str) -> Iterator[tree.Phrase]:
    for language in cues.PHRASEBOOKS:
        told = _infinitive(word) if language == "pt" else word
        family = inflections(told, language) - cues.FUNCTION_WORDS[language]
        family |= spellings.portuguese(word) if language == "pt" else set()
        fewest = _RARE_FORM * documents_with(view, word, language)
        for form in sorted(family, key=lambda form: (len(form), form)):
            if documents_with(view, form, language) > fewest:
                yield tree.Phrase((form,))


def _infinitive(word: str) -> str:
    """Of the past tenses in which people tell their story: "comprei", "despediu"."""
    return re.sub("(?<=....)ei$", "ar", re.sub("(?<=....)iu$", "ir", word))


def _standing_for(view: View, number: int) -> list[Node]:
    """The concept's labels that the documents use in its sense, and the concept itself."""

    def find() -> list[Node]:
        concept, tagged = view.atlas.terms[number], int(view.concept_counts[number])
        preferred = set(concept.preferred.values())
        used = []
        for text, phrase in list(_labels_in_use(view, number))[:_SYNONYMS_TRIED]:
            # Two of these vouch for a label; otherwise the documents must bear it out.
            merits = (text in preferred) + (len(phrase.words) > 1) + (not tagged)
            total = view.count(phrase)
            if total and (merits >= 2 or stands_for(view, phrase, concept)):
                used.append((text not in preferred, -total, phrase.words))
        labels = [tree.Phrase(words) for *_rank, words in sorted(used)[:_MOST_SYNONYMS]]
        return [*labels, *([tree.concept(number)] if tagged else [])]

    return view.remember((_standing_for, number), find)


def _labels_in_use(view: View, number: int) -> Iterator[tuple[str, tree.Phrase]]:
    for language, text in view.atlas.terms[number].labels():
        words, code = tuple(words_of(text)), language or view.main_language
        held = (any(documents_with(view, one, code) for one in forms(w, code)) for w in words)
        if words and all(word.isalpha() for word in words) and all(held):
            yield text, tree.Phrase(words)


def _expanded(typed: str, own: list[Node], wide: list[Node], least: int = 0) -> Constraint:
    def joined(operands: list[Node]) -> str:
        whole = tree.Quorum(least, tuple(operands)) if least else tree.all_of(*operands)
        return reading(whole)

    return Constraint(joined(wide), typed=typed, literal=joined(own) if own != wide else "")


def _best_matches(
    view: View, line: Line, units: list[Unit], expand: bool, among: Context
) -> Constraint | None:
    """At least k of the n rarest words, with k as high as still finds a few documents."""
    sizes = {}
    for unit in {unit.own: unit for unit in units}.values():
        if unit.end - unit.start > 1 or not _says_little(line, unit):
            sizes[unit] = view.count(unit.wide if expand else unit.own)
    found = sorted((unit for unit in sizes if sizes[unit]), key=sizes.__getitem__)
    rare = sum(sizes[unit] < _COMMON * view.total for unit in found)
    telling = sorted(found[: min(max(rare, 3), _MOST_TELLING)], key=lambda unit: unit.start)
    if len(telling) < 2:
        return None
    # A question stays whole, so that the turn can list the words that it set aside.
    typed = line.text
    if len(line) >= PARAGRAPH:
        typed = " ".join(line[unit.start : unit.end].text for unit in telling)
    own = [unit.own for unit in telling]
    wide = [unit.wide for unit in telling] if expand else own
    best, best_total = None, 0
    wanted = min(max(view.total // 100, _ENOUGH), _PLENTY)
    for least in range(len(telling), 0, -1):
        if best_total >= wanted or (best_total and least < max(ceil(len(telling) / 2), 2)):
            break
        candidate = _expanded(typed, own, wide, least if least < len(telling) else 0)
        if (total := _total(view, among, candidate)) > best_total:
            best, best_total = candidate, total
    return best


def _says_little(line: Line, unit: Unit) -> bool:
    words = line.words[unit.start].phrase.words
    is_grammar = len(words) == 1 and is_stop_word(words[0].replace("-", ""), line.language)
    return is_grammar or line.words[unit.start].role is Role.SPOKEN


def _total(view: View, among: Context, constraint: Constraint) -> int:
    return total_of(view, replace(among, constraints=(*among.constraints, constraint)))


def _with_terms_widened(view: View, node: Node) -> Node:
    """Beside a connector, in a field or after `#`, a phrase stays as it was typed."""
    match node:
        case tree.Phrase(words, exact=False) if line := plain_line(view, " ".join(words)):
            found = (_standing_for(view, number) for number in concepts_named(view, line))
            return _any_of([node, *(one for options in found for one in options)])
        case tree.And(operands) | tree.Or(operands) | tree.Quorum(_, operands):
            return replace(node, operands=tuple(_with_terms_widened(view, one) for one in operands))
        case tree.Not(include, exclude):
            return tree.Not(_with_terms_widened(view, include), exclude)
    return node
