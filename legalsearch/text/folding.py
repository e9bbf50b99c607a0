"""The one spelling under which words and labels are compared."""

import re
import unicodedata

# What Unicode's decomposition leaves alone.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}
    | dict.fromkeys("’‘ʼ", "'")
    | dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF])
)
_NOT_IN_A_WORD = re.compile(r"[^\w'§]|_")
_SEPARATORS = re.compile(r"[\W_]+")
LONGEST_WORD = 100


def fold(text: str) -> str:
    """Without case, accents, ligatures or curly apostrophes."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)


def fold_word(written: str) -> str:
    word = fold(written)
    if not word.isalnum():
        word = _NOT_IN_A_WORD.sub("", word).replace("§§", "§") or "'"
    return word[:LONGEST_WORD]


def label_key(label: str) -> str:
    """Equal for labels that differ only in case, accents, spacing or punctuation."""
    return _SEPARATORS.sub(" ", fold(label)).strip()
