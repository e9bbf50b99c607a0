"""Asking for work to be done in the background."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import get_language

from legalsearch.jobs.models import Job


@dataclass(frozen=True)
class Report:
    """What a job did: a sentence or two, and a table such as one row a file."""

    summary: str
    rows: Sequence[Sequence[object]] = ()
    columns: Sequence[str] = ()
    link: str = ""  # where to go next
    link_text: str = ""
    complete: bool = True  # false if some of the work could not be done


def enqueue(function: Callable[..., Report], title: str, user: Any = None, **json_args: Any) -> Job:
    """Have a worker call `function(progress, **json_args)`.

    The function must be safe to run again: an interrupted job starts over.
    """
    path = f"{function.__module__}.{function.__qualname__}"
    if "<" in path or import_string(path) is not function:
        raise TypeError(f"A worker cannot import {path}: define it at the top of a module.")
    return Job.objects.create(
        title=str(title),
        user=user,
        language=get_language() or settings.LANGUAGE_CODE,
        function=path,
        arguments=json_args,
    )
