"""Sets of documents that a query can name but that no engine holds."""

from typing import TYPE_CHECKING

import numpy as np
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from legalsearch.documents.models import Document
from legalsearch.errors import UserError
from legalsearch.index.arrays import FIELD_NUMBER, Rows

if TYPE_CHECKING:
    from legalsearch.index.view import View

# Named by path, because these packages import the index.
LISTS = {
    "cites": "legalsearch.citations.links.citing_rows",
    "citedby": "legalsearch.citations.links.cited_rows",
    "id": "legalsearch.index.members.rows_with_id",
    "issue": "legalsearch.related.issues.issue_rows",
    "missing": "legalsearch.index.members.rows_missing",
    "opinion": "legalsearch.citations.opinions.rows_of_role",
}


def rows(view: "View", kind: str, key: str) -> Rows:
    found = np.asarray(import_string(LISTS[kind])(view, key), np.int64)
    return found[found < view.arrays.size]


def rows_with_id(view: "View", key: str) -> list[int]:
    return list(Document.objects.filter(key=key).values_list("pk", flat=True))


def rows_missing(view: "View", what: str) -> Rows:
    def find() -> Rows:
        arrays, text = view.arrays, FIELD_NUMBER["text"]
        words = arrays.token_bounds[:, text + 1] - arrays.token_bounds[:, text]
        return np.flatnonzero(view.visible & ((words if what == "text" else arrays.date) == 0))

    if what not in ("text", "date"):
        raise UserError(_("Write missing(text) or missing(date)."))
    return view.remember(("missing", what), find)
