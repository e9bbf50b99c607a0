"""Finds the phrases of english.py and portuguese.py with spaCy's matchers.

A cue is a list of patterns, separated by `;` or a new line, unless the line ends in `|`. A pattern
is a row of slots: `a|b` is either word, a final `?` makes the slot optional, and `$name` is any
word of a class. `<n>`, `<nth>`, `<last>`, `<year>`, `<years>` and `<decade>` stand for numbers, as
words.py reads them.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from dialogue.understanding import english, portuguese
from legalsearch.text.folding import fold

PHRASEBOOKS = {"en": english, "pt": portuguese}
FUNCTION_WORDS = {
    code: frozenset(book.FUNCTION_WORDS.split()) for code, book in PHRASEBOOKS.items()
}
TWO_FACED = frozenset(f"{english.TWO_FACED} {portuguese.TWO_FACED}".split())
OFTEN_MISSPELT = f"{english.OFTEN_MISSPELT} {portuguese.OFTEN_MISSPELT}".split()
PERSONAL = frozenset(f"{english.PERSONAL} {portuguese.PERSONAL}".split())
SHORTHAND = english.SHORTHAND | portuguese.SHORTHAND
LANGUAGES = english.LANGUAGES | portuguese.LANGUAGES
LONGEST_CUE = 12
_SPOKEN = {code: frozenset(book.SPOKEN.split()) for code, book in PHRASEBOOKS.items()}
_JOINED_PRONOUN = re.compile(r"-(?:me|nos|[ml]?[oa]s?)$")

Slot = tuple[list[str], bool]  # its words, and whether it is optional


def lengths(cue: str, keys: Sequence[str]) -> list[int]:
    """How many of the first words the cue can take, in either language; the most first."""
    found: set[int] = set()
    for language in PHRASEBOOKS:
        # Only the cue's own words reach spaCy, whose vocabulary would otherwise grow for ever.
        known = tuple(takewhile(vocabulary(cue, language).__contains__, keys[:LONGEST_CUE]))
        if known:
            found.update(_matched(cue, language, known))
    return sorted(found, reverse=True)


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(" ".join(book.CLASSES[name] for book in PHRASEBOOKS.values()).split())


@cache
def vocabulary(cue: str, language: str) -> frozenset[str]:
    return frozenset(word for row in _patterns(cue, language) for slot in row for word in slot[0])


@cache
def framing_words(language: str) -> frozenset[str]:
    cues = PHRASEBOOKS[language].CUES
    return FUNCTION_WORDS[language].union(*(vocabulary(cue, language) for cue in cues))


@cache
def conversational_words(language: str) -> frozenset[str]:
    book = PHRASEBOOKS[language]
    words = " ".join([book.CHATTER, book.CLASSES["study"], *book.KEYWORDS.values()])
    return framing_words(language).union(words.replace("+", " ").split())


@cache
def ordinary_words(language: str) -> frozenset[str]:
    """Those that talk is made of, though a subject may be too."""
    intents = " ".join(PHRASEBOOKS[language].INTENTS.values()).replace("+", " ").split()
    stop_words = map(fold, _pipeline(language).Defaults.stop_words)
    return conversational_words(language).union(stop_words, intents)


def is_spoken(key: str, language: str) -> bool:
    """Whether it belongs to speech and names no subject, whatever pronoun is joined to it."""
    return _JOINED_PRONOUN.sub("", key) in _SPOKEN[language]


def by_keyword(table: dict[str, str], said: set[str]) -> str:
    """The first entry with a keyword among those said; `a+b` asks for both."""
    for name, keywords in table.items():
        if any(said.issuperset(one.split("+")) for one in keywords.split()):
            return name
    return ""


def warm_up() -> None:
    for language, book in PHRASEBOOKS.items():
        for cue in book.CUES:
            _matcher(cue, language)


@lru_cache(maxsize=4096)
def _matched(cue: str, language: str, keys: tuple[str, ...]) -> frozenset[int]:
    from spacy.tokens import Doc

    matches = _matcher(cue, language)(Doc(_pipeline(language).vocab, words=list(keys)))
    return frozenset(end for _cue, start, end in matches if start == 0)


@cache
def _pipeline(language: str) -> Any:
    import spacy

    return spacy.blank(language)


@cache
def _matcher(cue: str, language: str) -> Any:
    from spacy.matcher import Matcher

    matcher = Matcher(_pipeline(language).vocab, validate=False)
    rows = [
        [{"ORTH": {"IN": words}, **({"OP": "?"} if optional else {})} for words, optional in row]
        for row in _patterns(cue, language)
    ]
    matcher.add(cue, rows)
    return matcher


def _patterns(cue: str, language: str) -> list[list[Slot]]:
    book = PHRASEBOOKS[language]

    def slot(written: str) -> Slot:
        options = written.removesuffix("?").split("|")
        words = " ".join(book.CLASSES[one[1:]] if one[0] == "$" else one for one in options)
        return words.split(), written.endswith("?")

    rows = re.split(r"[;\n]", re.sub(r"\|\s+", "|", book.CUES.get(cue, "")))
    return [list(map(slot, row.split())) for row in rows if row.strip()]
