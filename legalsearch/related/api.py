from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema

from legalsearch.errors import UserError
from legalsearch.index.members import rows_with_id
from legalsearch.index.view import View, view_for

router = Router()


class Draft(Schema):
    text: str


@router.get("/related")
def related(request: HttpRequest, id: str, collection: str = "") -> dict[str, Any]:
    """A document's issues, the documents under each, and its best ten overall."""
    from legalsearch.related.answers import document_json

    view = view_for(request.user)
    return document_json(view, _readable_row(view, id, collection))


@router.post("/related/draft")
def draft(request: HttpRequest, asked: Draft) -> dict[str, Any]:
    """A text's issues, and the authorities that it does not cite. Nothing is stored."""
    from legalsearch.related.answers import draft_json

    return draft_json(view_for(request.user), asked.text)


def _readable_row(view: View, key: str, collection: str) -> int:
    """An unreadable document is refused in the same words as one that does not exist."""
    rows = [row for row in rows_with_id(view, key) if view.can_read(row)]
    if collection:
        rows = [
            row
            for row in rows
            if view.arrays.collection[row] in view.codes("collection", collection)
        ]
    if not rows:
        raise UserError(_("There is no document with the id “%s”.") % key)
    if len(rows) > 1:
        raise UserError(
            _("The id “%s” is in several collections: add the parameter “collection”.") % key
        )
    return rows[0]
