"""A line as a row of words, and where cues stand in it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from django.utils.functional import cached_property

from dialogue.understanding import cues
from dialogue.understanding.cues import Span
from legalsearch.query.tree import Phrase

# From this many words on, a line is a statement of facts: its quotes and brackets are prose.
PARAGRAPH = 25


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
