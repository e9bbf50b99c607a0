"""What researchers open and save, in aggregate only."""

import math
from collections.abc import Iterable

from django.db.models import F

from legalsearch.related.models import Use

_OPENINGS_A_SAVE = 5
_AMPLE_USE = 200


def note_use(row: int, saved: bool) -> None:
    """Counts one opening, or one saving, of a document that the researcher may read."""
    column = "saved" if saved else "opened"
    counted = Use.objects.filter(pk=row)
    if not counted.update(**{column: F(column) + 1}):
        Use.objects.bulk_create([Use(row)], ignore_conflicts=True)
        counted.update(**{column: F(column) + 1})


def popularity(rows: Iterable[int]) -> list[float]:
    """From 0 to 1. It levels off, so that no amount of clicking outweighs being on point."""
    rows = list(rows)
    counts = Use.objects.filter(pk__in=rows).values_list("pk", "opened", "saved")
    uses = {row: opened + _OPENINGS_A_SAVE * saved for row, opened, saved in counts}
    return [min(1, math.log1p(uses.get(row, 0)) / math.log1p(_AMPLE_USE)) for row in rows]
