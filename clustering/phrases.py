"""Counts key phrases in arrays of tokens: up to three words that no stop word or comma parts."""

from typing import Any

import numpy as np
from numba import njit

# A term's code is its stem's number, shifted, with these flags. A stop word lacks CONTENT.
CONTENT = 1
GENERIC = 2  # adds nothing to a phrase's meaning
VAGUE = 4  # is no phrase by itself
MODIFIER = 8  # ends no phrase
LINK = 16  # a stop word that may stand inside a phrase
OPENER = 32  # a stop word that a noun phrase is likely to follow
ARTICLE = 64  # a stop word that follows a verb rather than a noun
HONORIFIC = 128  # begins no label: "Justice Stevens"
STEM_SHIFT = 8
UNCODED = -1

# What is known of each phrase: the columns of the table that `count` returns.
(
    TOKENS,  # its length, links included
    PREFIX,  # the phrase without its last word, or -1
    SUFFIX,  # the phrase without its first word, or -1
    SPECIFIC,  # how many of its words are not generic
    OCCURRENCES,
    WHOLE,  # occurrences that look like a complete noun phrase
    MENTIONS,  # how many spans use it at all
    _ENTRY,  # in the span being read, or -1
) = range(8)

_NEWLINE, _SMALL_A = ord("\n"), ord("a")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@njit(cache=True, nogil=True)
def uncoded_terms(tokens: Any, term_bits: int, spans: Any, codes: Any) -> Any:
    found = np.zeros(len(codes), np.bool_)
    for span in range(len(spans)):
        for token in tokens[spans[span, 0] : spans[span, 1]]:
            found[token & term_bits] = True
    return np.flatnonzero(found & (codes == UNCODED))


@njit(cache=True, inline="always")
def mix(key: Any, code: int) -> Any:
    key = (key ^ np.uint64(code)) * _MIXER
    return key ^ (key >> np.uint64(29))


@njit(cache=True, inline="always")
def _ends_line(text: Any, starts: Any, lengths: Any, at: int) -> bool:
    found = False
    for place in range(starts[at] + lengths[at], starts[at + 1]):
        found |= text[place] == _NEWLINE
    return found


