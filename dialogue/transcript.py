"""Where an utterance led, as JSON or as text: the turn of `chat` and of the conversation API."""

import textwrap
from dataclasses import replace
from itertools import count
from typing import Any

from dialogue import payload, terminal
from dialogue.exchange import Exchange, Outcome
from dialogue.notes import Note
from dialogue.research import Research
from dialogue.turn import PAGE_SIZE, Turn
from legalsearch.index.cards import Card
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View


def turn_json(
    view: View,
    research: Research,
    outcome: Outcome,
    profile: str,
    order: Order = "relevance",
    offset: int = 0,
    limit: int = PAGE_SIZE,
) -> dict[str, Any]:
    """The turn of `/api/search`, with the act that was read and what is on offer."""
    exchange = _exchange(view, research, outcome, profile, order, offset, limit)
    turn = payload.as_json(exchange.turn, not limit, exchange.notes + exchange.suggestions)
    groups = (group for column in turn["columns"] for group in column["groups"])
    for number, group in enumerate(groups, 1):
        group["number"] = number
    act = research.acts[outcome.step.pk] if outcome.step else None
    turn |= {
        "reply": _reply(outcome, exchange),
        "notes": turn["notes"][: len(exchange.notes)],
        "suggestions": turn["notes"][len(exchange.notes) :],
        "step": outcome.step.pk if outcome.step else None,
        "act": {
            "kind": outcome.kind or (act.kind if act else ""),
            "said": outcome.said if outcome.kind or not act else act.said,
        },
        "offers": [
            {"label": offer.label, "count": offer.count, "say": f"offer {number}"}
            for number, offer in enumerate(exchange.offers, 1)
        ],
    }
    if card := _opened(outcome, exchange):
        turn["opened"] = {
            "id": card.id,
            "collection": card.collection.name,
            "title": card.title,
            "path": card.url,
            "text": view.arrays.field_text(card.row, "text"),
        }
    return turn


def turn_text(
    view: View,
    research: Research,
    outcome: Outcome,
    profile: str,
    order: Order = "relevance",
    offset: int = 0,
    limit: int = PAGE_SIZE,
) -> str:
    exchange = _exchange(view, research, outcome, profile, order, offset, limit)
    if card := _opened(outcome, exchange):
        text = [view.arrays.field_text(card.row, field) for field in ("headnote", "text")]
        paragraphs = [card.title, card.byline, *"\n".join(text).splitlines()]
        return "\n\n".join(textwrap.fill(terminal.harmless(one), 100) for one in paragraphs if one)
    notes = _numbered(exchange.notes + exchange.suggestions)
    return terminal.as_text(exchange.turn, notes, _reply(outcome, exchange), numbered=True)


def _exchange(
    view: View,
    research: Research,
    outcome: Outcome,
    profile: str,
    order: Order,
    offset: int,
    limit: int,
) -> Exchange:
    turn = Turn(view, research.context(outcome.step), outcome.order or order, offset, limit)
    return Exchange(turn, research, outcome.step, profile)


def _reply(outcome: Outcome, exchange: Exchange) -> str:
    if card := _opened(outcome, exchange):
        return " · ".join(filter(None, [f"{outcome.opened}. {card.title}", card.byline]))
    if outcome.message:
        return f"{outcome.message} {exchange.turn.count_sentence}"
    return exchange.reply


def _opened(outcome: Outcome, exchange: Exchange) -> Card | None:
    return exchange.card_at(outcome.opened) if outcome.opened else None


def _numbered(notes: list[Note]) -> list[Note]:
    numbers = count(1)
    return [
        replace(
            note,
            offers=[replace(o, label=f"offer {next(numbers)}, {o.label}") for o in note.offers],
        )
        for note in notes
    ]
