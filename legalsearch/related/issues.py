"""`issue(@n)` in a query. SciPy is imported only when a query names an issue."""

from typing import TYPE_CHECKING

import numpy as np

from legalsearch.index.arrays import Rows
from legalsearch.index.audiences import narrowed, public_collections
from legalsearch.index.view import View

if TYPE_CHECKING:
    from legalsearch.related.landscape import Landscape


def issue_rows(view: View, key: str) -> Rows:
    """An issue that is gone, or that this viewer may not see, finds nothing."""
    from legalsearch.related.ranking import documents_of

    found = find_issue(view, key)
    return documents_of(*found) if found else np.zeros(0, np.int64)


def issue_label(view: View, key: str) -> str | None:
    found = find_issue(view, key)
    return str(found[0].name(found[1])) if found else None


def find_issue(view: View, key: str) -> tuple["Landscape", int] | None:
    """Among the viewer's issues, or else a visitor's, so that anyone can follow a public link."""
    from legalsearch.related.landscape import landscape_of

    number = key.removeprefix("@")
    if not number.isdecimal() or len(number) >= 19:
        return None
    for viewer in (view, narrowed(view, public_collections(view))):
        if landscape := landscape_of(viewer):
            for issue in np.flatnonzero(landscape.universe.numbers == int(number)).tolist():
                if landscape.name(issue):
                    return landscape, issue
    return None
