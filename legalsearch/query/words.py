"""The words of a query: the tokeniser's own, plus wildcards and hyphens.

The tokeniser is compiled and slow to load, so its rule for a word is restated here as a pattern.
A test holds the two together.
"""

import re

from django.utils.translation import gettext as _

from legalsearch.query import limits
from legalsearch.query.errors import LimitError
from legalsearch.text.folding import LONGEST_WORD, fold_word

HYPHENS = "-‐‑‒–−"
WILDCARDS = re.compile(r"(\*+|[?!])")
_STARS = re.compile(r"\*+|!")


class _Shapes(dict[int, str]):
    """Stands one character for each kind, so that a pattern can tell capitals in any script."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if code > 0xFFFF:
            return "_"
        if character.isalpha():
            shape = "A" if character.isupper() else "a"
        else:
            shape = "0" if character.isdecimal() else " " if character.isspace() else "_"
        self[code] = shape
        return shape


_SHAPES = _Shapes(
    {ord(character): character for character in "Vs.§*?!"}
    | dict.fromkeys(map(ord, "'’‘ʼ"), "'")
    | dict.fromkeys(map(ord, "ºª"), "º")
    | dict.fromkeys(map(ord, HYPHENS), "-")
    | dict.fromkeys([0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029], "_")
    | dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF], "j")
)
_WORD = re.compile(
    r"""
    ºs
    | (?P<word> §§?
      | [asAV] (?: \.[asAV] (?![asAV0j]) )+
      | A (?: \.\ [AV] (?=\.(?![AV])) )+
      | [asAV0*] (?: [asAV0j*] | '(?=[asAV*]) | \?++(?=[asAV0*]) )*+ (?: !(?=!*+(?![asAV0])) )?
    )""",
    re.VERBOSE,
)


def has_wildcard(word: str) -> bool:
    return "!" in word or "*" in word or "?" in word


def read_words(text: str, start: int, end: int) -> list[str]:
    """The folded words of `text[start:end]`. Letters joined by hyphens stay one word."""
    written = text[start:end]
    if written.isascii() and written.replace(" ", "").isalnum():
        return [word[:LONGEST_WORD] for word in written.lower().split()]
    shape = written.translate(_SHAPES)
    compounds: list[list[str]] = []
    previous_end = 0
    for found in _WORD.finditer(shape):
        if not found["word"]:
            continue
        spelling = written[found.start() : found.end()]
        if has_wildcard(spelling):
            word = _wildcard(spelling, start + found.start())
        else:
            word = fold_word(spelling)
        if compounds and shape[previous_end : found.start()] == "-":
            compounds[-1].append(word)
        else:
            compounds.append([word])
        previous_end = found.end()
        if (
            has_wildcard(word)
            and len(_STARS.findall("-".join(compounds[-1]))) > limits.STARS_IN_A_WORD
        ):
            fault = _("a word can have `*` or `!` in at most %d places")
            raise LimitError(start + found.start() + 1, fault % limits.STARS_IN_A_WORD)
    words = []
    for parts in compounds:
        if len(parts) > 1 and not any(c.isdigit() or c == "§" for part in parts for c in part):
            words.append("-".join(parts))
        else:
            words += parts
    return words


def _wildcard(spelling: str, at: int) -> str:
    pieces = WILDCARDS.split(spelling)
    pieces[::2] = [fold_word(piece) if piece else "" for piece in pieces[::2]]
    word = "".join(pieces)
    final = not any(pieces[2::2])
    needed = limits.BEFORE_FINAL_WILDCARD if final else limits.BEFORE_INNER_WILDCARD
    if len(pieces[0]) < needed:
        fault = _("type at least %(count)d characters before `%(wildcard)s`")
        raise LimitError(at + 1, fault % {"count": needed, "wildcard": pieces[1][0]})
    if len(word) > LONGEST_WORD:
        fault = _("a word with a wildcard can have at most %d characters")
        raise LimitError(at + 1, fault % LONGEST_WORD)
    return word
