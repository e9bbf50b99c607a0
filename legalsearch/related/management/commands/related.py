from argparse import ArgumentParser
from typing import Any

import orjson

from legalsearch.documents.lookup import find_row
from legalsearch.errors import UserError
from legalsearch.index.cards import Card, card
from legalsearch.index.view import View, view_of_everything
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.related.answers import document_json, require_landscape
from legalsearch.related.jobs import build_issues
from legalsearch.related.recommending import for_document


class Command(LibraryCommand):
    help = "Show documents' issues and what is related to each, or find the library's issues."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="*", metavar="ID")
        parser.add_argument("--build", action="store_true", help="find the issues of all documents")
        parser.add_argument("--collection", metavar="NAME", help="for an id that two share")
        parser.add_argument("--json", action="store_true", help="one line a document")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["ids"] and not options["build"]:
            raise UserError("Give the id of a document, or --build.")
        rows = [find_row(key, options["collection"]) for key in options["ids"]]
        if options["build"]:
            with ProgressBars() as progress:
                summary = build_issues(progress).summary
            (self.stderr if rows or options["json"] else self.stdout).write(summary, str)
        view = view_of_everything()
        for row in rows:
            if options["json"]:
                self.stdout.write(orjson.dumps(document_json(view, row)).decode())
            else:
                self._describe(view, row)

    def _describe(self, view: View, row: int) -> None:
        related = for_document(require_landscape(view), row)
        self.stdout.write(_line(card(view, row)))
        for issue in related.issues:
            self.stdout.write(f"\n  {issue.name}  [{issue.name.query}]")
            for offer in issue.offers:
                self.stdout.write(f"    {_line(offer.card)}\n      {'; '.join(offer.reasons)}")
        if not related.issues:
            self.stdout.write("\n  It fits none of the library's issues.")
        if related.documents:
            self.stdout.write("\n  Most alike overall")
        for document in related.documents:
            self.stdout.write(f"    {_line(document)}")
        self.stdout.write("")


def _line(document: Card) -> str:
    return f"{document.id}  {' '.join(document.heading.split())[:110]}"
