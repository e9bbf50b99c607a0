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
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View


class Transcript:
    def __init__(
        self,
        view: View,
        research: Research,
        outcome: Outcome,
        profile: str,
        order: Order = "relevance",
        offset: int = 0,
        limit: int = PAGE_SIZE,
    ) -> None:
        self._outcome = outcome
        self._turn = Turn(
            view, research.context(outcome.step), outcome.order or order, offset, limit
        )
        self._exchange = Exchange(self._turn, research, outcome.step, profile)
        self._opened = self._exchange.card_at(outcome.opened) if outcome.opened else None

    def as_json(self) -> dict[str, Any]:
        """The turn of `/api/search`, with the act that was read and what is on offer."""
        exchange, step = self._exchange, self._outcome.step
        turn = payload.as_json(
            self._turn, not self._turn.limit, exchange.notes + exchange.suggestions
        )
        groups = (group for column in turn["columns"] for group in column["groups"])
        for number, group in enumerate(groups, 1):
            group["number"] = number
        # A step that is only looked at tells how it was reached.
        act = exchange.research.acts[step.pk] if step and not self._outcome.kind else self._outcome
        turn |= {
            "reply": self._reply,
            "notes": turn["notes"][: len(exchange.notes)],
            "suggestions": turn["notes"][len(exchange.notes) :],
            "step": step.pk if step else None,
            "act": {"kind": act.kind, "said": act.said},
            "offers": [
                {"label": offer.label, "count": offer.count, "say": f"offer {number}"}
                for number, offer in enumerate(exchange.offers, 1)
            ],
        }
        if card := self._opened:
            turn["opened"] = {
                "id": card.id,
                "collection": card.collection.name,
                "title": card.title,
                "path": card.url,
                "text": self._turn.view.arrays.field_text(card.row, "text"),
            }
        return turn

    def as_text(self) -> str:
        if card := self._opened:
            text = [
                self._turn.view.arrays.field_text(card.row, one) for one in ("headnote", "text")
            ]
            paragraphs = filter(None, [card.title, card.byline, *"\n".join(text).splitlines()])
            return "\n\n".join(textwrap.fill(terminal.harmless(one), 100) for one in paragraphs)
        notes = _numbered(self._exchange.notes + self._exchange.suggestions)
        return terminal.as_text(self._turn, notes, self._reply, numbered=True)

    @property
    def _reply(self) -> str:
        if card := self._opened:
            return " · ".join(filter(None, [f"{self._outcome.opened}. {card.title}", card.byline]))
        if self._outcome.message:
            return f"{self._outcome.message} {self._turn.count_sentence}"
        return self._exchange.reply


def _numbered(notes: list[Note]) -> list[Note]:
    numbers = count(1)
    return [
        replace(
            note,
            offers=[replace(o, label=f"offer {next(numbers)}, {o.label}") for o in note.offers],
        )
        for note in notes
    ]