@njit(cache=True, nogil=True)
def count(
    tokens: Any,
    starts: Any,
    lengths: Any,
    texts: Any,
    origins: Any,
    term_bits: int,
    spans: Any,
    codes: Any,
    least: int,
    long: int,
) -> tuple[Any, Any, Any, Any, Any, Any]:
    """Spans × phrases as sparse rows, each entry's first token, and each phrase's key and facts.

    Phrases are numbered as they first occur. Bits of a token above `term_bits` begin a sentence.
    A span of more than `long` tokens holds only what it says twice; a phrase needs `least` spans.
    A span's `starts` count from its `origins` in `texts`. Where a span has any prose, its lines
    in capitals or Title Case are not read: they are letterheads, captions and signatures.
    """
    total = (spans[:, 1] - spans[:, 0]).sum()
    most = 3 * total + 1  # Never touched beyond what is used, so it costs no memory.
    indptr = np.zeros(len(spans) + 1, np.int64)
    indices, counts = np.empty(most, np.int32), np.empty(most, np.float32)
    places, held = np.empty(most, np.int64), np.empty(most, np.int32)
    keys, facts = np.empty(most, np.uint64), np.empty((most, 8), np.int32)
    slots = np.full(1 << int(np.log2(total / 4 + 8) + 1), -1, np.int32)
    phrases = entries = 0
    # The phrases of one, two and three words that end at the latest word, and where they begin.
    ending, begins = np.zeros(3, np.int32), np.zeros(3, np.int64)
    opened = np.zeros(3, np.bool_)
    for span in range(len(spans)):
        first, last = spans[span, 0], spans[span, 1]
        while 2 * phrases + 4 * (last - first) > len(slots):
            slots = _spread(keys[:phrases], 4 * len(slots))
        run = link = 0
        after_opener = True
        text, has_prose = texts[origins[span] :], False
        for at in range(first, last):
            if codes[tokens[at] & term_bits] & CONTENT and text[starts[at]] >= _SMALL_A:
                has_prose = True
                break
        read_from, new_line = first, has_prose
        for at in range(first, last):
            if new_line:
                for ahead in range(at, last):
                    is_small = text[starts[ahead]] >= _SMALL_A
                    if is_small and codes[tokens[ahead] & term_bits] & CONTENT:
                        break
                    if ahead + 1 == last or _ends_line(text, starts, lengths, ahead):
                        read_from = ahead + 1
                        break
            code = codes[tokens[at] & term_bits] if at >= read_from else 0
            joined = at + 1 < last and tokens[at + 1] <= term_bits
            joined = joined and starts[at + 1] - starts[at] - lengths[at] == 1
            new_line = has_prose and at + 1 < last and _ends_line(text, starts, lengths, at)
            if not code & CONTENT:
                if joined and code & LINK and not link:
                    link = code
                else:
                    run = link = 0
                after_opener = code & OPENER != 0
                continue
            closed = not joined or not codes[tokens[at + 1] & term_bits] & (CONTENT | ARTICLE)
            closed = closed and not code & MODIFIER
            run = min(run + 1, 3)
            suffix = prefix = -1
            begin, is_opened = at, (after_opener or at == first) and not code & HONORIFIC
            for size in range(run):
                key = mix(mix(keys[prefix], link) if size else _MIXER, code)
                slot = np.int64(key >> np.uint64(32)) & (len(slots) - 1)
                while slots[slot] >= 0 and keys[slots[slot]] != key:
                    slot = (slot + 1) & (len(slots) - 1)
                phrase = slots[slot]
                if phrase < 0:
                    phrase = slots[slot] = phrases
                    phrases += 1
                    keys[phrase] = key
                    facts[phrase, TOKENS] = at + 1 - begin
                    facts[phrase, PREFIX], facts[phrase, SUFFIX] = prefix, suffix
                    specific = facts[prefix, SPECIFIC] if size else 0
                    facts[phrase, SPECIFIC] = specific + (not code & GENERIC)
                    facts[phrase, OCCURRENCES] = facts[phrase, WHOLE] = facts[
                        phrase, MENTIONS
                    ] = held[phrase] = 0
                    facts[phrase, _ENTRY] = -1
                if facts[phrase, _ENTRY] < 0:
                    facts[phrase, _ENTRY] = entries
                    facts[phrase, MENTIONS] += 1
                    indices[entries], counts[entries], places[entries] = phrase, 0, begin
                    entries += 1
                counts[facts[phrase, _ENTRY]] += 1
                facts[phrase, OCCURRENCES] += 1
                facts[phrase, WHOLE] += is_opened and closed and (size > 0 or not code & VAGUE)
                prefix, ending[size], suffix = ending[size], phrase, phrase
                begin, begins[size] = begins[size], begin
                is_opened, opened[size] = opened[size], is_opened
            link, after_opener = 0, False
            if not joined:
                run = 0
        end = indptr[span]
        for entry in range(end, entries):
            phrase, stays = indices[entry], counts[entry] > 1 or last - first <= long
            indices[end], counts[end], places[end] = phrase, counts[entry], places[entry]
            facts[phrase, _ENTRY] = -1
            held[phrase] += stays
            end += stays
        indptr[span + 1] = entries = end

    numbers, kept = np.full(phrases + 1, -1, np.int32), 0
    for phrase in range(phrases):
        if held[phrase] >= least:
            numbers[phrase], keys[kept] = kept, keys[phrase]
            for fact in range(8):
                value = facts[phrase, fact]
                facts[kept, fact] = numbers[value] if fact in (PREFIX, SUFFIX) else value
            kept += 1
    first = entries = 0
    for span in range(len(spans)):
        for entry in range(first, indptr[span + 1]):
            phrase = numbers[indices[entry]]
            indices[entries], counts[entries], places[entries] = (
                phrase,
                counts[entry],
                places[entry],
            )
            entries += phrase >= 0
        first, indptr[span + 1] = indptr[span + 1], entries
    return indptr, indices[:entries], counts[:entries], places[:entries], keys[:kept], facts[:kept]


@njit(cache=True)
def _spread(keys: Any, size: int) -> Any:
    slots = np.full(size, -1, np.int32)
    for phrase in range(len(keys)):
        slot = np.int64(keys[phrase] >> np.uint64(32)) & (size - 1)
        while slots[slot] >= 0:
            slot = (slot + 1) & (size - 1)
        slots[slot] = phrase
    return slots
