import signal
import threading
from argparse import ArgumentParser
from typing import Any

from legalsearch.jobs.worker import run_pending, work
from legalsearch.management.base import LibraryCommand


class Command(LibraryCommand):
    help = "Runs background jobs. `serve` does this itself; use it beside another web server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="stop when no job is waiting")

    def handle(self, *args: Any, once: bool, **options: Any) -> None:
        if once:
            run_pending()
            return
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            # From a thread, because the handler may interrupt `wait` while it holds the event.
            signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
        work(stop)
