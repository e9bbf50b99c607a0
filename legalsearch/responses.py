"""Kinds of answer that several packages' views give."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails


def fragment_or_page(
    request: HttpRequest, fragment: str, page: str, values: Mapping[str, Any]
) -> HttpResponse:
    """The fragment for a script; for a plain link, the page that holds it."""
    response = render(request, fragment if HtmxDetails(request) else page, values)
    patch_vary_headers(response, ["HX-Request"])
    return response


def back_to(path: str, otherwise: str) -> HttpResponse:
    """Follows a form's `next` only within this site."""
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return redirect(path if is_ours else otherwise)


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def bare_refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """Needs neither the database nor a template."""
    if is_api(request):
        return JsonResponse({"error": message}, status=status)
    return HttpResponse(f"{message}\n", "text/plain; charset=utf-8", status)
