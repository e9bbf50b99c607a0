import errno
import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from legalsearch.errors import UserError
from legalsearch.home import secret_key
from legalsearch.index.models import SigningKey
from legalsearch.jobs.locks import library_lock


class LibraryCommand(BaseCommand):
    """A command that sets up an empty home by itself and reports a refusal as one line."""

    # The checks import every view, which would double the time of a cold start.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            prepare_database()
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(str(error)) from error
        except OperationalError as error:
            message = f"The database is not answering, or its disk is full: {error}"
            raise CommandError(message) from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise CommandError(f"The disk is full: {error}") from error


def prepare_database() -> None:
    with library_lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        adopt_secret_key()


def adopt_secret_key() -> None:
    """The first machine gives the library its key. One set in the environment is never stored."""
    if not os.environ.get("LEGALSEARCH_SECRET_KEY"):
        stored, _ = SigningKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
        if stored.value != settings.SECRET_KEY:
            settings.SECRET_KEY = secret_key(settings.HOME, stored.value)
