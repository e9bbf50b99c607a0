"""What the researcher's views share."""

from dataclasses import dataclass
from typing import Any, cast, get_args
from urllib.parse import urlencode

from django.http import Http404, HttpRequest

from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.research import Research
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.query.errors import QueryError


def owned_step(request: HttpRequest, pk: int) -> tuple[Research, Step]:
    """Another's step is as absent as one that never was."""
    research = Research.holding(pk, Owner.of(request, to_keep=request.method == "POST"))
    if research is None:
        raise Http404
    return research, research.steps[pk]


def profile_of(request: HttpRequest) -> str:
    return request.session.get("profile", "student")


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
