"""What the command and the API say, as JSON."""

from typing import Any

from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index.cards import card
from legalsearch.index.view import View
from legalsearch.related.landscape import Landscape, landscape_of
from legalsearch.related.offers import Offer
from legalsearch.related.recommending import Issue, for_document, for_draft


def require_landscape(view: View) -> Landscape:
    if landscape := landscape_of(view):
        return landscape
    raise UserError(
        _(
            "The library’s issues have not been found yet. A librarian does that with "
            "“related --build”, or under “Related issues” in the admin."
        )
    )


def document_json(view: View, row: int) -> dict[str, Any]:
    related = for_document(require_landscape(view), row)
    return {
        "id": card(view, row).id,
        "issues": [_issue_json(issue) for issue in related.issues],
        "documents": [one.id for one in related.documents],
    }


def draft_json(view: View, text: str) -> dict[str, Any]:
    advice = for_draft(require_landscape(view), text)
    return {
        "issues": [_issue_json(issue) for issue in advice.issues],
        "cited": [one.id for one in advice.cited],
        "documents": [offer.card.id for offer in advice.missing],
        "offers": [_offer_json(offer) for offer in advice.missing],
    }


def _issue_json(issue: Issue) -> dict[str, Any]:
    return {
        "label": str(issue.name),
        "query": issue.name.query,
        "passage": issue.passage,
        "documents": [offer.card.id for offer in issue.offers],
        "offers": [_offer_json(offer) for offer in issue.offers],
    }


def _offer_json(offer: Offer) -> dict[str, Any]:
    document = offer.card
    return {
        "id": document.id,
        "collection": document.collection.name,
        "title": document.title,
        "reasons": offer.reasons,
    }
