from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase


class LocalSwagger(DocsBase):
    """django-ninja's own page uses a CDN unless it is an installed app, which every command would
    then pay to import."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        options = {"url": self.get_openapi_url(api, kwargs), "validatorUrl": None}
        return render(request, "keeping/api_docs.html", {"options": options})
