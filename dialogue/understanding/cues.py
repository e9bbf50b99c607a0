"""The phrasebooks, english.py and portuguese.py, and where their cues stand in a line.

A cue is a list of patterns for spaCy's matcher, separated by `;` or a new line, unless the line
ends in `|`. A pattern is a row of slots:

    a|b     either word             $name   any word of a class
    a?      an optional slot        ..      up to three words of any kind
    [  ]    the ends of the line    _       one word that the cue does not name
    <n> <nth> <last> <year> <years> <decade>   numbers
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from dialogue.understanding import english, portuguese
from legalsearch.text.folding import fold
from legalsearch.text.forms import forms

PHRASEBOOKS = {"en": english, "pt": portuguese}
FUNCTION_WORDS = {code: frozenset(one.FUNCTION_WORDS.split()) for code, one in PHRASEBOOKS.items()}
SPOKEN = {code: frozenset(one.SPOKEN.split()) for code, one in PHRASEBOOKS.items()}
PERSONAL = frozenset(f"{english.PERSONAL} {portuguese.PERSONAL}".split())
TWO_FACED = frozenset(f"{english.TWO_FACED} {portuguese.TWO_FACED}".split())
OFTEN_MISSPELT = f"{english.OFTEN_MISSPELT} {portuguese.OFTEN_MISSPELT}".split()
SHORTHAND = english.SHORTHAND | portuguese.SHORTHAND
LANGUAGES = english.LANGUAGES | portuguese.LANGUAGES
_GAP = ".."


class Span(NamedTuple):
    cue: str
    start: int
    end: int
    vocabulary: frozenset[str]  # the words that the cue is made of

    @property
    def places(self) -> range:
        return range(self.start, self.end)


def spans(cue: str, keys: Sequence[str], language: str) -> Iterator[Span]:
    """In either language, but "no" and "so" are no cues where they are the line's own grammar."""
    for code in PHRASEBOOKS:
        # Only the cue's own words reach spaCy, whose vocabulary would otherwise grow for ever.
        own = vocabulary(cue, code)
        if own.isdisjoint(keys):
            continue
        for start, end in _matches(cue, code, tuple(key if key in own else "_" for key in keys)):
            if code == language or not FUNCTION_WORDS[language].issuperset(keys[start:end]):
                yield Span(cue, start, end, own)


@cache
def word_class(*names: str) -> frozenset[str]:
    found = (book.CLASSES.get(name, "") for book in PHRASEBOOKS.values() for name in names)
    return frozenset(" ".join(found).split())


@cache
def vocabulary(cue: str, language: str) -> frozenset[str]:
    slots = (slot for pattern in _patterns(cue, language) for slot in pattern if "ORTH" in slot)
    return frozenset(word for slot in slots for word in slot["ORTH"]["IN"])


@cache
def phrasebook_words(language: str) -> frozenset[str]:
    in_cues = (vocabulary(cue, language) for cue in PHRASEBOOKS[language].CUES)
    return FUNCTION_WORDS[language].union(SPOKEN[language], *in_cues)


@cache
def everyday_words(language: str) -> frozenset[str]:
    """Those that talk is made of, though a subject may be too."""
    stop_words = map(fold, _pipeline(language).Defaults.stop_words)
    return phrasebook_words(language).union(PHRASEBOOKS[language].CHATTER.split(), stop_words)


@cache
def lay_words(language: str) -> dict[str, list[str]]:
    """What documents say for an everyday word, under its singular and its plural."""
    return {
        form: said.split(", ")
        for words, said in PHRASEBOOKS[language].LAY_WORDS.items()
        for word in words.split()
        for form in forms(word, language)
    }


def warm_up() -> None:
    for language, book in PHRASEBOOKS.items():
        for cue in book.CUES:
            _matcher(cue, language)


@lru_cache(maxsize=4096)
def _matches(cue: str, language: str, keys: tuple[str, ...]) -> frozenset[tuple[int, int]]:
    from spacy.tokens import Doc

    found = _matcher(cue, language)(Doc(_pipeline(language).vocab, words=["[", *keys, "]"]))
    return frozenset((max(start - 1, 0), min(end - 1, len(keys))) for _cue, start, end in found)


@cache
def _pipeline(language: str) -> Any:
    import spacy

    return spacy.blank(language)


@cache
def _matcher(cue: str, language: str) -> Any:
    from spacy.matcher import Matcher

    matcher = Matcher(_pipeline(language).vocab, validate=False)
    matcher.add(cue, _patterns(cue, language))
    return matcher


def _patterns(cue: str, language: str) -> list[list[dict[str, Any]]]:
    book = PHRASEBOOKS[language]

    def slot(written: str) -> dict[str, Any]:
        if written == _GAP:
            return {"OP": "{0,3}"}
        options = written.removesuffix("?").split("|")
        words = " ".join(book.CLASSES[one[1:]] if one[0] == "$" else one for one in options)
        return {"ORTH": {"IN": words.split()}, **({"OP": "?"} if written.endswith("?") else {})}

    rows = re.split(r"[;\n]", re.sub(r"\|\s+", "|", book.CUES[cue]))
    return [list(map(slot, row.split())) for row in rows if row.strip()]
