"""Whether the service works."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from legalsearch.errors import Unavailable
from legalsearch.index.view import view_for
from legalsearch.query.tree import Phrase
from legalsearch.responses import bare_refusal


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 only if this process can run a search just now."""
    try:
        view = view_for(AnonymousUser())
        view.count(Phrase(("health",)))
    except Unavailable as error:
        return bare_refusal(request, str(error), 503)
    return HttpResponse("indexing\n" if view.snapshot.behind else "ok\n", "text/plain")
