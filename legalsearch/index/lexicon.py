"""Every indexed term. A term is a word in a language, such as `en:aid`.

Keeping the language in the term lets each document's own language decide a word's forms.
"""

from bisect import bisect_left

from legalsearch.text.aliases import aliased


def term(language: str, word: str) -> str:
    return f"{language}:{word}"


def word_of(term: str) -> str:
    return term.partition(":")[2]


class Lexicon:
    def __init__(self, terms: list[str], earlier: "Lexicon | None" = None) -> None:
        """`terms` are numbered on from those of `earlier`."""
        known = len(earlier.terms) if earlier else 0
        self.terms: list[str] = earlier.terms + terms if earlier else terms
        self.numbers: dict[str, int] = earlier.numbers.copy() if earlier else {}
        self.numbers.update(zip(terms, range(known, len(self.terms)), strict=True))
        self._languages: set[str] = {term[: term.index(":")] for term in terms}
        self._in_order: list[str] = []
        if earlier:
            self._languages |= earlier._languages
            self._in_order = earlier._in_order
        self.languages = sorted(self._languages)
        self._aliased: dict[str, tuple[str, ...]] = earlier._aliased.copy() if earlier else {}
        for alias, one in aliased(terms):
            self._aliased[alias] = (*self._aliased.get(alias, ()), one)

    def answering_to(self, terms: list[str]) -> list[str]:
        """These terms and those that have one as an alias, such as a word with a footnote mark."""
        return [*terms, *(other for one in terms for other in self._aliased.get(one, ()))]

    def starting_with(self, language: str, prefix: str) -> list[str]:
        terms = self._in_order
        if len(terms) < len(self.terms):
            self._in_order = terms = sorted(terms + self.terms[len(terms) :])
        first = term(language, prefix)
        return terms[bisect_left(terms, first) : bisect_left(terms, first + "\U0010ffff")]
