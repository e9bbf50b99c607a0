"""What guards every request: a rate limit, a size limit and a content security policy."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from legalsearch.responses import bare_refusal

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_LOOPBACK = ("127.0.0.1", "::1")
# Only the library's staff send more, and their uploads have limits of their own.
MOST_BYTES = 50_000_000


def client_address(request: HttpRequest) -> str:
    """The proxy appends the client's address; whatever stands before that, the client wrote."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR") if settings.PUBLIC_URL else None
    return (
        forwarded.rpartition(",")[2].strip() if forwarded else request.META.get("REMOTE_ADDR", "")
    )


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    message = _("Too many failed attempts to sign in. Try again in %(minutes)d minutes.")
    return bare_refusal(request, message % {"minutes": minutes}, 429)


class ProtectionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._lock = threading.Lock()
        self._minute = 0
        self._requests: Counter[str] = Counter()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if self._too_often(client_address(request)):
            message = _("The limit is %(n)d requests a minute. Please wait a moment.")
            response = bare_refusal(request, message % {"n": settings.REQUESTS_A_MINUTE}, 429)
            response["Retry-After"] = str(60 - int(time.time()) % 60)
        else:
            response = self.get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """By now the user is known, and the CSRF check has yet to read the body."""
        if not _too_large(request):
            return None
        message = _("The limit is %(n)d MB a request.") % {"n": MOST_BYTES // 1_000_000}
        return bare_refusal(request, message, 413)

    def _too_often(self, client: str) -> bool:
        if client in _LOOPBACK and not settings.PUBLIC_URL:
            return False
        with self._lock:
            if self._minute != (minute := int(time.time() // 60)):
                self._minute, self._requests = minute, Counter()
            self._requests[client] += 1
            return self._requests[client] > settings.REQUESTS_A_MINUTE


def _too_large(request: HttpRequest) -> bool:
    length = request.META.get("CONTENT_LENGTH") or "0"
    if not length.isdecimal() or int(length) <= MOST_BYTES:
        return False
    return not (request.path.startswith("/admin/") and request.user.is_staff)
