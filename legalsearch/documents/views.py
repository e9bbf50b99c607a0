from io import BytesIO

from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from legalsearch.documents.models import Document, Original
from legalsearch.index.view import readable_collections


@require_safe
@never_cache
def original(request: HttpRequest, row: int) -> FileResponse:
    readable = Document.objects.filter(collection__in=readable_collections(request.user))
    file = get_object_or_404(Original, document=get_object_or_404(readable.only("pk"), pk=row))
    # Never as its own type: an HTML file must not run as a page of this site.
    return FileResponse(
        BytesIO(file.content),
        as_attachment=True,
        filename="".join(filter(str.isprintable, file.name)),
        content_type="application/octet-stream",
    )
