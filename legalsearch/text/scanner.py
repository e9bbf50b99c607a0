"""The compiled loops of the tokeniser. They read UTF-8 bytes and know only character classes."""

from typing import Any

import numpy as np
from numba import njit

OTHER, SPACE, NEWLINE, JOINER, LOWER, UPPER, DIGIT = range(7)
SENTENCE, PARAGRAPH, AFTER_PERIOD = 1, 2, 4
LISTED, LISTED_IF_CAPITALISED = 1, 2

_PERIOD, _SECTION, _CAPITAL_V, _SMALL_S = map(ord, ".§Vs")
_APOSTROPHES = tuple(map(ord, "'’‘ʼ"))
_ORDINALS = tuple(map(ord, "ºª"))
_STOPS = tuple(map(ord, ".?!"))
_CLOSING_PUNCTUATION = tuple(map(ord, ".?!:;"))
_CLOSERS = tuple(map(ord, "\"'’”»)]"))
_OPENING_QUOTES = tuple(map(ord, "\"'‘“«"))
_OPENING_BRACKETS = tuple(map(ord, "(["))


def _character_classes() -> Any:
    characters = np.arange(0x10000, dtype="<u4").view("<U1")
    classes = np.zeros(len(characters), np.uint8)
    classes[np.strings.isalpha(characters)] = LOWER
    classes[np.strings.isupper(characters) & (classes == LOWER)] = UPPER
    classes[np.strings.isdecimal(characters)] = DIGIT
    classes[np.strings.isspace(characters)] = SPACE
    classes[[0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029]] = NEWLINE
    classes[[*range(0x300, 0x370), 0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF]] = JOINER
    classes[[*_ORDINALS, *_APOSTROPHES]] = OTHER
    return classes


CLASSES = _character_classes()


@njit(cache=True)
def _read(data: Any, at: int, end: int) -> tuple[int, int]:
    """The character at a byte offset, and the offset of the next."""
    if at >= end:
        return 0, at
    first: Any = np.int64(data[at])
    if first < 0x80:
        return first, at + 1
    if first < 0xE0:
        return (first & 0x1F) << 6 | data[at + 1] & 0x3F, at + 2
    if first < 0xF0:
        return (first & 0x0F) << 12 | (data[at + 1] & 0x3F) << 6 | data[at + 2] & 0x3F, at + 3
    return 0, at + 4


@njit(cache=True)
def _abbreviation_end(data: Any, classes: Any, start: int, end: int) -> int:
    """Where "U.S.C." or "U. S. C." ends, short of its last period; else `start`."""
    first, at = _read(data, start, end)
    last = start
    gap, after_gap = _read(data, at + 1, end)
    spaced = classes[gap] == SPACE
    if spaced and (classes[first] != UPPER or first == _CAPITAL_V):
        return start
    while at < end and data[at] == _PERIOD:
        at += 1
        if spaced:
            gap, after_gap = _read(data, at, end)
            if classes[gap] != SPACE:
                break
            at = after_gap
        letter, at = _read(data, at, end)
        following, after = _read(data, at, end)
        if classes[letter] not in (LOWER, UPPER) or classes[following] >= JOINER:
            break
        if spaced and (classes[letter] != UPPER or following != _PERIOD):
            break
        if spaced and classes[_read(data, after, end)[0]] == UPPER:
            break  # "Exhibit A. U.S. law": another abbreviation begins.
        last = at
    return last


@njit(cache=True)
def _word_end(data: Any, classes: Any, at: int, end: int) -> int:
    while at < end:
        character, after = _read(data, at, end)
        if classes[character] < JOINER:
            if character not in _APOSTROPHES:
                break
            following = classes[_read(data, after, end)[0]]
            if not LOWER <= following <= UPPER:
                break
        at = after
    return at


@njit(cache=True)
def _boundary(data: Any, classes: Any, start: int, end: int, next_class: int) -> int:
    """What the characters between two words begin: a paragraph, a sentence or nothing."""
    newlines = previous = stop = 0
    closed = spaced = quoted = False
    first = _read(data, start, end)[0]
    touches_word = first == _PERIOD or first in _ORDINALS  # "Inc.", "artº."
    at = start
    while at < end:
        character, at = _read(data, at, end)
        kind = classes[character]
        if kind == NEWLINE:
            newlines += not (previous == 0x0D and character == 0x0A)
            spaced = stop != 0
        elif kind == SPACE:
            spaced = stop != 0
        elif spaced and character in _OPENING_QUOTES:
            quoted = True
        elif character not in _CLOSERS and not (spaced and character in _OPENING_BRACKETS):
            if newlines:
                next_class = OTHER  # A dash or bullet starts the line.
            else:
                closed = character in _CLOSING_PUNCTUATION
            stop = character if character in _STOPS else 0
            spaced = quoted = False
            touches_word = touches_word and previous not in _CLOSERS  # "(Stewart, J.). The"
        previous = character
    if newlines > 1 or (newlines == 1 and (closed or next_class != LOWER)):
        return PARAGRAPH | SENTENCE
    if spaced and (quoted or next_class >= UPPER):
        return SENTENCE | AFTER_PERIOD if touches_word and stop == _PERIOD else SENTENCE
    return 0


