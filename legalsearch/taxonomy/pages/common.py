from typing import NamedTuple

from legalsearch.index.view import View

PAGE_SIZE = 50


class Listed(NamedTuple):
    row: int
    title: str
    key: str
    words: int


def listed(view: View, row: int) -> Listed:
    title, key = (view.arrays.field_text(row, field) for field in ("title", "id"))
    return Listed(row, title or key, key, len(view.arrays.field_tokens(row, "text")))
