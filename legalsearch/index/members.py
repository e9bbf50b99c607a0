"""Sets of documents that a query can name but that no engine holds."""

from typing import TYPE_CHECKING

import numpy as np
from django.utils.module_loading import import_string

from legalsearch.documents.models import Document
from legalsearch.index.arrays import Rows

if TYPE_CHECKING:
    from legalsearch.index.view import View

# Named by path, because these packages import the index.
LISTS = {
    "id": "legalsearch.index.members.rows_with_id",
}


def rows(view: "View", kind: str, key: str) -> Rows:
    found = np.asarray(import_string(LISTS[kind])(view, key), np.int64)
    return found[found < view.arrays.size]


def rows_with_id(view: "View", key: str) -> list[int]:
    return list(Document.objects.filter(key=key).values_list("pk", flat=True))
