"""The pages that start a load: an upload, and the button that fetches EU law."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from legalsearch.documents import jobs
from legalsearch.documents.admin.pages import admin_page
from legalsearch.documents.downloads import eurlex
from legalsearch.documents.loading import collection_named
from legalsearch.index.view import readable_collections
from legalsearch.jobs import uploads
from legalsearch.jobs.models import Job
from legalsearch.jobs.queue import enqueue


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, each) for each in data or [None]]


class UploadForm(forms.Form):
    # An empty file is named in the report with the others, rather than stopping them.
    files: Any = _FilesField(
        label=_("Files"), allow_empty_file=True, validators=[uploads.validate_size]
    )
    collection: Any = forms.ModelChoiceField(
        None, label=_("Collection"), required=False, empty_label=_("A new collection")
    )
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        max_length=200,
        help_text=_(
            "Optional, such as a matter’s name. A file replaces one uploaded earlier with the "
            "same name and folder."
        ),
    )
    dates = forms.ChoiceField(
        label=_("Dates in tables"),
        required=False,
        choices=[
            ("", _("Report any that could be read two ways")),
            ("dmy", _("Day first: 31/01/2024")),
            ("mdy", _("Month first: 01/31/2024")),
        ],
    )
    name = forms.CharField(label=_("Name"), required=False, max_length=100)
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("That of its documents")), *settings.LANGUAGES],
    )
    public = forms.BooleanField(
        label=_("Public: everyone can read it, without signing in"), required=False
    )

    def __init__(self, request: HttpRequest) -> None:
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        super().__init__(*posted)
        choice: Any = self.fields["collection"]
        choice.queryset = (
            readable_collections(request.user).filter(is_sample=False).order_by("name")
        )
        # Nobody should publish a client's papers by overlooking which collection was chosen.
        choice.label_from_instance = lambda collection: (
            (gettext("%s (public)") if collection.public else gettext("%s (private)"))
            % collection.name
        )
        self.may_create = request.user.has_perm("documents.add_collection")
        choice.required = not self.may_create
        if not self.may_create:
            choice.empty_label = "–"
        elif not collection_named("documents").pk:
            self.initial["name"] = "documents"

    def clean_folder(self) -> str:
        return self.cleaned_data["folder"].strip("/")

    def clean(self) -> None:
        if self.cleaned_data.get("collection") or self.errors.keys() & {"collection", "name"}:
            return
        if not self.cleaned_data["name"]:
            self.add_error("name", _("Name the new collection, or choose one above."))
        elif collection_named(self.cleaned_data["name"]).pk:
            self.add_error("name", _("That name is taken."))

    def target(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given["collection"]:
            return {"name": given["collection"].name}
        return {field: given[field] for field in ("name", "public", "language")}


@permission_required(["documents.add_document", "documents.change_document"], raise_exception=True)
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request)
    if not form.is_valid():
        return admin_page(
            request, "upload", gettext("Upload documents"), form=form, limit=uploads.LARGEST_MB
        )
    files = form.cleaned_data["files"]
    title = ngettext("Upload of %d file", "Upload of %d files", len(files)) % len(files)
    # Each in its own transaction, so that a large upload keeps no searcher waiting.
    waiting = [uploads.keep(file, request.user).pk for file in files]
    job = enqueue(
        jobs.load_upload,
        title,
        request.user,
        files=waiting,
        uploader=request.user.pk,
        collection=form.target(),
        folder=form.cleaned_data["folder"],
        date_order=form.cleaned_data["dates"] or None,
    )
    return redirect(job)


@require_POST
@permission_required(["documents.add_document", "documents.add_collection"], raise_exception=True)
def download_eurlex(request: HttpRequest) -> HttpResponse:
    target = collection_named(eurlex.COLLECTION)
    if target.pk and target not in readable_collections(request.user):
        raise PermissionDenied
    # A second click leads to the download that is already under way.
    job = Job.objects.filter(
        user=request.user.pk, finished=None, function__endswith=jobs.fetch_eurlex.__name__
    ).first()
    return redirect(job or enqueue(jobs.fetch_eurlex, gettext("Download of EU law"), request.user))
