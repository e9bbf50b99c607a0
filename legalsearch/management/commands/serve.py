import sys
import webbrowser
from argparse import ArgumentParser
from functools import partial
from typing import Any

from legalsearch import server
from legalsearch.errors import Unavailable
from legalsearch.first_administrator import setup_path
from legalsearch.index import snapshot
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars
from legalsearch.sample import install


class Command(LibraryCommand):
    help = "Serve the app, and run its background jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=1, help="web processes; one a core")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        port = server.free_port(host, port)
        print("Starting. The first start compiles the search code, once.", file=sys.stderr)
        try:
            install.offer()
            with ProgressBars() as progress:
                snapshot.catch_up(progress, thorough=True)
        except Unavailable as error:
            self.stderr.write(str(error))
        announce = partial(_announce, server.site_url(host, port), setup_path())
        server.run(host, port, max(workers, 1), announce)


def _announce(address: str, setup: str | None) -> None:
    lines = [f"legalsearch is at {address}/"]
    if setup:
        lines.append(f"Create the administrator with this one-time link: {address}{setup}")
    print(*lines, sep="\n", flush=True)
    if sys.stdout.isatty():
        webbrowser.open(address + (setup or "/"))
