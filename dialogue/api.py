"""The JSON API."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Query, Schema
from ninja.errors import ValidationError

from dialogue.payload import as_json, literal_turn
from dialogue.turn import PAGE_SIZE
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import view_for

api = NinjaAPI(title="legalsearch", version="1", urls_namespace="api")
api.add_router("", "legalsearch.classifier.api.router")
api.add_router("", "legalsearch.related.api.router")


def json_response(content: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(content), content_type="application/json", status=status)


@api.exception_handler(UserError)
def refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return json_response({"error": str(error)}, 503 if isinstance(error, Unavailable) else 400)


@api.exception_handler(ValidationError)
def refuse_parameters(request: HttpRequest, error: Any) -> HttpResponse:
    faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
    return json_response({"error": "; ".join(faults)}, 400)


class SearchParameters(Schema):
    q: str = ""
    choose: list[str] = []
    gather: list[str] = []
    exclude: list[str] = []
    disjoint: bool = False
    by_people: bool = False
    sort: Order = "relevance"
    offset: int = 0
    limit: int = PAGE_SIZE


@api.get("/search")
def search(request: HttpRequest, asked: Query[SearchParameters]) -> HttpResponse:
    """One literal turn: every `choose`, any `gather`, no `exclude`. `limit=0` lists every hit."""
    options = vars(asked).copy()
    turn = literal_turn(
        view_for(request.user), options.pop("q"), order=options.pop("sort"), **options
    )
    return json_response(as_json(turn, brief=not asked.limit))
