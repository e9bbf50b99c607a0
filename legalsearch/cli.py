"""The `legalsearch` command, which is `manage.py` in a checkout."""

import gc
import io
import os
import sys


def main() -> None:
    # Starting and loading make many lasting objects; Python's default would keep walking them.
    gc.set_threshold(50_000)
    if sys.argv[1:2] == ["search"]:
        gc.disable()  # It ends before any garbage matters.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "legalsearch.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(sys.argv)
    except BrokenPipeError:  # Whoever read the output, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()  # Or the way out walks every object, which takes a third of a second.
