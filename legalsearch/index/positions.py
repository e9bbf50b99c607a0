"""The shared position check: runs a packed program over one field's tokens.

A match is a set of words. It is kept as its first and last word and the two matches that it joins.
"""

from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _
from numba import njit

from legalsearch.errors import UserError
from legalsearch.index.arrays import MARK_SHIFT, TERM_BITS

PATTERN, EITHER, PAIR, REPEATED = range(4)
WORDS, SENTENCE, PARAGRAPH, WIDTH = range(4)  # The first three are the values of `tree.Unit`.
KIND, LEFT, RIGHT, REACH, DISTANCE, ORDERED, NEGATED, SPARSE = range(8)
NODE_WIDTH = 8

FIRST, LAST, LEFT_MATCH, RIGHT_MATCH = range(4)
POSITION, PATTERNS, STAMP = 0, 3, 4  # columns of `Work.words`, with SENTENCE and PARAGRAPH
MOST_MATCHES = 2_000_000
# A check may form this many pairs, and one more for every few words that it reads.
_FREE_PAIRS, _WORDS_A_PAIR = 10_000_000, 8
_SIEVE = 1 << 14
_INSIDE = 1 << 15  # in the sieve: some pattern uses the term; the lower bits say which it may open


class TooManyMatches(UserError):
    """Past MOST_MATCHES in one field, or past the allowance of pairs in one check."""

    def __init__(self) -> None:
        super().__init__(
            _("These connectors match in millions of ways. Use rarer words or shorter distances.")
        )


class Code(NamedTuple):
    nodes: Any  # operands before their connector
    roots: Any  # a node, and a bit for each field that it applies to
    part_bounds: Any
    spelling_bounds: Any
    slot_bounds: Any
    terms: Any


class Work(NamedTuple):
    sieve: Any  # by a term's low bits, a bit for each pattern that may use it
    words: Any  # the words that passed the sieve
    matches: Any
    ranges: Any  # of each node's matches
    stack: Any
    openers: Any  # those of the words that may open a pattern


@njit(cache=True, nogil=True)
def prepare(code: Code, token_bounds: Any, rows: Any) -> Work:
    sieve = np.zeros(_SIEVE, np.uint16)
    for node in range(len(code.nodes)):
        if code.nodes[node, KIND] == PATTERN:
            first = code.spelling_bounds[code.part_bounds[code.nodes[node, LEFT]]]
            last = code.spelling_bounds[code.part_bounds[code.nodes[node, RIGHT]]]
            for at in range(code.slot_bounds[first], code.slot_bounds[last]):
                sieve[code.terms[at] & (_SIEVE - 1)] |= _INSIDE
            for part in range(code.nodes[node, LEFT], code.nodes[node, RIGHT]):
                spellings = code.part_bounds[part : part + 2]
                slots = code.spelling_bounds[spellings[0] : spellings[1] + 1]
                for at in range(code.slot_bounds[slots[0]], code.slot_bounds[slots[-1]]):
                    sieve[code.terms[at] & (_SIEVE - 1)] |= 1 << node % 15
                optional = False
                for spelling in range(len(slots) - 1):
                    optional |= slots[spelling] == slots[spelling + 1]
                if not optional:  # So no later part can open a match.
                    break
    longest = 1
    for row in rows:
        longest = max(longest, token_bounds[row, -1] - token_bounds[row, 0])
    words = np.empty((longest, 5), np.int32)
    matches = np.empty((MOST_MATCHES + longest, 4), np.int32)
    size = len(code.nodes) + 2
    ranges, stack = np.empty((size, 2), np.int64), np.empty(size, np.int64)
    return Work(sieve, words, matches, ranges, stack, np.empty(longest, np.int32))


