"""Words reduced to stems or singulars, and hashed: a model holds such numbers, never a word."""

import re
import zlib
from collections.abc import Callable

import numpy as np
import Stemmer
from numpy.typing import NDArray

from legalsearch.text.stopwords import singular

Hashes = NDArray[np.uint32]
Normaliser = Callable[[list[str], str], list[str]]

# Only words that join others: a label must match with or without them.
_JOINING_WORDS = {
    "en": "a an and are as at be been by for from has have in is it its of on or shall that the "
    "their this to was were which with",
    "pt": "a ao aos as com da das de do dos e em na nas no nos o os ou para pela pelas pelo pelos "
    "por que se um uma",
}
# The tokeniser drops accents, and the Portuguese stemmer knows these endings only with them.
_ACCENTED = {
    plain: accented
    for accented, endings in {
        "ção": "cao coes",
        "ão": "ao oes",
        "ência": "encia encias",
        "ância": "ancia ancias",
        "ável": "avel aveis",
        "ível": "ivel iveis",
    }.items()
    for plain in endings.split()
}
_ENDING = re.compile(f"({'|'.join(_ACCENTED)})$")
_WITHOUT_ARTICLE = {
    "en": dict.fromkeys(["a", "an", "the"], ""),
    "pt": dict.fromkeys(["o", "a", "os", "as"], "")
    | dict.fromkeys(["do", "da", "dos", "das"], "de"),
}


def stems(words: list[str], language: str) -> list[str]:
    """Empty for a joining word."""
    joining = set(_JOINING_WORDS.get(language, "").split())
    words = ["" if word in joining else word for word in words]
    if language == "pt":
        words = [_ENDING.sub(lambda ending: _ACCENTED[ending[0]], word) for word in words]
    try:
        stemmer = Stemmer.Stemmer(language, 0)
    except KeyError:  # Snowball lacks the language: whole words still classify.
        return words
    return stemmer.stemWords(words)


def singulars(words: list[str], language: str) -> list[str]:
    """Empty for an article. Stricter than stems, which take "communication" for "community"."""
    bare = _WITHOUT_ARTICLE.get(language, {})
    return [bare[word] if word in bare else singular(word, language) for word in words]


def hash_words(words: list[str], language: str, normalise: Normaliser = stems) -> Hashes:
    """0 for a word that is left out."""
    return np.array([zlib.crc32(form.encode()) for form in normalise(words, language)], np.uint32)
