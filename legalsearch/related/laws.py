"""The laws that a text names in English, such as “Fair Labor Standards Act” or “Title VII”.

They head an issue as a lawyer would, and most are longer than a key phrase can be.
"""

import re
from collections import Counter

from legalsearch.text.stopwords import is_stop_word

LAST_WORDS = ["Act", "Amendment", "Clause", "Code", "Convention"]
_TITLES = "Title (?:VII|VI|IX)"  # the only ones that are known by their number
_LINKS = "and|for|in|of the|of|on the|to|with"
_ENDING = re.compile(rf"(?: Code of(?: [A-Z][a-z]+){{1,2}}| {'| '.join(LAST_WORDS)}|{_TITLES})\b")
_BEFORE = re.compile(rf"(?<![\w’-])(?:[A-Z][a-z][\w’-]* (?:(?:{_LINKS}) )?)+$")
_REACH = 100  # characters


def weigh_laws(text: str) -> dict[str, float]:
    """From 0 to 1, how far the text is about each law that it names."""
    # A statute is named in full once; a constitution's clauses are named at every turn.
    return {
        law: count / (count + 1.5) if law.endswith(("Amendment", "Clause")) else 0.8
        for law, count in Counter(_laws_in(text)).items()
    }


def _laws_in(text: str) -> list[str]:
    text, found = " ".join(text.replace("'", "’").split()), []
    for ending in _ENDING.finditer(text):
        if ending[0].startswith("Title"):
            found.append(ending[0])
        elif before := _BEFORE.search(text, max(0, ending.start() - _REACH), ending.start() + 1):
            words = before[0].split()
            # "The" opens a sentence, and "Sherman Act and Commerce Clause" are two laws.
            while words and (is_stop_word(words[0].lower(), "en") or {*words} & {*LAST_WORDS}):
                del words[0]
            if words and words[-1][0].isupper():
                found.append(" ".join(words) + ending[0])
    return found
