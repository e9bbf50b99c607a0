import numpy as np
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from dialogue.constraints import readable
from dialogue.context import Act
from dialogue.keeping import alerts, mail
from dialogue.keeping.forms import clean_name
from dialogue.keeping.models import Alert
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.views.common import owned, owned_step, personal
from legalsearch.index.cards import Card
from legalsearch.index.view import View, view_for

_MATCHES_A_PAGE = 50


@require_POST
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    research, step = owned_step(request, pk)
    made = alerts.watch(view_for(request.user), research.owner, research.context(step))
    messages.success(request, _("The alert is on. New matches will be listed here."))
    return redirect(made)


@require_http_methods(["GET", "POST"])
@personal
def alert(request: HttpRequest, pk: int) -> HttpResponse:
    kept, view = owned(request, Alert, pk), view_for(request.user)
    if request.method == "POST":
        return _change(request, view, kept)
    notices = list(kept.notices.all())
    unread = [notice for notice in notices if notice.unread]
    rows = alerts.readable_rows(view, notices)
    is_new = np.isin(rows, alerts.readable_rows(view, unread))
    page = Paginator(range(len(rows)), _MATCHES_A_PAGE).get_page(request.GET.get("page"))
    alerts.mark_read(unread)
    values = {
        "alert": kept,
        "title": alerts.title_of(view, kept),
        "reading": readable(view, alerts.shown_context(view, kept).tree),
        "page": page,
        "new": [Card(view, int(rows[at])) for at in page if is_new[at]],
        "new_total": int(is_new.sum()),
        "earlier": [Card(view, int(rows[at])) for at in page if not is_new[at]],
        "can_email": mail.can_email(),
    }
    return render(request, "keeping/alert.html", values)


def _change(request: HttpRequest, view: View, kept: Alert) -> HttpResponse:
    title = alerts.title_of(view, kept)
    if "delete" in request.POST:
        kept.delete()
        messages.success(request, _("Deleted “%(name)s”.") % {"name": title})
        return redirect("my-research")
    if "search" in request.POST:
        research = Research(Owner.of(request))
        return redirect(research.take(view, None, Act.from_json(kept.search)))
    if (name := clean_name(request.POST.get("name"))) != title:
        kept.name = name
    kept.language, kept.by_email = get_language(), "by_email" in request.POST
    # Not the other fields, which a run may be writing just now.
    kept.save(update_fields=["name", "language", "by_email", "last_used"])
    return redirect(kept)
