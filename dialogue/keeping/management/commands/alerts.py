from typing import Any

from django.core.management import CommandError

from dialogue.keeping import alerts
from legalsearch.management.base import LibraryCommand


class Command(LibraryCommand):
    help = "Checks every alert for new matches and sends the emails. `serve` does this itself."

    def handle(self, *args: Any, **options: Any) -> None:
        done = alerts.run()
        self.stdout.write(f"New matches: {done.matches:,}. Emails sent: {done.emails:,}.")
        if done.unsent:
            raise CommandError(f"Emails not sent: {done.unsent:,}. The next run tries them again.")
