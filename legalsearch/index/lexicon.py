"""Every indexed term. A term is a word in a language, such as `en:aid`.

Keeping the language in the term lets each document's own language decide a word's forms.
"""

from bisect import bisect_left
from functools import cached_property


def term(language: str, word: str) -> str:
    return f"{language}:{word}"


def word_of(term: str) -> str:
    return term.partition(":")[2]


class Lexicon:
    def __init__(self, terms: list[str]) -> None:
        self.terms = terms
        self.numbers = dict(zip(terms, range(len(terms)), strict=True))

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.terms)

    @cached_property
    def languages(self) -> list[str]:
        return sorted({term[: term.index(":")] for term in self.terms})

    def starting_with(self, language: str, prefix: str) -> list[str]:
        first = term(language, prefix)
        last = first + "\U0010ffff"
        return self._sorted[bisect_left(self._sorted, first) : bisect_left(self._sorted, last)]