@njit(cache=True, nogil=True)
def find_words(data: Any, bounds: Any, classes: Any) -> tuple[Any, Any, Any, Any]:
    """Each word's first and last byte and its boundary marks, and each text's first word."""
    most = len(data) + 1  # Never touched beyond what is used, so it costs no memory.
    starts = np.empty(most, np.uint32)
    ends = np.empty(most, np.uint32)
    marks = np.empty(most, np.uint8)
    offsets = np.zeros(len(bounds), np.int64)
    count = 0
    for text in range(len(bounds) - 1):
        at, end = bounds[text], bounds[text + 1]
        while at < end:
            start = at
            character, at = _read(data, at, end)
            kind = classes[character]
            if character == _SECTION:
                following, after = _read(data, at, end)
                at = after if following == _SECTION else at
            elif kind < LOWER:
                if character in _ORDINALS and at < end and data[at] == _SMALL_S:
                    at += 1  # "n.ºs"
                continue
            else:
                last = start
                if kind != DIGIT and at < end and data[at] == _PERIOD:
                    last = _abbreviation_end(data, classes, start, end)
                at = last if last > start else _word_end(data, classes, at, end)
            if count == offsets[text]:
                marks[count] = PARAGRAPH | SENTENCE
            elif start - ends[count - 1] == 1 and data[start - 1] == 0x20:
                marks[count] = 0
            else:
                marks[count] = _boundary(data, classes, np.int64(ends[count - 1]), start, kind)
            starts[count], ends[count] = start, at
            count += 1
        offsets[text + 1] = count
    return starts[:count], ends[:count], marks[:count], offsets


@njit(cache=True, nogil=True)
def number_spellings(data: Any, starts: Any, ends: Any) -> tuple[Any, Any]:
    """A number for each word, equal where the bytes are, and each number's first occurrence."""
    numbers = np.empty(len(starts), np.uint32)
    firsts = np.empty(len(starts), np.uint32)
    hashes = np.empty(len(starts), np.uint32)
    table = np.full(64, -1, np.int32)
    distinct = 0
    for word in range(len(starts)):
        start, length = starts[word], np.int64(ends[word]) - starts[word]
        digest = 2166136261
        for at in range(start, start + length):
            digest = (digest ^ data[at]) * 16777619 & 0xFFFFFFFF
        digest ^= digest >> 15
        slot = digest & (len(table) - 1)
        number = table[slot]
        while number >= 0:
            other = firsts[number]
            if hashes[number] == digest and np.int64(ends[other]) - starts[other] == length:
                same = 0
                while same < length and data[start + same] == data[starts[other] + same]:
                    same += 1
                if same == length:
                    break
            slot = (slot + 1) & (len(table) - 1)
            number = table[slot]
        if number < 0:
            number = table[slot] = distinct
            firsts[number], hashes[number] = word, digest
            distinct += 1
            if 2 * distinct > len(table):
                table = _rehash(hashes[:distinct], 4 * len(table))
        numbers[word] = number
    return numbers, firsts[:distinct]


@njit(cache=True)
def _rehash(hashes: Any, size: int) -> Any:
    table = np.full(size, -1, np.int32)
    for number in range(len(hashes)):
        slot = hashes[number] & (size - 1)
        while table[slot] >= 0:
            slot = (slot + 1) & (size - 1)
        table[slot] = number
    return table


@njit(cache=True, nogil=True)
def spare_abbreviations(
    marks: Any, numbers: Any, listed: Any, first_class: Any, short: Any
) -> None:
    """Takes back the sentence ends that follow an abbreviation or stand inside a citation."""
    for word in range(1, len(marks)):
        if not marks[word] & AFTER_PERIOD:
            continue
        before = numbers[word - 1]
        capitalised = first_class[before] == UPPER
        spared = listed[before] == LISTED or (capitalised and listed[before] != 0)
        if not spared and capitalised and short[before] and word > 1 and not marks[word - 1]:
            # An unlisted reporter stands between two numbers: "41 Ald. 212", "12 Ald. Code § 4".
            spared = first_class[numbers[word - 2]] == DIGIT and (
                first_class[numbers[word]] == DIGIT
                or (
                    word + 1 < len(marks)
                    and short[numbers[word]]
                    and listed[numbers[word]] != LISTED
                    and first_class[numbers[word + 1]] == OTHER
                )
            )
        marks[word] = 0 if spared else SENTENCE
