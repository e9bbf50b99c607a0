"""A document or a draft as parts (headnotes and passages) and the features that occur in each."""

import zlib
from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from clustering.rows import Integers
from clustering.space import BLOCK_SHIFT, Floats
from legalsearch.citations.finding import find_citations, own_keys
from legalsearch.citations.keys import digest
from legalsearch.index.arrays import FIELD_NUMBER, MARK_SHIFT, TERM_BITS
from legalsearch.index.lexicon import Lexicon, word_of
from legalsearch.index.view import View
from legalsearch.text.folding import label_key
from legalsearch.text.stems import hash_words
from legalsearch.text.stopwords import is_stop_word
from legalsearch.text.tokens import PARAGRAPH, tokenise, words_of
from legalsearch.thesaurus.atlas import Term


class Block(IntEnum):
    WORDS = 0
    PAIRS = 1  # of neighbouring words, which is how noun phrases count
    CITATIONS = 2
    OPENING = 3
    DESCRIPTORS = 4


BLOCK_LENGTHS = [weight**0.5 for weight in (1, 2, 0.4, 0.4, 0.4)]
MOST_WORDS = 100_000  # the rest of a longer text is not read
_OPENING_WORDS = 300
_PASSAGE_WORDS = 12, 120
_MOST_PARTS = 150
_LONG_PARAGRAPH = 250


@dataclass(frozen=True)
class Reading:
    """Part 0 stands for the document as a whole; headnotes follow it, and then the passages."""

    headnotes: int
    sizes: Integers  # in words, for each part
    prose: Floats  # for each part, up to 1: lower for a table of authorities or a string of cites
    spans: Integers  # for each part, its first and end position in `arrays.tokens`
    offsets: Integers  # for each part, its first and end character in the text; 0 if not there
    parts: Integers  # for each occurrence of a feature, its part
    keys: Integers  # and the feature
    citing_parts: Integers  # for each citation, its part
    cited_keys: Integers  # and the digest of its key


class _Field(NamedTuple):
    text: bytes
    stems: Integers  # 0 for a stop word
    marks: NDArray[np.integer]
    starts: Integers  # in `text`
    position: int = 0  # of its first word in `arrays.tokens`


def read_document(view: View, row: int) -> Reading:
    arrays = view.arrays
    own = own_keys([arrays.field_text(row, "citation")])[0]
    language = arrays.attribute(row, "language")
    first, end = arrays.tag_bounds[row]
    terms = filter(None, map(view.atlas.get, arrays.tags["concept"][first:end].tolist()))
    descriptors = {concept_key(term): term.label(language) for term in terms}
    title, headnotes, text = (_stored(view, row, name) for name in ("title", "headnote", "text"))
    labels = view.snapshot.remember(read_document, dict)
    for label in descriptors.values():
        if (label, language) not in labels:
            labels[label, language] = set(content_stems(words_of(label), language)) - {0}
    worded = {key: labels[label, language] for key, label in descriptors.items()}
    return _read(title, headnotes, text, own, worded)


def read_draft(text: str, language: str) -> Reading:
    tokens = tokenise([text])
    coded = np.array(content_stems(tokens.words, language), np.int64)[tokens.ids]
    field = _Field(tokens.data, coded, tokens.marks, tokens.starts.astype(np.int64))
    empty = _Field(b"", coded[:0], tokens.marks[:0], field.starts[:0])
    return _read(empty, empty, field, [], {})


def fingerprint(view: View, row: int) -> int:
    """Changes when the title, text or headnotes do."""
    bounds = view.arrays.text_bounds[row]
    return zlib.crc32(view.arrays.text[bounds[0] : bounds[FIELD_NUMBER["headnote"] + 1]])


def concept_key(term: Term) -> int:
    """Not its number, which depends on the collection that first used it, readable or not."""
    return zlib.crc32(label_key(term.label("")).encode())


def content_stems(words: list[str], language: str) -> list[int]:
    """Hashed, so that a universe holds no words and owes nothing to one machine's lexicon."""
    hashes = hash_words(words, language).tolist()
    return [
        0 if is_stop_word(word, language) else one for word, one in zip(words, hashes, strict=True)
    ]


class _Division(NamedTuple):
    """The parts of one field, or of several."""

    spans: Integers
    offsets: Integers
    parts: Integers  # for each word
    stems: Integers
    lower_case: NDArray[np.bool_]
    citing_parts: Integers  # for each citation
    cited_keys: Integers


def _read(
    title: _Field, headnotes: _Field, text: _Field, own: list[str], descriptors: dict[int, set[int]]
) -> Reading:
    notes = np.flatnonzero(headnotes.marks & PARAGRAPH)[:_MOST_PARTS]
    passages, own_key = _passages(text.marks), own[0] if own else ""
    fields = (
        _divide(title, np.zeros(1, np.int64), 0, own_key),
        _divide(headnotes, notes, 1, own_key),
        _divide(text, passages, 1 + len(notes), own_key),
    )
    whole = _Division._make(map(np.concatenate, zip(*fields, strict=True)))
    whole.offsets[: 1 + len(notes)] = 0
    count, lengths = len(whole.spans), np.diff(whole.spans)[:, 0]
    lower_case = np.bincount(whole.parts, whole.lower_case, count) / lengths.clip(1)

    parts, words = whole.parts[whole.stems > 0], whole.stems[whole.stems > 0]
    together = parts[1:] == parts[:-1]
    opening = np.append(title.stems, (text if len(passages) else headnotes).stems[:_OPENING_WORDS])
    features = [
        _block(Block.WORDS, parts, words),
        _block(Block.PAIRS, parts[1:][together], (words[:-1] * 1_000_003 + words[1:])[together]),
        _block(Block.CITATIONS, whole.citing_parts, whole.cited_keys),
        _block(Block.CITATIONS, 0, np.array(list(map(digest, own)), np.int64)),
        _block(Block.OPENING, 0, opening[opening > 0]),
        _block(Block.DESCRIPTORS, *_described(descriptors, parts, words)),
    ]
    return Reading(
        headnotes=len(notes),
        sizes=np.bincount(parts, minlength=count),
        prose=(lower_case / 0.6).clip(0.3, 1) ** 2,
        spans=whole.spans,
        offsets=whole.offsets,
        parts=np.concatenate([owners for owners, _keys in features]),
        keys=np.concatenate([keys for _owners, keys in features]),
        citing_parts=whole.citing_parts,
        cited_keys=whole.cited_keys,
    )


