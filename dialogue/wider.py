"""Offers to widen the words that were typed."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from dialogue.notes import Note, retyped
from dialogue.turn import Turn
from legalsearch.index import aids

_MOST_WILDCARDS = 2


def wider_words(turn: Turn) -> Iterator[Note]:
    if not turn.newest or not turn.parsed:
        return
    if turn.newest.literal:
        return  # The other forms of each word are searched already.
    language = turn.results[0].card.language if turn.results else turn.view.main_language
    offers = [
        one
        for wider in aids.wider_wildcards(turn.typed, turn.parsed.tree, language)[:4]
        for one in retyped(turn, wider.wildcard, wider.typed)
        if one.count > turn.total
    ]
    if offers:
        offers.sort(key=lambda one: -one.count)
        yield Note(_("Other endings find more:"), offers[:_MOST_WILDCARDS])
