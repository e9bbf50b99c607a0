"""A turn as plain text."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import count

from django.utils.translation import gettext as _

from dialogue.notes import Note
from dialogue.turn import Turn
from dialogue.wording import number

# Documents and labels may hold escape sequences, which a terminal would obey.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_INDENT = "   "


def as_text(turn: Turn, notes: Iterable[Note], reply: str = "", numbered: bool = False) -> str:
    """Groups are `numbered` for a conversation; otherwise each shows its choice."""
    lines = [*_heading(turn, notes, reply), *_hits(turn), *_groups(turn, numbered)]
    return "\n".join(map(harmless, lines))


def harmless(line: str) -> str:
    return line.translate(_CONTROLS)


def _heading(turn: Turn, notes: Iterable[Note], reply: str) -> Iterator[str]:
    if turn.view.is_sample:
        yield _("Fictional sample: none of this is real law.")
    yield reply or turn.reply
    yield _("Read as: %(reading)s") % {"reading": turn.reading}
    if turn.set_aside:
        yield f"{_('Set aside:')} {', '.join(turn.set_aside)}"
    for note in notes:
        offers = [f"[{one.label}: {number(one.count)}]" for one in note.offers]
        yield " ".join(
            [note.text, *offers, "; ".join(label for label, _path in note.links)]
        ).strip()


def _hits(turn: Turn) -> Iterator[str]:
    for result in turn.results:
        card = result.card
        yield ""
        yield f"{result.position}. {card.heading}"
        yield _INDENT + " · ".join(filter(None, [card.byline, result.role, card.id]))
        yield from (_INDENT + line for line in textwrap.wrap(result.excerpt.snippet.text, 96))


def _groups(turn: Turn, numbered: bool) -> Iterator[str]:
    numbers = count(1)
    for column in turn.columns:
        if not column.groups:
            continue
        yield from ("", column.title)
        for group in [*column.groups, *([column.other] if column.others else [])]:
            line = f"{number(group.count):>9}  {group.label}"
            if not numbered:
                yield f"{line}  [{group.choice}]"
            else:
                yield f"{'' if group is column.other else f'[{next(numbers)}]':>5}{line}"
