"""The language of a text that states none."""

from legalsearch.text.stopwords import STOP_WORDS
from legalsearch.text.tokens import words_of

_OPENING = 2000  # characters
# Spanish, French and Italian share "de", "que" and "se" with Portuguese, but not these.
_OTHER_ROMANCE = frozenset(
    {"el", "la", "los", "las", "y", "del", "le", "les", "du", "est", "il", "di", "che", "della"}
)


def guess_language(text: str) -> str:
    """By its function words. Blank where they do not tell."""
    words = words_of(text[:_OPENING])
    if sum(word in _OTHER_ROMANCE for word in words) > len(words) / 15:
        return ""
    counts = [(sum(word in known for word in words), code) for code, known in STOP_WORDS.items()]
    (runner_up, _other), (most, language) = sorted(counts)[-2:]
    return language if most >= max(2, len(words) / 6, 1.5 * runner_up) else ""
