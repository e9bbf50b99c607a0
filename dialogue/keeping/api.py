"""Conversations over JSON. They are the same ones that "My research" lists."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from ninja.security import HttpBearer

from dialogue.constraints import chosen, gathered
from dialogue.context import Act
from dialogue.exchange import Outcome, hear
from dialogue.guidance.models import DEFAULT_PROFILE, Profile
from dialogue.keeping import exports, schemas
from dialogue.keeping.forms import clean_name
from dialogue.keeping.views import research as pages
from dialogue.models import Conversation, Step
from dialogue.ownership import Owner
from dialogue.payload import MOST_CHOICES
from dialogue.research import Research, conversations_of, title_of
from dialogue.transcript import Transcript
from dialogue.turn import PAGE_SIZE
from dialogue.views.common import owned_step
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import view_for

_MOST_LISTED = 1000
_TURN = {200: schemas.ConversationTurn, 400: schemas.Error}


class Token(HttpBearer):
    """`TokenMiddleware` has refused a bad token. A cookie is not enough: nothing here checks for
    cross-site requests."""

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        return request.user.is_authenticated


router = Router(auth=Token(), tags=["conversations"])


class Page(Schema):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(PAGE_SIZE, ge=1, le=_MOST_LISTED)


class Showing(Page):
    profile: str = DEFAULT_PROFILE
    sort: Order = "relevance"


class Move(Schema):
    """Either `text`, or choices."""

    text: str = ""
    within: bool = Field(True, description="Whether a line with connectors narrows this step.")
    choose: list[str] = Field([], max_length=MOST_CHOICES)
    gather: list[str] = Field([], max_length=MOST_CHOICES)
    exclude: list[str] = Field([], max_length=MOST_CHOICES)

    model_config = {"extra": "forbid", "json_schema_extra": {"examples": [{"text": "pensions"}]}}


class Naming(Schema):
    name: str


@router.post("/conversations", response=_TURN)
def begin(request: HttpRequest, move: Move, showing: Query[Showing]) -> HttpResponse:
    """Opens a conversation with its first utterance."""
    return _answer(request, Research(Owner.of(request)), None, move, showing)


@router.get("/conversations", response=list[schemas.Conversation])
def conversations(request: HttpRequest, page: Query[Page]) -> Any:
    """The most recently used come first."""
    listed = _owned(request)[page.offset : page.offset + page.limit]
    view = view_for(request.user)
    return [vars(one) | {"name": title_of(view, one)} for one in listed]


@router.get("/conversations/{id}", response=schemas.History)
def history(request: HttpRequest, id: int) -> dict[str, Any]:
    """A conversation's tree of steps."""
    conversation, view = get_object_or_404(_owned(request), pk=id), view_for(request.user)
    research = Research(Owner.of(request), conversation)
    steps = [
        {
            "id": step.pk,
            "parent": step.parent_id,
            "label": research.label(view, step),
            "said": research.acts[step.pk].said,
            "total": research.total_then(view, step),
            "taken": step.taken,
        }
        for step in research.steps.values()
    ]
    return vars(conversation) | {"name": title_of(view, conversation), "steps": steps}


@router.patch("/conversations/{id}", response=schemas.Conversation)
def rename(request: HttpRequest, id: int, naming: Naming) -> Conversation:
    conversation = get_object_or_404(_owned(request), pk=id)
    conversation.name = clean_name(naming.name)
    conversation.save()
    return conversation


@router.delete("/conversations/{id}", response={204: None})
def delete(request: HttpRequest, id: int) -> HttpResponse:
    get_object_or_404(_owned(request), pk=id).delete()
    return HttpResponse(status=204)


@router.get("/steps/{id}", response=_TURN)
def show(request: HttpRequest, id: int, showing: Query[Showing]) -> HttpResponse:
    """A step's turn, as the library stands now."""
    research, step = owned_step(request, id)
    return _turn(request, research, Outcome(step), showing)


@router.post("/steps/{id}", response=_TURN)
def say(request: HttpRequest, id: int, move: Move, showing: Query[Showing]) -> HttpResponse:
    """Goes on from a step. Going on from an earlier one starts a branch."""
    return _answer(request, *owned_step(request, id), move, showing)


@router.get("/steps/{id}/export")
def export(
    request: HttpRequest, id: int, format: exports.Format = "csv", sort: Order = "relevance"
) -> HttpResponseBase:
    """Every hit of a step, as a file."""
    return pages.export(request, id, format)


def _owned(request: HttpRequest) -> QuerySet[Conversation]:
    return conversations_of(Owner.of(request))


def _answer(
    request: HttpRequest, research: Research, step: Step | None, move: Move, showing: Showing
) -> HttpResponse:
    view, profile = view_for(request.user), Profile.required(showing.profile).key
    clicked = [*map(chosen, move.choose), *(chosen(one, excluded=True) for one in move.exclude)]
    if move.gather:
        clicked.append(gathered(view, move.gather))
    if bool(clicked) == bool(move.text.strip()):
        raise UserError("Send either “text”, or some of “choose”, “gather” and “exclude”.")
    if "\0" in move.text:
        raise UserError("The text holds a null character.")
    if clicked:
        outcome = Outcome(research.take(view, step, Act(tuple(clicked), fresh=not step)))
    else:
        within = move.within and bool(step)
        outcome = hear(view, research, step, move.text, within, profile, showing.sort)
    return _turn(request, research, outcome, showing)


def _turn(
    request: HttpRequest, research: Research, outcome: Outcome, showing: Showing
) -> HttpResponse:
    view, profile = view_for(request.user), Profile.required(showing.profile).key
    offset = outcome.offset(showing.offset, showing.limit)
    shown = Transcript(view, research, outcome, profile, showing.sort, offset, showing.limit)
    turn = shown.as_json()
    return JsonResponse(turn | {"conversation": research.conversation and research.conversation.pk})
