"""Finds a case by the names of its parties, which lawyers shorten: "NLRB v. Yeshiva Univ."."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.text.folding import fold
from legalsearch.text.tokens import words_of

_VERSUS = re.compile(r"\s(?:vs?\.?|versus|c\.)\s")
_VERSUS_IN_CAPITALS = re.compile(r"\s(?:vs?\.?|versus)\s", re.I)  # or it is a middle initial
_IN_RE = re.compile(r"(?:in re|ex parte)\s+\w", re.I)
_UNITED_STATES = re.compile(r"\bu\.? ?s\.?(?= *(?:$|[,(]))", re.I)
_LINKS = frozenset(["and", "for", "of", "on", "the"])
_NOT_A_NAME = _LINKS | {"al", "co", "corp", "et", "etc", "inc", "llc", "ltd", "plc", "ux"}
# The period that closes "Roe v. Wade." shortens nothing.
_SHORTENED = re.compile(r"\w+'\w+|(?!^\w+\.$)\b\w+(?=\.)")
_INITIALS = range(3, 8)
_MOST_CANDIDATES = 200


class Name:
    def __init__(self, written: str) -> None:
        self._written = written
        self._all_words = words_of(_UNITED_STATES.sub("United States", written))
        self.words = [word for word in self._all_words if word not in _NOT_A_NAME]

    def found_in(self, title: "Name") -> set[str]:
        """Which of these typed words the title holds: whole, shortened, or as initials."""
        found = set(self.words) & set(title.words)
        for word in set(self.words) - found:
            abbreviates = word in self._shortened and any(
                shortens(word, one) for one in title.words
            )
            initials = word not in self.proper and word in title._initials
            spelt_out = any(shortens(one, word) for one in title._shortened if len(one) > 2)
            if abbreviates or initials or spelt_out or word in title._compounds:
                found.add(word)
        for joined in (self._initials, self._compounds):
            found.update(*(joined[word] for word in title.words if word in joined))
        # A few letters shorten too many words to be the only evidence.
        return found if found - set(self._shortened) or found >= set(self.words) else set()

    @cached_property
    def _shortened(self) -> list[str]:
        return [word for word in _SHORTENED.findall(fold(self._written)) if word in self.words]

    @cached_property
    def proper(self) -> set[str]:
        """The capitalised words. They are no initials: "Doe" is not the Department of Energy."""
        return {fold(word) for word in re.findall(r"\w\w+", self._written) if word.istitle()}

    @cached_property
    def _initials(self) -> dict[str, list[str]]:
        """With and without the small words: DOJ, FBI."""
        named = [word for word in self._all_words if word not in _LINKS]
        return {
            "".join(word[0] for word in run): run
            for words in (self._all_words, named)
            for length in _INITIALS
            for run in _runs(words, length)
        }

    @cached_property
    def _compounds(self) -> dict[str, list[str]]:
        return {"".join(run): run for run in _runs(self.words, 2)}


@lru_cache(maxsize=1024)
def parties(case: str) -> tuple[Name, Name] | None:
    if not (versus := _VERSUS.search(case) or _VERSUS_IN_CAPITALS.search(case)):
        return None
    left, right = Name(case[: versus.start()]), Name(case[versus.end() :])
    return (left, right) if left.words and right.words else None


def by_parties(view: View, typed: str) -> set[int]:
    """Titles that have the names beside the "v." on the same sides, and most of the others."""
    if _IN_RE.match(typed):
        return set(_titled(view, tree.Phrase(tuple(words_of(typed)), exact=True)))
    if not (sides := parties(typed)):
        return set()
    first, second = sides
    # A title may shorten the United States too, and those words narrow nothing.
    outer = {side.words[end] for side in sides for end in (0, -1)}
    sought = sorted(outer - {"united", "states"} or outer)
    shared = {}
    for row in _titled(view, tree.any_of(*(tree.Phrase((word,), exact=True) for word in sought))):
        if titled := parties(view.arrays.field_text(row, "title")):
            left, right = first.found_in(titled[0]), second.found_in(titled[1])
            alike = 2 * len(left) >= len(first.proper.intersection(first.words) - {"see"})
            if alike and first.words[-1] in left and second.words[0] in right:
                shared[row] = len(left) + len(right)
    most = max(shared.values(), default=0)
    return {row for row, count in shared.items() if count == most}


def shortens(word: str, whole: str) -> bool:
    """As "pharms" does "pharmaceuticals", and "dep't" "department"."""
    letters = iter(whole)
    return word[0] == whole[0] and all(letter in letters for letter in word.replace("'", ""))


def _titled(view: View, wanted: tree.Node) -> list[int]:
    return view.match(tree.Field("title", wanted)).page(0, _MOST_CANDIDATES)[0].tolist()


def _runs(words: list[str], length: int) -> Iterator[list[str]]:
    return (words[at : at + length] for at in range(len(words) - length + 1))
