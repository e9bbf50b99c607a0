"""The tokeniser: the one definition of a word, a sentence and a paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from legalsearch.text import abbreviations, aliases, provisions, scanner
from legalsearch.text.folding import fold_word

# Raise this whenever the same text would give other tokens: every index then rebuilds itself.
VERSION = 3

SENTENCE, PARAGRAPH = scanner.SENTENCE, scanner.PARAGRAPH
_LONGEST_REPORTER = 6
_LONGEST_LIST = 800  # bytes


@dataclass(frozen=True)
class Tokens:
    """The words of several texts. Text `i` holds the tokens `offsets[i]:offsets[i + 1]`."""

    words: list[str]  # distinct and folded
    ids: NDArray[np.uint32]  # into `words`
    marks: NDArray[np.uint8]  # SENTENCE and PARAGRAPH, on the token that begins one
    offsets: NDArray[np.int64]
    data: bytes  # the texts in UTF-8, run together
    bounds: NDArray[np.int64]  # of each text in `data`
    starts: NDArray[np.uint32]  # of each token in `data`
    ends: NDArray[np.uint32]


def tokenise(texts: Sequence[str]) -> Tokens:
    """Fastest on batches of some megabytes; one batch holds less than 4 GB."""
    encoded = [text.encode(errors="replace") for text in texts]
    data = b"".join(encoded)
    bounds = np.cumsum([0, *map(len, encoded)])
    buffer = np.frombuffer(data, np.uint8)
    starts, ends, marks, offsets = scanner.find_words(buffer, bounds, scanner.CLASSES)
    numbers, firsts = scanner.number_spellings(buffer, starts, ends)
    spellings = [
        data[start:end].decode()
        for start, end in zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    ]
    folded = [fold_word(spelling) for spelling in spellings]
    if len(marks) and marks.max() >= scanner.AFTER_PERIOD:
        scanner.spare_abbreviations(
            marks,
            numbers,
            np.array(list(map(_listing, spellings, folded)), np.uint8),
            scanner.CLASSES[[ord(spelling[0]) for spelling in spellings]],
            np.array([len(word) <= _LONGEST_REPORTER for word in folded]),
        )
    _spare_dates(marks, numbers, folded)
    words: dict[str, int] = {}
    ids = np.array([words.setdefault(word, len(words)) for word in folded], np.uint32)[numbers]
    tokens = Tokens(list(words), ids, marks, offsets, data, bounds, starts, ends)
    # Folding makes "§§" one sign.
    opens = [
        "§§" in one or word in provisions.OPENERS
        for one, word in zip(spellings, folded, strict=True)
    ]
    if any(opens):
        for at, word in list(_listed(tokens, np.flatnonzero(np.array(opens)[numbers]))):
            ids[at] = words.setdefault(word, len(words))
        tokens.words[:] = words
    return tokens


def words_of(text: str) -> list[str]:
    """As a query would have them: a listed number is just the number."""
    tokens = tokenise([text])
    return [tokens.words[word].partition("§")[0] or "§" for word in tokens.ids.tolist()]


def _listed(tokens: Tokens, openers: NDArray[np.int64]) -> Iterator[tuple[int, str]]:
    """Each number that stands further down a list, with the word that says so."""
    texts = tokens.offsets.searchsorted(openers, "right") - 1
    for at, text in zip(openers.tolist(), texts.tolist(), strict=True):
        start = int(tokens.ends[at])
        end = min(start + _LONGEST_LIST, int(tokens.bounds[text + 1]))
        after = tokens.data[start:end].decode(errors="ignore")
        kind = provisions.OPENERS.get(tokens.words[tokens.ids[at]], "")
        for place, first in provisions.further_down(kind, after):
            before = tokens.ids[max(at - provisions.LONGEST_CODE_NAME, tokens.offsets[text]) : at]
            lead = [kind] if kind else provisions.code_named([tokens.words[one] for one in before])
            byte = np.uint32(start + len(after[:place].encode()))
            number = int(tokens.starts.searchsorted(byte, "right")) - 1
            yield number, aliases.listed_word(tokens.words[tokens.ids[number]], first, lead)


def _spare_dates(marks: NDArray[np.uint8], numbers: NDArray[np.uint32], folded: list[str]) -> None:
    """The Official Journal is cited with spaced dates, "22. 6. 1991", which end no sentence."""
    years = np.flatnonzero(marks[2:] == SENTENCE) + 2
    if len(years):
        digits = np.array([len(word) if word.isdecimal() else 0 for word in folded], np.uint8)
        day, month, year = (digits[numbers[years - back]] for back in (2, 1, 0))
        dated = (year == 4) & (day > 0) & (day <= 2) & (month > 0) & (month <= 2)
        years = years[dated & (marks[years - 1] == SENTENCE)]
        marks[years] = marks[years - 1] = 0


def _listing(spelling: str, word: str) -> int:
    if word in abbreviations.IN_ANY_CASE or "." in spelling or (len(word) == 1 and word.isalpha()):
        return scanner.LISTED
    return scanner.LISTED_IF_CAPITALISED if word in abbreviations.WHEN_CAPITALISED else 0
