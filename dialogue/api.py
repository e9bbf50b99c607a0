"""The JSON API."""

from typing import Any

import orjson
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from pydantic import BaseModel

from dialogue.keeping import schemas
from dialogue.keeping.api_docs import LocalSwagger
from dialogue.keeping.tokens import unauthorised
from dialogue.payload import as_json, literal_turn
from dialogue.turn import PAGE_SIZE
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import view_for


class StrictParser(Parser):
    """Refuses half a surrogate pair, which could be neither stored nor sent back."""

    def parse_body(self, request: HttpRequest) -> Any:
        return orjson.loads(request.body)


api = NinjaAPI(
    title="legalsearch",
    version="1",
    description="Without a token you search the public collections. Make one at /accounts/.",
    urls_namespace="api",
    docs=LocalSwagger(),
    parser=StrictParser(),
    openapi_extra={"security": [{}, {"Token": []}]},
)
api.add_router("", "dialogue.keeping.api.router")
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


@api.exception_handler(AuthenticationError)
def ask_for_token(request: HttpRequest, error: Any) -> HttpResponse:
    return unauthorised(
        "Send the header “Authorization: Bearer TOKEN”. Make a token at /accounts/."
    )


@api.exception_handler(HttpError)
def refuse_request(request: HttpRequest, error: Any) -> HttpResponse:
    return json_response({"error": str(error)}, error.status_code)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Any) -> HttpResponse:
    return json_response({"error": "You have nothing with that id."}, 404)


class SearchParameters(BaseModel):
    q: str = ""
    choose: list[str] = []
    gather: list[str] = []
    exclude: list[str] = []
    disjoint: bool = False
    by_people: bool = False
    sort: Order = "relevance"
    offset: int = 0
    limit: int = PAGE_SIZE


@api.get("/search", response={200: schemas.Turn, 400: schemas.Error})
def search(request: HttpRequest, asked: Query[SearchParameters]) -> HttpResponse:
    """One literal turn: every `choose`, any `gather`, no `exclude`. `limit=0` lists every hit."""
    options = vars(asked).copy()
    turn = literal_turn(
        view_for(request.user), options.pop("q"), order=options.pop("sort"), **options
    )
    return json_response(as_json(turn, brief=not asked.limit))
