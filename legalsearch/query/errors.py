"""Why a query cannot be read, where, and what to type instead."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from legalsearch.errors import UserError


class QueryError(UserError):
    """`position` counts characters from 1. `mended` holds whole queries that can be run."""

    def __init__(self, position: int, fault: str, mended: Iterable[str] = ()) -> None:
        super().__init__(position, fault)
        self.position = position
        self.fault = fault
        self.mended = list(mended)

    def __str__(self) -> str:
        message = self._heading() % {"position": self.position, "fault": self.fault}
        if not self.mended:
            return message
        choices = f" {_('or')} ".join(f"`{query}`" for query in self.mended)
        return _("%(message)s; try %(choices)s") % {"message": message, "choices": choices}

    def _heading(self) -> str:
        return _("error at %(position)d: %(fault)s")


class LimitError(QueryError):
    """A well-formed query that goes past a limit."""

    def _heading(self) -> str:
        return _("refused at %(position)d: %(fault)s")


def splice(text: str, start: int, end: int, replacement: str = "") -> str:
    """The query with one stretch replaced or taken out."""
    before, after = text[:start], text[end:]
    if replacement:
        return (before + replacement + after).strip()
    before, after = before.rstrip(), after.lstrip()
    gap = "" if before.endswith("(") or after.startswith(")") else " "
    return (before + gap + after).strip()
