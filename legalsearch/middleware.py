"""Says why a request cannot be answered: as a page or, under /api/, as JSON."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from legalsearch.errors import Unavailable, UserError
from legalsearch.responses import bare_refusal, is_api

_API_CAUSES = {
    404: "The API has no such path. /api/docs lists its calls.",
    405: "This path does not take that method. The Allow header lists those that it takes.",
}

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UserError):
            passing = isinstance(error, Unavailable)
            values = {"message": str(error), "passing": passing}
            return render(request, "refused.html", values, status=503 if passing else 400)
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        # Later lines may quote the statement.
        logger.error("The database failed: %s", str(error).partition("\n")[0])
        message = _("The database is not answering, or its disk is full. Please try again shortly.")
        return bare_refusal(request, message, 503)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Rewrites the refusals that Django gives before or around an API view."""
        status = response.status_code
        if status < 400 or not is_api(request) or "json" in response["Content-Type"]:
            return response
        refusal = bare_refusal(request, _API_CAUSES.get(status, response.reason_phrase), status)
        if "Allow" in response:
            refusal["Allow"] = response["Allow"]
        return refusal
