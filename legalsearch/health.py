from django.contrib.auth.models import AnonymousUser
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from legalsearch.errors import Unavailable
from legalsearch.index.view import view_for
from legalsearch.query.tree import Phrase


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 only if this process can run a search just now."""
    try:
        view_for(AnonymousUser()).match(Phrase(("health",)))
    except Unavailable as error:
        return HttpResponse(f"{error}\n", "text/plain; charset=utf-8", 503)
    except Error:
        connection.close()
        return HttpResponse("The database does not answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")
