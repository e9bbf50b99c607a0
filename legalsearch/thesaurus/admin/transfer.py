"""Import, as a background job, and export."""

from io import BytesIO

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from legalsearch.errors import UserError
from legalsearch.jobs import uploads
from legalsearch.jobs.models import Upload
from legalsearch.jobs.queue import enqueue
from legalsearch.thesaurus import files
from legalsearch.thesaurus.admin.pages import page, require
from legalsearch.thesaurus.exporting import export
from legalsearch.thesaurus.jobs import import_upload
from legalsearch.thesaurus.models import Concept, Thesaurus

_EXPORTS = {"ttl": "Turtle", "rdf": "RDF/XML", "xlsx": "Excel", "csv": "CSV"}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        widget=forms.FileInput({"accept": ",".join(files.SUFFIXES + files.PACKED)}),
        validators=[uploads.validate_size],
    )
    name = forms.CharField(
        label=_("Thesaurus"),
        required=False,
        max_length=200,
        help_text=_(
            "Leave it blank: a file updates the thesaurus it overlaps, or makes a new one."
        ),
    )
    dry_run = forms.BooleanField(
        label=_("Show me the differences first"), required=False, initial=True
    )

    def clean_file(self) -> UploadedFile:
        file = self.cleaned_data["file"]
        try:
            if not file.name.lower().endswith(files.PACKED):
                files.check_suffix(file.name)
        except UserError as error:
            raise forms.ValidationError(str(error)) from error
        return file


def upload(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    form = ImportForm(request.POST or None, request.FILES or None, label_suffix="")
    if form.is_valid():
        _require_import(request)
        given = form.cleaned_data
        kept = uploads.keep(given["file"], request.user)
        return _start(request, kept, given["name"], given["dry_run"])
    exportable = Thesaurus.objects.filter(concepts__status=Concept.Status.ACCEPTED)
    context = {
        "form": form,
        "thesauri": exportable.distinct().order_by("name"),
        "exports": _EXPORTS,
        "limit": uploads.LARGEST_MB,
    }
    return page(request, "transfer", gettext("Import and export"), **context)


def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    _require_import(request)
    kept = get_object_or_404(Upload.objects.defer("content"), pk=pk, user=request.user)
    if request.method == "POST":
        return _start(request, kept, request.GET.get("name", ""), dry_run=False)
    return page(request, "confirm", gettext("Import %s") % kept.name, section="transfer")


def download(request: HttpRequest, pk: int, suffix: str) -> HttpResponseBase:
    require(request, "view")
    thesaurus = get_object_or_404(Thesaurus, pk=pk)
    if suffix not in _EXPORTS:
        raise Http404
    name = f"{slugify(thesaurus.name) or 'thesaurus'}.{suffix}"
    try:
        return FileResponse(BytesIO(export(thesaurus, name)), as_attachment=True, filename=name)
    except UserError as error:
        messages.error(request, str(error))
        return redirect("admin:thesaurus_import")


def _require_import(request: HttpRequest) -> None:
    require(request, "add")
    require(request, "change")


def _start(request: HttpRequest, kept: Upload, name: str, dry_run: bool) -> HttpResponse:
    title = (gettext("Dry run of %s") if dry_run else gettext("Import of %s")) % kept.name
    arguments = {"upload": kept.pk, "name": name, "dry_run": dry_run, "importer": request.user.pk}
    return redirect(enqueue(import_upload, title, request.user, **arguments))
