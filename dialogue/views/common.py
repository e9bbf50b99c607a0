"""What the researcher's views share."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast, get_args
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import cache_control

from dialogue.guidance.models import DEFAULT_PROFILE
from dialogue.models import Owned, Step
from dialogue.ownership import Owner
from dialogue.research import Research
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.query.errors import QueryError

Kept = TypeVar("Kept", bound=Owned)

personal = cache_control(private=True, no_cache=True)


def owned(request: HttpRequest, model: type[Kept], pk: int) -> Kept:
    """Another's is as absent as one that never was."""
    owner = Owner.of(request, to_keep=request.method == "POST")
    return get_object_or_404(model, owner.owns(), pk=pk)


def owned_step(request: HttpRequest, pk: int) -> tuple[Research, Step]:
    research = Research.holding(pk, Owner.of(request, to_keep=request.method == "POST"))
    if research is None:
        raise Http404
    return research, research.steps[pk]


def profile_of(request: HttpRequest) -> str:
    return request.session.get("profile", DEFAULT_PROFILE)


def whole_number(request: HttpRequest, name: str, default: int = 0) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 12 else default


def order_of(request: HttpRequest) -> Order:
    order = request.GET.get("sort")
    return cast(Order, order) if order in get_args(Order) else "relevance"


def address(path: str, **parameters: Any) -> str:
    """Leaves out what is the default anyway."""
    defaults = {"sort": "relevance", "page": 1}
    kept = {name: value for name, value in parameters.items() if value != defaults.get(name)}
    return f"{path}?{urlencode(kept)}" if kept else path


def hit_address(row: int, step: Step, position: int, order: Order) -> str:
    return address(reverse("read", args=[row]), step=step.pk, hit=position, sort=order) + "#match"


@dataclass
class Refusal:
    """An utterance that was not run, for the page to point at."""

    text: str
    error: UserError

    @property
    def fault(self) -> str:
        return self.error.fault if isinstance(self.error, QueryError) else str(self.error)

    @property
    def position(self) -> int:
        return self.error.position if isinstance(self.error, QueryError) else 0

    @property
    def pieces(self) -> tuple[str, str, str]:
        at = self.position - 1
        return (
            self.text[max(at - 80, 0) : at],
            self.text[at : at + 1] or " ",
            self.text[at + 1 : at + 80],
        )

    @property
    def mended(self) -> list[str]:
        return list(self.error.mended) if isinstance(self.error, QueryError) else []
