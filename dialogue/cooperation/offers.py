from dialogue.context import Act
from dialogue.notes import Offer
from dialogue.research import total_of
from dialogue.turn import Turn

_LONGEST_QUOTATION = 50


def counted(turn: Turn, label: str, act: Act) -> Offer:
    """The count is remembered, so taking the offer costs no second search."""
    return Offer(label, act, total_of(turn.view, turn.context.after(act)))


def brief(words: str) -> str:
    if len(words) <= _LONGEST_QUOTATION:
        return words
    return words[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + " …"
