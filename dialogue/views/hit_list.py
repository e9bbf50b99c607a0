"""A page of hits, with what a researcher weighs before opening one."""

from dataclasses import dataclass

from dialogue.keeping.folders import saved_among
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.turn import Result, Turn
from dialogue.views.common import hit_address
from legalsearch.citations import links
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

    def hit(row: int, *copies: int) -> Hit:
        address = hit_address(row, step, results[row].position, turn.order)
        cited_by, repealed = links.standing(view, row)
        return Hit(results[row], address, row in saved, cited_by, repealed, list(map(hit, copies)))

    return [hit(*rows) for rows in fold(view, list(results))]
