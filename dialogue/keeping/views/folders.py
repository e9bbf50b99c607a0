import numpy as np
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from dialogue.keeping import exports, folders
from dialogue.keeping.forms import clean_name, clean_note
from dialogue.keeping.models import Folder, SavedDocument
from dialogue.keeping.notes import edited_note
from dialogue.ownership import Owner
from dialogue.views.common import owned, personal
from legalsearch.errors import UserError
from legalsearch.index.cards import Card
from legalsearch.index.view import view_for
from legalsearch.related.views import folder_context
from legalsearch.responses import back_to, fragment_or_page


@require_http_methods(["GET", "POST"])
@personal
def save(request: HttpRequest, row: int) -> HttpResponse:
    view = view_for(request.user)
    if not view.can_read(row):
        raise Http404
    card = Card(view, row)
    if request.method == "POST":
        return _save(request, card)
    theirs = Folder.objects.filter(Owner.of(request).owns()).only("name").order_by("-last_used")
    values = {"card": card, "folders": theirs, "holding": theirs.filter(saved__row=row)}
    return fragment_or_page(request, "keeping/save_form.html", "keeping/save.html", values)


def _save(request: HttpRequest, card: Card) -> HttpResponse:
    name = clean_name(request.POST.get("new_folder", "").strip() or request.POST.get("folder"))
    note = clean_note(request.POST.get("note"))
    folders.save_document(folders.folder_named(Owner.of(request, to_keep=True), name), card, note)
    message = _("Saved in “%(name)s”.") % {"name": name}
    if HtmxDetails(request):
        return trigger_client_event(HttpResponse(status=204), "saved", {"message": message})
    messages.success(request, message)
    return back_to(request.POST.get("next", ""), card.url)


@require_http_methods(["GET", "POST"])
@personal
def folder(request: HttpRequest, pk: int) -> HttpResponse:
    kept = owned(request, Folder, pk)
    if request.method == "POST":
        return _change(request, kept)
    view = view_for(request.user)
    items = folders.items_of(view, kept)
    rows = [item.card.row for item in items if item.card]
    values = {"folder": kept, "items": items, "rows": rows}
    values |= folder_context(view, rows) if rows else {}
    return render(request, "keeping/folder.html", values)


def _change(request: HttpRequest, kept: Folder) -> HttpResponse:
    if "delete" in request.POST:
        kept.delete()
        messages.success(request, _("Deleted “%(name)s”.") % {"name": kept.name})
        return redirect("my-research")
    kept.name = clean_name(request.POST.get("name"))
    kept.note = edited_note(kept.note, request.POST)
    if Folder.objects.filter(Owner.of(request).owns(), name=kept.name).exclude(pk=kept.pk).exists():
        raise UserError(_("You already have a folder named “%(name)s”.") % {"name": kept.name})
    kept.save()
    return redirect(kept)


@require_POST
def change_saved(request: HttpRequest, pk: int) -> HttpResponse:
    theirs = Owner.of(request, to_keep=True).owns("folder__")
    saved = get_object_or_404(SavedDocument, theirs, pk=pk)
    if "delete" in request.POST:
        saved.delete()
        return redirect(saved.folder)
    saved.note = edited_note(saved.note, request.POST)
    saved.save()
    return redirect(f"{saved.folder.get_absolute_url()}#saved-{pk}")


@require_GET
@personal
def bibliography(request: HttpRequest, pk: int) -> HttpResponse:
    kept, view = owned(request, Folder, pk), view_for(request.user)
    items = folders.items_of(view, kept)
    notes = {item.saved.row: item.saved.note for item in items if "notes" in request.GET}
    entries = folders.bibliography(view, [item.card for item in items if item.card])
    values = {
        "folder": kept,
        "entries": [(entry, card, notes.get(card.row)) for entry, card in entries],
        "missing": len(items) - len(entries),
    }
    return render(request, "keeping/bibliography.html", values)


@require_GET
def export(request: HttpRequest, pk: int, kind: exports.Format) -> HttpResponseBase:
    kept, view = owned(request, Folder, pk), view_for(request.user)
    notes = {one.saved.row: one.saved.note for one in folders.items_of(view, kept) if one.card}
    return exports.download(request, view, np.array(list(notes), np.int64), kind, kept.name, notes)
