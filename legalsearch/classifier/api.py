from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from legalsearch.index.view import view_for

router = Router()


class PastedText(Schema):
    text: str
    title: str = ""
    language: str = ""
    thesaurus: str = ""


@router.post("/suggest")
def suggest(request: HttpRequest, asked: PastedText) -> dict[str, Any]:
    """The best ten descriptors for a text, with the words behind each. Nothing is stored."""
    from legalsearch.classifier import pasted

    proposer, proposals = pasted.answer(view_for(request.user), **asked.dict())
    return {
        "language": proposer.language,
        "descriptors": [
            one.as_json(proposer.language) | {"words": reasons.words} for one, reasons in proposals
        ],
    }
