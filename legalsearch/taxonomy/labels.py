"""How a cluster's phrases are shown: a label, and key terms beside it."""

from typing import NamedTuple

MOST_PHRASES_SHOWN = 5
_LONGEST_PAIR = 52  # characters


class Wording(NamedTuple):
    label: str
    terms: tuple[str, ...]


def wording(texts: list[str], needs_two: bool) -> Wording:
    count = 2 if needs_two and len(texts[0] + texts[1]) <= _LONGEST_PAIR else 1
    label = ", ".join(texts[:count])
    return Wording(label[0].upper() + label[1:], tuple(texts[count:]))
