"""A page of hits, with what a researcher weighs before opening one."""

from dataclasses import dataclass
from functools import lru_cache, partial

from dialogue.keeping.folders import saved_among
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.turn import Result, Turn
from dialogue.views.common import hit_address
from legalsearch.citations import links
from legalsearch.index.view import View
from legalsearch.taxonomy.duplicates import fold


@dataclass(slots=True)
class Hit:
    result: Result
    address: str
    saved: bool
    cited_by: int
    repealed: bool  # by the title of a later act
    copies: list["Hit"]  # near-duplicates, which share its entry


def hit_list(turn: Turn, step: Step, owner: Owner) -> list[Hit]:
    view, results = turn.view, {one.card.row: one for one in turn.results}
    saved = saved_among(owner, list(results))
    standing = view.remember(_standing, lambda: lru_cache(4096)(partial(_standing, view)))

    def hit(row: int, *copies: int) -> Hit:
        address = hit_address(row, step, results[row].position, turn.order)
        cited_by, repealed = standing(row)
        return Hit(results[row], address, row in saved, cited_by, repealed, list(map(hit, copies)))

    return [hit(*rows) for rows in fold(view, list(results))]


def _standing(view: View, row: int) -> tuple[int, bool]:
    if not links.cited_counts(view)[row]:  # Asking for more may take a search.
        return 0, False
    citing = links.cited_by(view, row)
    return len(citing.rows), bool(citing.repealing)
