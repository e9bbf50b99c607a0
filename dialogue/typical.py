"""The titles that best show what a group holds."""

from collections import Counter

from legalsearch.index.arrays import TERM_BITS
from legalsearch.index.cards import Card
from legalsearch.index.view import View
from legalsearch.query.tree import Node

_CONSIDERED = 60
_SHOWN = 3
_TOO_ALIKE = 0.7


def typical_cards(view: View, tree: Node) -> list[Card]:
    """Those whose title words are commonest in the group, no two of them nearly the same."""
    rows = view.match(tree).sample(_CONSIDERED).tolist()
    words = {
        row: set((view.arrays.field_tokens(row, "title") & TERM_BITS).tolist()) for row in rows
    }
    frequency = Counter(word for title in words.values() for word in title)

    def centrality(row: int) -> float:
        return sum(frequency[word] for word in words[row]) / (len(words[row]) + 5)

    chosen: list[int] = []
    for row in sorted(rows, key=centrality, reverse=True):
        alike = (
            len(words[row] & words[one]) / (len(words[row] | words[one]) or 1) for one in chosen
        )
        if len(chosen) < _SHOWN and max(alike, default=0) < _TOO_ALIKE:
            chosen.append(row)
    return [Card(view, row) for row in chosen]