@njit(cache=True, nogil=True)
def run(code: Code, work: Work, tokens: Any, enough: bool) -> int:
    """Fills `work.ranges` and returns how many words passed the sieve.

    With `enough`, the last node stops at its first match.
    """
    sieve, words, matches, ranges = work.sieve, work.words, work.matches, work.ranges
    openers = work.openers
    count = opening = sentence = paragraph = 0
    for position in range(len(tokens)):
        token = tokens[position]
        sentence += token >> MARK_SHIFT & 1
        paragraph += token >> MARK_SHIFT + 1
        patterns = sieve[token & (_SIEVE - 1)]
        if patterns:
            words[count, POSITION], words[count, PATTERNS] = position, patterns
            words[count, SENTENCE], words[count, PARAGRAPH] = sentence, paragraph
            words[count, STAMP] = -1
            openers[opening] = count
            opening += patterns != _INSIDE
            count += 1
    if not count:
        ranges[:] = 0
        return 0
    end = 0
    for number in range(len(code.nodes)):
        node, start = code.nodes[number], end
        stop_early = enough and number == len(code.nodes) - 1
        if node[KIND] == PATTERN:
            end = _find_pattern(
                code, number, words, openers[:opening], tokens, matches, end, stop_early
            )
        elif node[KIND] == PAIR:
            end = _join(node, work, end, stop_early)
        elif node[KIND] == EITHER:
            for operand in (node[LEFT], node[RIGHT]):
                for match in range(ranges[operand, 0], ranges[operand, 1]):
                    end = _copy(matches, match, end)
        elif _occurrences(matches, ranges[node[LEFT]], words[:count]) >= node[DISTANCE]:
            start, end = ranges[node[LEFT], 0], ranges[node[LEFT], 1]
        if node[KIND] != PATTERN and not stop_early:
            _sort(matches, start, end)
        ranges[number, 0], ranges[number, 1] = start, end
    return count


@njit(cache=True, nogil=True)
def check(code: Code, tokens: Any, token_bounds: Any, rows: Any) -> Any:
    """For each root, which of the rows match it."""
    work = prepare(code, token_bounds, rows)
    roots, ranges = code.roots, work.ranges
    passed = np.zeros((len(roots), len(rows)), np.bool_)
    allowance = _FREE_PAIRS
    for at in range(len(rows)):
        bounds = token_bounds[rows[at]]
        allowance += (bounds[-1] - bounds[0]) // _WORDS_A_PAIR
        for field in range(len(bounds) - 1):
            wanted = 0
            for root in range(len(roots)):
                wanted |= 0 if passed[root, at] else roots[root, 1]
            if wanted >> field & 1 and bounds[field] < bounds[field + 1]:
                run(code, work, tokens[bounds[field] : bounds[field + 1]], len(roots) == 1)
                for joined in range(len(code.nodes)):
                    if code.nodes[joined, KIND] == PAIR:
                        allowance -= ranges[joined, 1] - ranges[joined, 0]
                if allowance < 0:
                    raise TooManyMatches
                for root in range(len(roots)):
                    node = roots[root, 0]
                    if roots[root, 1] >> field & 1 and ranges[node, 1] > ranges[node, 0]:
                        passed[root, at] = True
    return passed


@njit(cache=True)
def visit(work: Work, match: int, stamp: int, only_look: bool) -> bool:
    """Stamps the words of a match or, with `only_look`, says whether any bears the stamp."""
    words, matches, stack = work.words, work.matches, work.stack
    stack[0], depth = match, 1
    while depth:
        depth -= 1
        match = stack[depth]
        if matches[match, LEFT_MATCH] >= 0:
            stack[depth], stack[depth + 1] = matches[match, LEFT_MATCH], matches[match, RIGHT_MATCH]
            depth += 2
            continue
        for word in range(matches[match, FIRST], matches[match, LAST] + 1):
            if not only_look:
                words[word, STAMP] = stamp
            elif words[word, STAMP] == stamp:
                return True
    return False


