import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

import orjson
from django.conf import settings
from django.utils import translation

from dialogue import terminal
from dialogue.context import Kind
from dialogue.exchange import hear
from dialogue.guidance.models import DEFAULT_PROFILE, Profile
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.transcript import Transcript
from dialogue.turn import PAGE_SIZE
from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.index.engines.base import Order
from legalsearch.index.view import view_of_everything
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.sample import install


class Command(LibraryCommand):
    help = "Hold a conversation with every collection: one utterance a line in, one turn out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--profile", default=DEFAULT_PROFILE, help="lawyer, student or other")
        parser.add_argument("--json", action="store_true", help="print each turn as one line")
        parser.add_argument("--limit", type=int, default=PAGE_SIZE, help="0 lists every hit")
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default="en", help="of the replies"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["limit"] < 0:
            raise UserError("The limit cannot be negative.")
        chat = Chat(Profile.required(options["profile"]).key, options["limit"], options["json"])
        install.offer()
        with ProgressBars() as progress:
            snapshot.catch_up(progress)
        try:
            with translation.override(options["language"]):
                for line in self._lines():
                    self.stdout.write(chat.answer(line))
                    self.stdout.flush()
        except KeyboardInterrupt:
            self.stderr.write("")
        finally:
            chat.forget()

    def _lines(self) -> Iterator[str]:
        while True:
            if sys.stdin.isatty():
                self.stderr.write("\n> ", style_func=str, ending="")
                self.stderr.flush()
            line = sys.stdin.buffer.readline()
            if not line:
                return
            yield line.decode(errors="replace").strip()


class Chat:
    def __init__(self, profile: str, limit: int, as_json: bool) -> None:
        self._profile, self._limit, self._as_json = profile, limit, as_json
        self._research = Research(Owner())
        self._step: Step | None = None
        self._order: Order = "relevance"
        self._offset = 0

    def answer(self, line: str) -> str:
        """A line that is refused changes nothing."""
        try:
            return self._turn(line)
        except UserError as error:
            if self._as_json:
                return orjson.dumps({"error": str(error)}).decode()
            return terminal.harmless(str(error))

    def forget(self) -> None:
        """Nobody owns a conversation held in a terminal, so nobody could resume it."""
        if self._research.conversation:
            self._research.conversation.delete()

    def _turn(self, line: str) -> str:
        view, research = view_of_everything(), self._research
        outcome = hear(view, research, self._step, line, True, self._profile, self._order)
        if outcome.kind == Kind.MORE:
            self._offset = outcome.offset(self._offset, self._limit)
        elif outcome.step != self._step or outcome.kind == Kind.SORT:
            self._offset = 0
        self._step, self._order = outcome.step, outcome.order or self._order
        shown = Transcript(
            view, research, outcome, self._profile, self._order, self._offset, self._limit
        )
        return orjson.dumps(shown.as_json()).decode() if self._as_json else shown.as_text()
