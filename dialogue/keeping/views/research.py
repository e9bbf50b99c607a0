"""“My research”, and what can be done with a conversation or one of its steps."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from dialogue.constraints import describe, readable
from dialogue.keeping import alerts, exports, sharing
from dialogue.keeping.forms import clean_name
from dialogue.keeping.mail import site_address
from dialogue.keeping.models import Alert, Folder, Share
from dialogue.models import Conversation
from dialogue.ownership import Owner
from dialogue.research import Research, conversations_of, title_of
from dialogue.turn import Turn
from dialogue.views.common import order_of, owned, owned_step, personal
from legalsearch.index.view import view_for

_CONVERSATIONS_A_PAGE = 25


@require_GET
@personal
def mine(request: HttpRequest) -> HttpResponse:
    owner = Owner.of(request)
    counted = conversations_of(owner).annotate(length=Count("steps"))
    watched = Alert.objects.filter(owner.owns()).defer("seen").order_by("-pk")
    view = view_for(request.user)
    folders = Folder.objects.filter(owner.owns()).annotate(size=Count("saved"))
    page = Paginator(counted, _CONVERSATIONS_A_PAGE).get_page(request.GET.get("page"))
    values = {
        "page": page,
        "conversations": [(one, title_of(view, one)) for one in page],
        "folders": folders.order_by("-last_used"),
        "alerts": [
            (one, alerts.title_of(view, one), alerts.count_unread(view, one)) for one in watched
        ],
    }
    return render(request, "keeping/mine.html", values)


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    conversation = owned(request, Conversation, pk)
    if "delete" in request.POST:
        name = title_of(view_for(request.user), conversation)
        conversation.delete()
        messages.success(request, _("Deleted “%(name)s”.") % {"name": name})
    else:
        conversation.name = clean_name(request.POST.get("name"))
        conversation.save()
    return redirect("my-research")


@require_GET
@personal
def log(request: HttpRequest, pk: int) -> HttpResponse:
    conversation, view = owned(request, Conversation, pk), view_for(request.user)
    research = Research(Owner.of(request), conversation)
    numbers = {step: number for number, step in enumerate(research.steps, 1)}
    lines = [
        {
            "step": step,
            "label": research.label(view, step),
            "total": research.total_then(view, step),
            "said": research.acts[step.pk].said,
            "within": not research.acts[step.pk].fresh and numbers.get(step.parent_id or 0),
            "reading": readable(view, research.context(step).tree),
        }
        for step in research.steps.values()
    ]
    values = {"title": title_of(view, conversation), "lines": lines, "view": view}
    return render(request, "keeping/log.html", values)


@require_GET
def export(request: HttpRequest, pk: int, kind: exports.Format) -> HttpResponseBase:
    research, step = owned_step(request, pk)
    view = view_for(request.user)
    rows = Turn(view, research.context(step), order_of(request), limit=0).rows
    return exports.download(request, view, rows, kind, title_of(view, step.conversation))


@require_http_methods(["GET", "POST"])
@personal
def share(request: HttpRequest, pk: int) -> HttpResponse:
    research, step = owned_step(request, pk)
    view, shares = view_for(request.user), Share.objects.filter(step=step)
    if "stop" in request.POST:
        shares.delete()
        messages.success(request, _("The link no longer works."))
        return redirect(step)
    if request.method == "POST":
        Share.objects.get_or_create(step=step)
        return redirect("share", pk)
    link = shares.first()
    values = {
        "step": step,
        "link": link and site_address(request) + link.get_absolute_url(),
        "constraints": [describe(view, one) for one in research.context(step).constraints],
    }
    return render(request, "keeping/share.html", values)


@require_GET
@personal
def shared(request: HttpRequest, key: str) -> HttpResponse:
    """Gives whoever follows the link a conversation of their own."""
    link, receiver = get_object_or_404(Share, key=key), Owner.of(request, to_keep=True)
    context, whole = sharing.received(receiver, link)
    step = Research(receiver).take(view_for(request.user), None, sharing.opening_act(context))
    messages.info(request, _("This is your own copy of a shared search."))
    if not whole:
        warning = _("Part of it is not available to you and was left out, so its hits may differ.")
        messages.warning(request, warning)
    return redirect(step)
