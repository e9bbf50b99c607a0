"""Near-duplicates and empty documents, for a librarian to look over. Nothing is deleted here."""

from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from legalsearch.admin_pages import render
from legalsearch.index.view import view_for
from legalsearch.taxonomy.duplicates import find_duplicates
from legalsearch.taxonomy.emptiness import find_empty
from legalsearch.taxonomy.pages.common import PAGE_SIZE, listed

_MOST_COPIES_SHOWN = 15  # Fifty sets of these stay within Django's limit on a form's fields.


def findings(request: HttpRequest) -> HttpResponse:
    view = view_for(request.user)
    chosen = {str(pk): pk for pk in view.collections}.get(request.GET.get("collection", ""))
    rows = np.flatnonzero(view.arrays.collection == chosen if chosen else view.visible)
    sets, empty = view.remember(
        (findings, chosen),
        lambda: (find_duplicates(view.arrays, rows), find_empty(view.arrays, rows)),
    )
    showing_empty = request.GET.get("show") == "empty"
    found: list[Any] = empty if showing_empty else sets
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    if showing_empty:
        shown: list[Any] = [
            (listed(view, one.row), one.reason, view.arrays.field_text(one.row, "text"))
            for one in page
        ]
    else:
        shown = [
            ([listed(view, row) for row in one[:_MOST_COPIES_SHOWN]], len(one)) for one in page
        ]
    return render(
        request,
        "taxonomy/vetting",
        _("Duplicates and empty documents"),
        collections=view.collections.values(),
        chosen=chosen,
        showing_empty=showing_empty,
        set_count=len(sets),
        empty_count=len(empty),
        page=page,
        shown=shown,
        may_delete=request.user.has_perm("documents.delete_document"),
    )
