"""What sort of authority a document is, from the type that it was loaded with."""

import re
from enum import IntEnum

import numpy as np
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from legalsearch.index.arrays import Arrays
from legalsearch.text.folding import fold


class Kind(IntEnum):
    CASE = 0
    STATUTE = 1
    BRIEF = 2
    OTHER = 3


HEADINGS = {
    Kind.CASE: _("Cases"),
    Kind.STATUTE: _("Legislation"),
    Kind.BRIEF: _("Briefs"),
    Kind.OTHER: _("Other documents"),
}

# The first that matches wins, so a "case brief" is a brief.
_TYPES = {
    Kind.BRIEF: r"brief|motion|pleading|petition|submission|alegacoes|peticao|contestacao",
    Kind.CASE: r"case|opinion|judge?ment|ruling|acordao|sentenca",
    Kind.STATUTE: r"statute|act|code|legislation|regulation|directive|treaty|lei|decreto|portaria",
}


def kinds_of(arrays: Arrays) -> NDArray[np.int64]:
    """By row."""
    codes, which = np.unique(arrays.attributes["type"], return_inverse=True)
    return np.array([_kind(arrays.values[code]) for code in codes] if arrays.values else [3])[which]


def _kind(written: str) -> Kind:
    for kind, names in _TYPES.items():
        if re.search(rf"\b(?:{names})s?\b", fold(written)):
            return kind
    return Kind.OTHER
