"""The compiled loops that mark a document's matches and find its best passage.

numba caches them with the loops of `positions` built in, and notices no change in that file.
"""

from typing import Any

import numpy as np
from numba import njit

from legalsearch.index.arrays import FIELD_NUMBER, SENTENCE_BIT, TERM_BITS
from legalsearch.index.positions import POSITION, STAMP, Code, Work, prepare, run, visit

FIELD, FIRST_TOKEN, END_TOKEN, CLOSENESS = range(4)
_TITLE, _TEXT, _HEADNOTE = (FIELD_NUMBER[name] for name in ("title", "text", "headnote"))
_WINDOW = 30  # words within which matches count as one passage
_LENGTH = 44
_ECHO = 5  # so many words of the title in a row repeat it
_MASTHEAD = 20  # words that may stand before that
_LEAD = 14  # a passage opens its sentence when that begins no further back than this


@njit(cache=True, nogil=True)
def matched_words(code: Code, work: Work, tokens: Any, field: int) -> Any:
    """The position of each matched word, with the root that it matched."""
    count = run(code, work, tokens, field < 0)
    for root in range(len(code.roots)):
        if code.roots[root, 1] >> field & 1:
            node = code.roots[root, 0]
            for match in range(work.ranges[node, 0], work.ranges[node, 1]):
                visit(work, match, -2 - root, False)
    words = work.words
    matched, found = np.empty((count, 2), np.int64), 0
    for word in range(count):
        if words[word, STAMP] < -1:
            matched[found, 0], matched[found, 1] = words[word, POSITION], -2 - words[word, STAMP]
            found += 1
    return matched[:found]


@njit(cache=True, nogil=True)
def best_passages(code: Code, tokens: Any, token_bounds: Any, rows: Any) -> Any:
    """For each row a passage (FIELD is -1 if nothing matched in its text or headnotes), and the
    tokens to mark in its title and that passage, as runs: row's place, field, first, end."""
    work = prepare(code, token_bounds, rows)
    passages = np.zeros((len(rows), 4), np.int64)
    runs, run_count = np.empty((len(rows) * 2 * _LENGTH, 4), np.int64), 0
    for place in range(len(rows)):
        bounds = token_bounds[rows[place]]
        title = tokens[bounds[_TITLE] : bounds[_TITLE + 1]]
        in_title = matched_words(code, work, title, _TITLE)[:_LENGTH]
        run_count = _add_runs(runs, run_count, place, _TITLE, bounds[_TITLE], in_title)
        best_merit, best_words = 0, in_title[:0]
        passages[place, FIELD] = -1
        for field in range(_TEXT, _HEADNOTE + 1):
            text = tokens[bounds[field] : bounds[field + 1]]
            matched = matched_words(code, work, text, field)
            dull_until = _repeated_title(title, text) if field == _TEXT else 0
            merit, distinct, position = _best_window(matched, dull_until, len(code.roots) - 1)
            if merit and merit + 8 * (field == _HEADNOTE) > best_merit:
                first, end = _passage_around(text, position)
                best_merit = merit
                low = high = 0
                for word in matched:
                    low, high = low + (word[0] < first), high + (word[0] < end)
                best_words = matched[low:high]
                passages[place, FIELD], passages[place, CLOSENESS] = field, distinct
                passages[place, FIRST_TOKEN] = bounds[field] + first
                passages[place, END_TOKEN] = bounds[field] + end
        field = passages[place, FIELD]
        run_count = _add_runs(runs, run_count, place, field, bounds[field], best_words)
    return passages, runs[:run_count]


@njit(cache=True)
def _add_runs(runs: Any, count: int, place: int, field: int, offset: int, matched: Any) -> int:
    for word in range(len(matched)):
        if not word or matched[word, 0] > matched[word - 1, 0] + 1:
            runs[count, 0], runs[count, 1] = place, field
            runs[count, 2] = offset + matched[word, 0]
            count += 1
        runs[count - 1, 3] = offset + matched[word, 0] + 1
    return count


@njit(cache=True)
def _repeated_title(title: Any, text: Any) -> int:
    """Where the text stops repeating the title, which the list shows already."""
    for end in range(min(len(text), len(title) + _MASTHEAD, 200), _ECHO - 1, -1):
        for start in range(min(len(title), 200) - _ECHO + 1):
            same = 0
            while same < _ECHO and not (title[start + same] ^ text[end - _ECHO + same]) & TERM_BITS:
                same += 1
            if same == _ECHO:
                return end
    return 0


@njit(cache=True)
def _best_window(matched: Any, dull_until: int, newest: int) -> tuple[int, int, int]:
    """The merit, the number of different matches and the start of the richest window."""
    best = most_distinct = start = 0
    for first in range(len(matched)):
        seen = distinct = joined = 0
        last = first
        while last < len(matched) and matched[last, 0] < matched[first, 0] + _WINDOW:
            bit = 1 << matched[last, 1] % 62
            distinct += not seen & bit
            joined += last > first and matched[last, 0] == matched[last - 1, 0] + 1
            seen |= bit
            last += 1
        merit = 40 * distinct + 10 * min(joined, 2) + 2 * min(last - first, 6)
        # A follow-up's words are what the reader has not seen yet.
        merit += 35 * (seen >> newest % 62 & 1)
        merit = 1 if matched[first, 0] < dull_until else merit
        most_distinct = max(most_distinct, distinct)
        if merit > best:
            best, start = merit, matched[first, 0]
    return best, most_distinct, start


@njit(cache=True)
def _passage_around(text: Any, position: int) -> tuple[int, int]:
    first = position
    while first > 0 and position - first < _LEAD and not text[first] & SENTENCE_BIT:
        first -= 1
    if not text[first] & SENTENCE_BIT:
        first = position - _LEAD // 2
    end = min(first + _LENGTH, len(text))
    for sentence in range(end - 1, position + _WINDOW - 1, -1):
        if text[sentence] & SENTENCE_BIT:
            return first, sentence
    return first, end
