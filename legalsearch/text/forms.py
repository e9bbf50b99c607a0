"""The other forms of a folded word, in English and Portuguese.

The rules also make strings that are no words. That is harmless: no index holds them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from legalsearch.text import irregulars

_VOWELS = "aeiou"
_SHORTEST_REGULAR = 3  # "gas" is not the plural of "Ga."


def _english_plurals(word: str) -> set[str]:
    if word.endswith("sis"):
        return {word[:-2] + "es"}
    plurals = {word + "es" if word.endswith(("s", "x", "z", "sh")) else word + "s"}
    if word.endswith(("ch", "o")):
        plurals.add(word + "es")
    elif word.endswith("y") and (word[-2] not in _VOWELS or word.endswith("quy")):
        plurals.add(word[:-1] + "ies")
    for singular, plural in irregulars.ENGLISH_ENDINGS:
        if word.endswith(singular):
            plurals.add(word.removesuffix(singular) + plural)
    return plurals


def _portuguese_plurals(word: str) -> set[str]:
    if word.endswith("ao"):
        return {word + "s", word[:-2] + "oes"}
    if word.endswith("il"):
        return {word[:-1] + "s", word[:-2] + "eis"}
    if word.endswith("l"):
        return {word[:-1] + "is"}
    if word.endswith("m"):
        return {word[:-1] + "ns"}
    if word.endswith(("r", "z", "s")):
        return {word + "es"}
    return {word + "s", word + "es"} if word.endswith("n") else {word + "s"}


@dataclass(frozen=True)
class _Number:
    """Singular and plural in one language. Singulars are found by running the rules backwards."""

    regular: Callable[[str], set[str]]
    endings: tuple[tuple[str, str], ...]  # every (singular, plural) that `regular` can exchange
    irregular: dict[str, set[str]]  # both ways
    invariable: frozenset[str]

    def plurals(self, word: str) -> set[str]:
        if len(word) < _SHORTEST_REGULAR or word in self.invariable:
            return set()
        return self.regular(word) - self.invariable

    def singulars(self, word: str) -> set[str]:
        guesses = {word.removesuffix(plural) + one for one, plural in self.endings}
        return {guess for guess in guesses if word in self.plurals(guess)}

    def both(self, word: str) -> set[str]:
        return {word, *self.plurals(word), *self.singulars(word), *self.irregular.get(word, ())}


_ENGLISH = _Number(
    _english_plurals,
    (("", "s"), ("", "es"), ("y", "ies"), ("is", "es"), *irregulars.ENGLISH_ENDINGS),
    irregulars.ENGLISH_PLURALS,
    irregulars.ENGLISH_INVARIABLE,
)
_PORTUGUESE = _Number(
    _portuguese_plurals,
    (("", "s"), ("", "es"), ("ao", "oes"), ("l", "s"), ("il", "eis"), ("l", "is"), ("m", "ns")),
    irregulars.PORTUGUESE_PLURALS,
    irregulars.PORTUGUESE_INVARIABLE,
)


@lru_cache(maxsize=8192)
def forms(word: str, language: str) -> frozenset[str]:
    """The word with its singular, plural and possessive. If a finds b, then b finds a."""
    language = _primary(language)
    if not word.replace("'", "").isalpha():
        return frozenset({word})
    if language == "pt":
        return frozenset(_PORTUGUESE.both(word))
    owner = word.removesuffix("'s")
    if language != "en" or len(owner) < 2 or owner in irregulars.ENGLISH_CONTRACTED:
        return frozenset({word})
    numbers = _ENGLISH.both(owner) - irregulars.ENGLISH_CONTRACTED
    return frozenset(numbers | {number + "'s" for number in numbers})


@lru_cache(maxsize=1024)
def inflections(word: str, language: str) -> frozenset[str]:
    """The forms, and the tenses and genders too: drown, drowned, drowning; afogado, afogamento."""
    found = set(forms(word, language))
    if word.isalpha() and len(word) >= _SHORTEST_REGULAR:
        if _primary(language) == "en" and word not in irregulars.ENGLISH_INVARIABLE:
            found.update(*map(_english_tenses, _english_verbs(word)))
        elif _primary(language) == "pt" and word not in irregulars.PORTUGUESE_INVARIABLE:
            found.update(*map(_portuguese_family, _PORTUGUESE.singulars(word) | {word}))
    return frozenset(found)


def _primary(language: str) -> str:
    return language.lower().replace("_", "-").partition("-")[0]


def _english_tenses(verb: str) -> set[str]:
    if verb.endswith("ie"):
        past, gerund = {verb + "d"}, {verb[:-2] + "ying"}
    elif verb.endswith("e"):
        past, gerund = {verb + "d"}, {verb + "ing" if verb[-2] in "eoy" else verb[:-1] + "ing"}
    elif verb.endswith("y") and verb[-2] not in _VOWELS:
        past, gerund = {verb[:-1] + "ied"}, {verb + "ing"}
    else:
        stems = _stems_before_a_vowel(verb)
        past, gerund = {stem + "ed" for stem in stems}, {stem + "ing" for stem in stems}
    tenses = {*irregulars.ENGLISH_PASTS.get(verb, past), *gerund} - irregulars.ENGLISH_NOT_TENSES
    return {verb, *_ENGLISH.plurals(verb), *tenses}


def _stems_before_a_vowel(verb: str) -> set[str]:
    """A short word doubles its consonant (rob, robbed, never robed); a longer one may."""
    spelt = verb.replace("qu", "q")
    if (
        len(spelt) < 3
        or spelt[-1] in "aeiouwxy"
        or spelt[-2] not in _VOWELS
        or spelt[-3] in _VOWELS
    ):
        return {verb}
    one_syllable = not any(letter in _VOWELS for letter in spelt[:-2])
    return {verb + verb[-1]} if one_syllable else {verb, verb + verb[-1]}


def _english_verbs(word: str) -> set[str]:
    """The verbs of which this word may be a form."""
    guesses = {verb for verb, pasts in irregulars.ENGLISH_PASTS.items() if word in pasts}
    guesses |= _ENGLISH.singulars(word) | {word}
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            guesses |= {stem, stem + "e", stem[:-1], stem[:-1] + "y", stem[:-1] + "ie"}
    return {
        verb
        for verb in guesses - irregulars.ENGLISH_INVARIABLE
        if len(verb) >= _SHORTEST_REGULAR and word in _english_tenses(verb)
    }


_CONJUGATIONS = [
    endings.split()
    for endings in (
        "ar ado ada ando ou aram ava avam am amento acao",
        "er ido ida endo eu eram em imento",
        "ir ido ida indo iu iram em imento icao",
    )
]


def _portuguese_family(word: str) -> set[str]:
    family = {word}
    for endings in _CONJUGATIONS:
        for ending in endings:
            stem = word.removesuffix(ending)
            # Two-letter endings close too many nouns (viagem, museu) to be taken for a verb's.
            if (
                stem != word
                and len(stem) > 3
                and (len(ending) > 2 or ending in ("ar", "er", "ir", "ou"))
            ):
                family.update(stem + other for other in endings)
    if word.endswith(("or", "ora")) and len(word) > 4:
        family |= {word.removesuffix("a"), word.removesuffix("a") + "a"}
    return family.union(*map(_PORTUGUESE.plurals, family))
