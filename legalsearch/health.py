"""Whether the service works, and what it says when it does not."""

import logging

from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from legalsearch.errors import Unavailable
from legalsearch.index.view import view_for
from legalsearch.query.tree import Phrase
from legalsearch.responses import bare_refusal

logger = logging.getLogger(__name__)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 only if this process can run a search just now."""
    try:
        view = view_for(AnonymousUser())
        view.count(Phrase(("health",)))
    except Unavailable as error:
        return bare_refusal(request, str(error), 503)
    return HttpResponse("indexing\n" if view.snapshot.behind else "ok\n", "text/plain")


class OutageMiddleware(MiddlewareMixin):
    """Answers 503 when the database is out of reach or full. No page renders without it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        # Later lines may quote the statement.
        logger.error("The database failed: %s", str(error).partition("\n")[0])
        message = _("The database is not answering, or its disk is full. Please try again shortly.")
        return bare_refusal(request, message, 503)