def _divide(field: _Field, firsts: Integers, first_part: int, own_key: str) -> _Division:
    """`firsts` holds the first word of each part."""
    bounds = np.append(firsts, min(len(field.stems), MOST_WORDS) if len(firsts) else 0)
    words = slice(bounds[0], bounds[-1])
    written, characters = _characters(field, bounds)
    citations = find_citations(written, own_key) if written else []
    return _Division(
        spans=field.position + np.column_stack([bounds[:-1], bounds[1:]]),
        offsets=np.column_stack([characters[:-1], characters[1:]]),
        parts=first_part + np.repeat(np.arange(len(firsts)), np.diff(bounds)),
        stems=field.stems[words],
        lower_case=np.frombuffer(field.text, np.uint8)[field.starts[words]] >= ord("a"),
        citing_parts=first_part
        + characters[1:].searchsorted([one.start for one in citations], "right"),
        cited_keys=np.array([digest(one.key) for one in citations], np.int64),
    )


def _block(block: Block, parts: Integers | int, values: Integers) -> tuple[Integers, Integers]:
    keys = values & ((1 << BLOCK_SHIFT) - 1) | int(block) << BLOCK_SHIFT
    return np.zeros(len(keys), np.int64) + parts, keys


def _described(
    descriptors: dict[int, set[int]], owners: Integers, words: Integers
) -> tuple[Integers, Integers]:
    """Descriptors belong to the whole document, and to each part that uses all their words."""
    found = [(0, key) for key in descriptors]
    for key, label in descriptors.items():
        if label:
            parts = set.intersection(*(set(owners[words == stem].tolist()) for stem in label))
            found += [(part, key) for part in parts if part]
    table = np.array(found, np.int64).reshape(-1, 2)
    return table[:, 0], table[:, 1]


def _passages(marks: NDArray[np.integer]) -> Integers:
    """The first word of each: short paragraphs are run together, and very long ones are cut."""
    marks = marks[:MOST_WORDS]
    shortest, usual = _PASSAGE_WORDS
    least = max(shortest, min(usual, len(marks) // 12), len(marks) // _MOST_PARTS)
    paragraphs = [*np.flatnonzero(marks & PARAGRAPH).tolist(), len(marks)]
    sentences = [*np.flatnonzero(marks).tolist(), len(marks)]
    firsts: list[int] = []
    first = 0
    while first < len(marks) and (not firsts or first + shortest <= len(marks)):
        firsts.append(first)
        wanted = min(first + least, len(marks))
        first = paragraphs[bisect_left(paragraphs, wanted)]
        if first - wanted > _LONG_PARAGRAPH:
            first = min(sentences[bisect_left(sentences, wanted + 60)], wanted + _LONG_PARAGRAPH)
    return np.array(firsts, np.int64)


def _characters(field: _Field, bounds: Integers) -> tuple[str, Integers]:
    """The text up to the last of these word positions, and the character at which each stands."""
    edges = np.append(field.starts, len(field.text))[bounds].tolist()
    if len(edges) < 2:
        return "", np.zeros(1, np.int64)
    # An opening quotation mark or bracket belongs to the word after it.
    cuts = [0, *(edge - (field.text[edge - 1] in b'"([') for edge in edges[1:-1]), edges[-1]]
    pieces = [field.text[start:end].decode() for start, end in pairwise(cuts)]
    return "".join(pieces), np.cumsum([0, *map(len, pieces)])


_codes: WeakKeyDictionary[Lexicon, Integers] = WeakKeyDictionary()


def _stored(view: View, row: int, name: str) -> _Field:
    arrays, number = view.arrays, FIELD_NUMBER[name]
    first, end = arrays.token_bounds[row, number : number + 2].tolist()
    start, stop = arrays.text_bounds[row, number : number + 2].tolist()
    tokens = arrays.tokens[first:end]
    terms = tokens & TERM_BITS
    if arrays.lexicon not in _codes:
        _codes[arrays.lexicon] = np.full(len(arrays.lexicon.terms), -1)
    codes = _codes[arrays.lexicon]
    if len(new := terms[codes[terms] < 0]):
        new = np.unique(new)
        words = [word_of(arrays.lexicon.terms[term]) for term in new.tolist()]
        codes[new] = content_stems(words, arrays.attribute(row, "language"))
    starts = arrays.starts[first:end].astype(np.int64) - (start - arrays.text_bounds[row, 0])
    return _Field(bytes(arrays.text[start:stop]), codes[terms], tokens >> MARK_SHIFT, starts, first)
