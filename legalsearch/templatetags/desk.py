"""The figures on the admin's home page."""

from typing import Any

from django import template

from legalsearch.errors import Unavailable
from legalsearch.index.view import view_for
from legalsearch.thesaurus import reports
from legalsearch.thesaurus.misses import shown_misses

register = template.Library()


@register.simple_tag
def desk_counts(user: Any) -> dict[str, int]:
    """What waits, in the collections that the user may read. The page opens without an index."""
    try:
        view = view_for(user)
    except Unavailable:
        return {}
    counts = view.remember(
        desk_counts,
        lambda: {
            "candidates": len(reports.candidates(view)),
            "untagged": sum(each.total for each in reports.untagged(view, shown=0)),
        },
    )
    return counts | {"misses": len(shown_misses(view))}
