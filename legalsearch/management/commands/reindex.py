from typing import Any

from legalsearch.citations import storing
from legalsearch.index import snapshot
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = "Rebuild the citation links and the search index. The old ones serve meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        with ProgressBars() as progress:
            storing.rebuild(progress)
            snapshot.rebuild(progress)
        self.stdout.write(f"Indexed {len(snapshot.current().arrays.rows):,} documents.")