@njit(cache=True)
def _find_pattern(
    code: Code,
    node: int,
    words: Any,
    openers: Any,
    tokens: Any,
    matches: Any,
    end: int,
    stop_early: bool,
) -> int:
    part_bounds, spelling_bounds = code.part_bounds, code.spelling_bounds
    slot_bounds, terms = code.slot_bounds, code.terms
    first_part, last_part = code.nodes[node, LEFT], code.nodes[node, RIGHT]
    for first in openers:
        if not words[first, PATTERNS] >> node % 15 & 1:
            continue
        position = words[first, POSITION]
        # Bit `n` of `reached`: the parts so far can take up `taken + n` words.
        reached, taken = 1, 0
        for part in range(first_part, last_part):
            following = 0
            for spelling in range(part_bounds[part], part_bounds[part + 1]):
                slot = spelling_bounds[spelling]
                length = spelling_bounds[spelling + 1] - slot
                extra = 0
                while reached >> extra and extra + length < 62:
                    at = position + taken + extra
                    fits = reached >> extra & 1 == 1 and at + length <= len(tokens)
                    step = 0
                    while fits and step < length:
                        term = tokens[at + step] & TERM_BITS
                        low, high = slot_bounds[slot + step], slot_bounds[slot + step + 1]
                        while high - low > 1:
                            middle = (low + high) >> 1
                            low, high = (middle, high) if terms[middle] <= term else (low, middle)
                        fits = terms[low] == term
                        step += 1
                    if fits:
                        following |= 1 << (extra + length)
                    extra += 1
            reached = following
            if not reached:
                break
            while not reached & 1:
                reached, taken = reached >> 1, taken + 1
        while reached:
            if reached & 1 and taken:
                end = _add(matches, end, first, first + taken - 1, -1, -1)
                if stop_early:
                    return end
            reached, taken = reached >> 1, taken + 1
    return end


@njit(cache=True)
def _join(node: Any, work: Work, end: int, stop_early: bool) -> int:
    words, matches, ranges = work.words, work.matches, work.ranges
    reach, distance = node[REACH], node[DISTANCE]
    column = POSITION if reach == WIDTH else reach
    any_partner = node[SPARSE] and column != POSITION and not node[ORDERED]
    lowest, rights_end = ranges[node[RIGHT], 0], ranges[node[RIGHT], 1]
    unpaired = lowest
    for left in range(ranges[node[LEFT], 0], ranges[node[LEFT], 1]):
        first, last = matches[left, FIRST], matches[left, LAST]
        earliest, latest = words[first, column] - distance, words[last, column] + distance
        while lowest < rights_end and words[matches[lowest, LAST], column] < earliest:
            lowest += 1
        paired = False
        right = lowest - 1
        while True:
            right = max(right + 1, unpaired) if paired and any_partner else right + 1
            if right >= rights_end or words[matches[right, FIRST], column] > latest:
                break
            other_first, other_last = matches[right, FIRST], matches[right, LAST]
            low, high = min(first, other_first), max(last, other_last)
            if words[other_last, column] < earliest or (node[ORDERED] and other_first <= last):
                continue
            if reach != WORDS and words[high, column] - words[low, column] > distance:
                continue
            if other_first <= last and first <= other_last:
                visit(work, left, left, False)
                if visit(work, right, left, True):
                    continue
            paired, unpaired = True, max(unpaired, right + 1)
            if node[NEGATED]:
                break
            end = _add(matches, end, low, high, left, right)
            if stop_early:
                return end
        if node[NEGATED] and not paired:
            end = _copy(matches, left, end)
    return end


@njit(cache=True)
def _occurrences(matches: Any, span: Any, words: Any) -> int:
    """How many of the matches fit side by side, so that no word counts twice."""
    count, free_before = 0, len(words)
    for match in range(span[1] - 1, span[0] - 1, -1):
        if matches[match, LAST] < free_before:
            count, free_before = count + 1, matches[match, FIRST]
    return count


@njit(cache=True)
def _add(matches: Any, end: int, first: int, last: int, left: int, right: int) -> int:
    if end == len(matches):
        raise TooManyMatches
    matches[end, FIRST], matches[end, LAST] = first, last
    matches[end, LEFT_MATCH], matches[end, RIGHT_MATCH] = left, right
    return end + 1


@njit(cache=True)
def _copy(matches: Any, match: int, end: int) -> int:
    one = matches[match]
    return _add(matches, end, one[FIRST], one[LAST], one[LEFT_MATCH], one[RIGHT_MATCH])


@njit(cache=True)
def _sort(matches: Any, start: int, end: int) -> None:
    """By first word, in place. Shell's method compiles far quicker than NumPy's sorts."""
    gap = 1
    while gap < (end - start) // 3:
        gap = 3 * gap + 1
    while gap:
        for match in range(start + gap, end):
            at = match
            while at - gap >= start and matches[at - gap, FIRST] > matches[at, FIRST]:
                for column in range(4):
                    moved = matches[at, column]
                    matches[at, column] = matches[at - gap, column]
                    matches[at - gap, column] = moved
                at -= gap
        gap //= 3
