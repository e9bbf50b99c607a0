from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from dialogue.cooperation.why import reasons
from dialogue.views.common import owned_step, personal
from legalsearch.index.cards import card
from legalsearch.index.view import view_for
from legalsearch.responses import fragment_or_page


@require_GET
@personal
def why(request: HttpRequest, pk: int, row: int) -> HttpResponse:
    research, step = owned_step(request, pk)
    view = view_for(request.user)
    if not view.can_read(row):
        raise Http404
    found = reasons(view, research.context(step), row)
    values = {"reasons": found, "card": card(view, row), "step": step}
    return fragment_or_page(request, "research/why_reasons.html", "research/why.html", values)
