"""Cuts a plain line into words, with the query language's lexer, so a citation stays one word."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dialogue.understanding import cues
from dialogue.understanding.line import PARAGRAPH, Line, Role, Word
from legalsearch.index.lexicon import term
from legalsearch.index.view import View
from legalsearch.query import lexer
from legalsearch.query.errors import QueryError
from legalsearch.query.limits import TYPED
from legalsearch.query.tree import Phrase
from legalsearch.text.folding import fold

_PROSE_MARKS = re.compile(r"""["“”\[\]]|(?<!\w)\(|(?<=[^\W\d])\)|!(?=\s+[A-Z]|\s*$)""")
_BRACKETS = str.maketrans("()", "  ")
_PUNCTUATION = ".,;:?![]'"
_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th|\.?[oa])")
_YEAR = r"(?:1[6-9]|20)\d\d"
_SHAPES = {
    "<year>": re.compile(f"({_YEAR})"),
    "<years>": re.compile(rf"({_YEAR})(?:[-–]|\.\.){_YEAR}"),
    "<decade>": re.compile(r"((?:1[6-9]|20)?\d0)s"),
    "<nth>": _ORDINAL,
    "<n>": re.compile(r"(?:no\.? ?|n\.?o ?)?(\d{1,3})"),
}
_SPELT = (
    {
        word: (shape, number)
        for shape, first, words in [
            ("<n>", 2, "two three four five six seven eight nine ten"),
            ("<n>", 2, "dois tres quatro cinco seis sete oito nove dez"),
            ("<nth>", 1, "first second third fourth fifth sixth seventh eighth ninth tenth"),
            ("<nth>", 1, "primeiro segundo terceiro quarto quinto sexto setimo oitavo nono decimo"),
            ("<nth>", 1, "primeira segunda terceira quarta quinta sexta setima oitava nona decima"),
        ]
        for number, word in enumerate(words.split(), first)
    }
    | {
        word: ("<decade>", 10 * tens)
        for tens, word in enumerate(["fifties", "sixties", "seventies", "eighties", "nineties"], 5)
    }
    | dict.fromkeys(["last", "ultimo", "ultima", "ultimos", "ultimas"], ("<last>", -1))
)
_WITH_A_PRONOUN = re.compile(r"([a-z]+)-(?:me|nos|lhes?|m?[oa]s)")  # "mostra-me", "despediu-me"
_PREFIXED_YEAR = re.compile(rf"\b(pre|post)-(?={_YEAR}\b)", re.I)


def plain_line(view: View, text: str) -> Line | None:
    """None if the text has search syntax, or is for the query language to refuse."""
    if len(text) > TYPED.characters:
        return None
    if len(text.split()) >= PARAGRAPH:
        text = _PROSE_MARKS.sub(" ", text).translate(_BRACKETS)
    text = _PREFIXED_YEAR.sub(r"\1 ", text)
    try:
        tokens = lexer.scan(text)
    except QueryError:
        return None
    if not tokens or not lexer.is_plain(tokens):
        return None
    words = tuple(word for token in tokens for word in _words(token, text))
    if len(words) < PARAGRAPH:
        words = tuple(_respelt(view, word) for word in words)
    language, is_shouted = _language(view, words), text.isupper()
    roles = [_role(word, language, is_shouted) for word in words]
    if words[-1].written in ("I", "A") and roles[-2:-1] == [Role.OTHER]:
        roles[-1] = Role.OTHER  # "Annex I"
    return Line(
        tuple(replace(w, role=role) for w, role in zip(words, roles, strict=True)), language
    )


def documents_with(view: View, word: str, language: str) -> int:
    """Of those that the viewer may read, and in this very form."""
    number = view.arrays.lexicon.numbers.get(term(language, word))
    return 0 if number is None else int(view.term_counts[number])


def _words(token: lexer.Token, text: str) -> Iterator[Word]:
    pause = token.written[-1] in ".?:" or text.startswith((",", ";"), token.end)
    if not isinstance(token.node, Phrase):
        for operator in token.written.split():
            yield Word(operator, Phrase((operator.lower(),)), operator.lower())
        return
    phrase, folded = token.node, fold(token.written).strip(_PUNCTUATION).replace("'", "")
    if verb := _WITH_A_PRONOUN.fullmatch(folded):
        phrase, folded = Phrase((verb[1],)), verb[1]
    key, number = _shape(folded)
    written = token.written.rstrip("?:")
    if written.count(".") == 1 and len(written) > 3:
        written = written.removesuffix(".")
    yield Word(written, phrase, key, number, pause)


def _role(word: Word, language: str, is_shouted: bool) -> Role:
    if word.key in cues.FUNCTION_WORDS[language]:
        # Capitals make a name of it: "US", "WHO".
        is_name = len(word.written) > 1 and word.written.isupper() and not is_shouted
        return Role.OTHER if is_name else Role.GRAMMAR
    if word.key in cues.SPOKEN[language]:
        return Role.SPOKEN
    is_everyday = word.key in cues.everyday_words(language) and not word.number
    return Role.EVERYDAY if is_everyday else Role.OTHER


def _respelt(view: View, word: Word) -> Word:
    """ "Documnets about" is framing too. Only cues see the mended word."""
    from rapidfuzz.distance import OSA

    for meant in cues.OFTEN_MISSPELT:
        if meant[0] == word.key[:1] and OSA.distance(meant, word.key) == 1:
            a_slip = sorted(meant) == sorted(word.key) or len(meant) > 6
            a_word = any(
                word.key in cues.phrasebook_words(code) or documents_with(view, word.key, code) > 2
                for code in cues.PHRASEBOOKS
            )
            if a_slip and not a_word and not meant.startswith(word.key):
                return replace(word, key=meant)
    return word


def _shape(key: str) -> tuple[str, int]:
    for shape, pattern in _SHAPES.items():
        if found := pattern.fullmatch(key):
            return shape, int(found[1])
    return _SPELT.get(key, (cues.SHORTHAND.get(key, key), 0))


def _languages_of(view: View, word: str) -> list[str]:
    concepts = filter(view.shows, view.atlas.by_label.get(word, ()))
    labels = (label for number in concepts for label in view.atlas.terms[number].labels())
    labelled = {code for code, text in labels if fold(text) == word}
    counts = {code: documents_with(view, word, code) for code in cues.PHRASEBOOKS}
    # Documents quote a few foreign words.
    usual = max(sum(counts.values()) / 3, view.total / 1000)
    return [code for code, count in counts.items() if count > usual or code in labelled]


def _language(view: View, words: tuple[Word, ...]) -> str:
    """Each word votes, by the phrasebooks or else by the thesaurus and the documents."""
    votes = dict.fromkeys(cues.PHRASEBOOKS, 0.0)
    for word in words:
        known = [code for code in votes if word.key in cues.phrasebook_words(code)]
        if not known and not word.number:
            known = _languages_of(view, word.folded)
        for code in known:
            votes[code] += 1
        votes["pt"] += not word.written.isascii() and word.written.isalpha()
    return max(votes, key=lambda code: (votes[code], code == view.main_language))
