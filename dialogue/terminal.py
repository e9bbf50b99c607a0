"""A turn as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from dialogue.notes import Note
from dialogue.turn import Turn
from dialogue.wording import number

# Documents and labels may hold escape sequences, which a terminal would obey.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def as_text(turn: Turn, notes: Iterable[Note], choices: bool = False) -> str:
    return "\n".join(line.translate(_CONTROLS) for line in _lines(turn, notes, choices))


def _lines(turn: Turn, notes: Iterable[Note], choices: bool) -> Iterator[str]:
    if turn.view.is_sample:
        yield _("Fictional sample: none of this is real law.")
    yield turn.reply
    yield _("Read as: %(reading)s") % {"reading": turn.reading}
    for note in notes:
        yield " ".join([note.text, *(f"[{one.label}: {number(one.count)}]" for one in note.offers)])
    for result in turn.results:
        card = result.card
        yield ""
        yield f"{result.position}. {card.heading}"
        yield "   " + " · ".join(filter(None, [card.byline, result.role, card.id]))
        yield from textwrap.wrap(
            result.excerpt.snippet.text, 97, initial_indent="   ", subsequent_indent="   "
        )
    for column in turn.columns:
        if column.groups:
            yield ""
            yield column.title
            for group in [*column.groups, *([column.other] if column.others else [])]:
                line = f"{number(group.count):>9}  {group.label}"
                yield f"{line}  [{group.choice}]" if choices else line
