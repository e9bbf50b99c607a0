from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from legalsearch.errors import UserError


class LibraryCommand(BaseCommand):
    """A command that sets up an empty home by itself and reports a `UserError` as one line."""

    # The checks import every view, which would double the time of a cold start.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_database()
        try:
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(str(error)) from error


def prepare_database() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
