"""A key is what the spellings of one citation have in common."""

import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

from legalsearch.text.folding import fold

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_PUNCTUATION = re.compile(r"[^\w\0]|_")
_DOCKET_LABEL = re.compile(r"^\s*(?:(?:case|docket|nos?|n\.?[ºo°]|proc|processo)\b[.:\s]*)+", re.I)


class Citation(NamedTuple):
    start: int
    end: int
    key: str


def squeeze(written: str) -> str:
    """Both "410 U. S. 113" and "410 US 113" give "410us113"; numbers stay apart."""
    return _PUNCTUATION.sub("", _BETWEEN_DIGITS.sub("\0", fold(written))).replace("\0", "-")


def docket_key(docket: str) -> str:
    return "docket " + squeeze(_DOCKET_LABEL.sub("", docket))


def id_key(identifier: str, collection: int) -> str:
    """A bare number means something only in its own collection."""
    return f"id {collection} {identifier}" if identifier.isdecimal() else f"id {identifier}"


@lru_cache(maxsize=1 << 15)
def digest(key: str) -> int:
    """Keys are stored as 64-bit numbers, so that they are joined as arrays."""
    hashed = hashlib.blake2b(key.encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)
