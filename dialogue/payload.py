"""A turn as JSON, for the API and for `--json`."""

from collections.abc import Sequence
from typing import Any

from dialogue import constraints
from dialogue.columns import Column, Group
from dialogue.context import Context
from dialogue.notes import Note, gaps
from dialogue.turn import Result, Turn
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View

MOST_CHOICES = 100


def literal_turn(
    view: View,
    query: str,
    choose: Sequence[str] = (),
    gather: Sequence[str] = (),
    exclude: Sequence[str] = (),
    disjoint: bool = False,
    by_people: bool = False,
    order: Order = "relevance",
    offset: int = 0,
    limit: int = 20,
) -> Turn:
    """The turn of `search` and `/api/search`, which read no acts and store nothing."""
    if max(len(choose), len(gather), len(exclude)) > MOST_CHOICES:
        raise UserError(f"A search takes at most {MOST_CHOICES} choices of each kind.")
    if limit < 0 or offset < 0:
        raise UserError("The limit and the offset cannot be negative.")
    wanted = [constraints.typed(view, query), *map(constraints.chosen, choose)]
    if gather:
        wanted.append(constraints.gathered(view, gather))
    wanted += [constraints.chosen(choice, excluded=True) for choice in exclude]
    context = Context(tuple(filter(None, wanted)), disjoint, by_people)
    return Turn(view, context, order, offset, limit)


def as_json(turn: Turn, brief: bool = False, notes: Sequence[Note] | None = None) -> dict[str, Any]:
    """With `brief`, a result is only its id and its collection."""
    return {
        "reply": turn.reply,
        "reading": turn.reading,
        "set_aside": turn.set_aside,
        "notes": [_note(note) for note in (gaps(turn) if notes is None else notes)],
        "sample": turn.view.is_sample,
        "total": turn.total,
        "results": _brief_results(turn) if brief else list(map(_result, turn.results)),
        "columns": list(map(_column, turn.columns)),
    }


def _brief_results(turn: Turn) -> list[dict[str, str]]:
    arrays, collections = turn.view.arrays, turn.view.collections
    return [
        {"id": arrays.field_text(row, "id"), "collection": collections[collection].name}
        for row, collection in zip(
            turn.rows.tolist(), arrays.collection[turn.rows].tolist(), strict=True
        )
    ]


def _result(result: Result) -> dict[str, Any]:
    card = result.card
    return {
        "id": card.id,
        "collection": card.collection.name,
        "title": card.title,
        "date": card.iso_date or None,
        "snippet": result.excerpt.snippet.text,
        "highlights": result.excerpt.snippet.spans,
        "path": f"/documents/{card.row}/",
    }


def _column(column: Column) -> dict[str, Any]:
    return {
        "name": column.name,
        "groups": list(map(_group, column.groups)),
        "other": {"count": column.others, "choice": column.other.choice},
    }


def _group(group: Group) -> dict[str, Any]:
    described = {"label": group.label, "count": group.count, "choice": group.choice}
    return described | {"terms": group.terms} if group.terms else described


def _note(note: Note) -> dict[str, Any]:
    offers = [{"label": one.label, "count": one.count} for one in note.offers]
    return {
        "text": note.text,
        "offers": offers,
        "links": [{"label": a, "path": b} for a, b in note.links],
    }
