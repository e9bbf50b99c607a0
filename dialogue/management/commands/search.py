from argparse import ArgumentParser
from typing import Any, get_args

import orjson

from dialogue.notes import gaps
from dialogue.payload import as_json, literal_turn
from dialogue.terminal import as_text
from dialogue.turn import PAGE_SIZE
from legalsearch.index import snapshot
from legalsearch.index.engines.base import Order
from legalsearch.index.view import view_of_everything
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.sample import install


class Command(LibraryCommand):
    help = "Search every collection and scatter the hits into groups."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("query", nargs="?", default="", help="empty for every document")
        for name, meaning in [
            ("choose", "keep this group; all that are chosen apply"),
            ("gather", "keep the documents in any gathered group"),
            ("exclude", "leave this group out"),
        ]:
            parser.add_argument(f"--{name}", action="append", default=[], metavar="C", help=meaning)
        parser.add_argument("--disjoint", action="store_true", help="groups that never overlap")
        parser.add_argument(
            "--by-people", action="store_true", help="ignore descriptors that the model assigned"
        )
        parser.add_argument("--sort", choices=get_args(Order), default="relevance")
        parser.add_argument("--offset", type=int, default=0, help="skip so many hits")
        parser.add_argument("--limit", type=int, default=PAGE_SIZE, help="0 lists every hit")
        parser.add_argument("--json", action="store_true", help="print what /api/search gives")

    def handle(self, *args: Any, **options: Any) -> None:
        install.offer()
        with ProgressBars() as progress:
            snapshot.catch_up(progress)
        names = ("query", "choose", "gather", "exclude", "disjoint", "by_people", "offset", "limit")
        turn = literal_turn(
            view_of_everything(), order=options["sort"], **{name: options[name] for name in names}
        )
        if options["json"]:
            self.stdout.write(orjson.dumps(as_json(turn, brief=not options["limit"])).decode())
        else:
            self.stdout.write(as_text(turn, gaps(turn)))
