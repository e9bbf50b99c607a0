from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from legalsearch.errors import Unavailable, UserError


class RefusalMiddleware:
    """Shows a `UserError` that no view caught as a page that names the cause."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UserError):
            return None
        passing = isinstance(error, Unavailable)
        values = {"message": str(error), "passing": passing}
        return render(request, "refused.html", values, status=503 if passing else 400)
