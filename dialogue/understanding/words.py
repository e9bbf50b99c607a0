"""A plain line as words. The query language's lexer cuts it, so a citation stays one word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from django.utils.functional import cached_property

from dialogue.understanding import cues
from dialogue.understanding.cues import Span
from legalsearch.index.lexicon import term
from legalsearch.index.view import View
from legalsearch.query import lexer
from legalsearch.query.errors import QueryError
from legalsearch.query.limits import TYPED
from legalsearch.query.tree import Phrase
from legalsearch.text.folding import fold

# From this many words on, a line is a statement of facts: its quotes and brackets are prose.
PARAGRAPH = 25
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


class Role(Enum):
    GRAMMAR = auto()  # "the", "with", "would"
    SPOKEN = auto()  # "honestly": never a subject by itself
    EVERYDAY = auto()  # "order", "work": talk or subject
    OTHER = auto()


@dataclass(frozen=True)
class Word:
    written: str
    phrase: Phrase
    key: str  # what cues see: the folded word, or the shape of a number
    number: int = 0
    pause: bool = False  # punctuation follows it
    bound: bool = False  # it makes one term with the next word, so no cue may end between them
    role: Role = Role.OTHER
    stands_in: bool = False  # for the words of a limit

    @property
    def is_grammar(self) -> bool:
        return self.role is Role.GRAMMAR

    @property
    def folded(self) -> str:
        return " ".join(self.phrase.words)


@dataclass(frozen=True)
class Line:
    words: tuple[Word, ...]
    language: str

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> Self:
        return replace(self, words=self.words[part])

    def __add__(self, other: Self) -> Self:
        return replace(self, words=self.words + other.words)

    @cached_property
    def keys(self) -> list[str]:
        return [word.key for word in self.words]

    @property
    def text(self) -> str:
        return " ".join(word.written for word in self.words)

    @property
    def numbers(self) -> list[int]:
        return [word.number for word in self.words if word.number]

    @property
    def is_speech(self) -> bool:
        return any(word.role is Role.SPOKEN or word.key in cues.PERSONAL for word in self.words)

    @property
    def is_everyday(self) -> bool:
        return all(word.role is not Role.OTHER and not word.bound for word in self.words)

    @property
    def clauses(self) -> list[int]:
        """Where each begins."""
        return [0, *(at for at, word in enumerate(self.words[:-1], 1) if word.pause)]

    def has(self, *classes: str) -> bool:
        return not cues.word_class(*classes).isdisjoint(self.keys)

    def stands_apart(self, start: int, end: int) -> bool:
        """Whether these words can be taken out without cutting a term."""
        return not self.words[end - 1].bound and not (start and self.words[start - 1].bound)

    def spans(self, *names: str) -> list[Span]:
        """From left to right, the longest first, then in the order given."""
        found = (span for cue in names for span in cues.spans(cue, self.keys, self.language))
        whole = (span for span in found if span.places and self.stands_apart(span.start, span.end))
        return sorted(whole, key=lambda span: (span.start, -span.end))

    def says(self, cue: str) -> bool:
        return 0 < self.opening(cue) == len(self)

    def opening(self, *names: str) -> int:
        """How many of the first words one of these cues takes."""
        return max((span.end for span in self.spans(*names) if span.start == 0), default=0)

    def closing(self, *names: str) -> int:
        last = (span for span in self.spans(*names) if span.end == len(self))
        return max((len(span.places) for span in last), default=0)

    def split(self, cue: str) -> tuple[Self, Self] | None:
        """What stands on either side of the cue, if there are words on both."""
        span = next((span for span in self.spans(cue) if span.start), None)
        return (self[: span.start], self[span.end :]) if span and span.end < len(self) else None

    def either(self, other: Self) -> Self:
        return replace(
            self,
            words=(*self.words, Word("or", Phrase(("or",)), "or", role=Role.GRAMMAR), *other.words),
        )

    def standing_in(self, start: int, end: int) -> Self:
        """With "documents" for these words, so that the cues around a limit still fit."""
        word = replace(
            self.words[end - 1], key="documents", number=0, role=Role.GRAMMAR, stands_in=True
        )
        return replace(self, words=(*self.words[:start], word, *self.words[end:]))

    def trimmed(self) -> Self:
        """Without grammar at either end."""
        places = enumerate(self.words)
        kept = [
            at for at, word in places if not (word.is_grammar and self.stands_apart(at, at + 1))
        ]
        return self[kept[0] : kept[-1] + 1] if kept else self[:0]

    def last_grammar(self) -> Self:
        """The run of function words that ends it."""
        return self[
            max((at + 1 for at, w in enumerate(self.words) if not w.is_grammar), default=0) :
        ]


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
