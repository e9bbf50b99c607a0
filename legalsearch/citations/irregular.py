"""Citations in a form of their own, such as "Opinion 2020-14", which are looked for as phrases."""

from collections import defaultdict

import numpy as np

from legalsearch.citations.finding import own_keys
from legalsearch.citations.graph import graph_of, readable
from legalsearch.citations.keys import Citation, squeeze
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.text.tokens import tokenise

Words = tuple[str, ...]


def find(view: View, text: str) -> list[Citation]:
    by_opening = view.remember(find, lambda: _by_opening(view))
    if not by_opening:
        return []
    tokens = tokenise([text])
    words = tuple(tokens.words[word] for word in tokens.ids.tolist())
    # Of each byte, the character that it belongs to, counted from one.
    characters = np.cumsum(np.frombuffer(tokens.data, np.uint8) & 0xC0 != 0x80)
    return [
        Citation(
            int(characters[tokens.starts[at]]) - 1,
            int(characters[tokens.ends[at + len(phrase) - 1] - 1]),
            key,
        )
        for at in range(len(words))
        for phrase, key in by_opening.get(words[at : at + 2], {}).items()
        if words[at : at + len(phrase)] == phrase
    ]


def citing(view: View, row: int) -> Rows:
    found = np.empty(0, np.int64)
    for phrase, key in _phrases(view, [row]).items():
        hits = view.match(tree.Field("text", tree.Phrase(phrase, exact=True)))
        rows = hits.page(0, hits.total, "newest")[0]
        found = np.union1d(found, np.setdiff1d(rows, graph_of(view).named(key)))
    return found


def _by_opening(view: View) -> dict[Words, dict[Words, str]]:
    rows = graph_of(view).irregularly_named()
    by_opening: dict[Words, dict[Words, str]] = defaultdict(dict)
    for phrase, key in _phrases(view, rows[readable(view, rows)].tolist()).items():
        by_opening[phrase[:2]][phrase] = key
    return dict(by_opening)


def _phrases(view: View, rows: list[int]) -> dict[Words, str]:
    """Only those with a number and a name: "Unreported" or "12/2020" would be met everywhere."""
    _keys, written = own_keys(view.arrays.field_text(row, "citation") for row in rows)
    written = [one for one in written if any(map(str.isdigit, one)) and any(map(str.isalpha, one))]
    if not written:
        return {}
    tokens = tokenise(written)
    words, offsets = [tokens.words[word] for word in tokens.ids.tolist()], tokens.offsets.tolist()
    return {
        tuple(words[start:end]): squeeze(one)
        for one, start, end in zip(written, offsets, offsets[1:], strict=False)
        if end - start > 1
    }
