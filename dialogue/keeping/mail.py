"""Email, and the full addresses that go in it."""

from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string


def can_email() -> bool:
    return bool(settings.EMAIL_HOST)


def site_address(request: HttpRequest | None = None) -> str:
    """Without its final slash. With no public address set, a request knows it best."""
    if request and not settings.PUBLIC_URL:
        return request.build_absolute_uri("/").rstrip("/")
    return settings.SITE_URL


def send(to: str, template: str, **values: Any) -> None:
    """The template's first line is the subject. Raises `OSError` if the server does not take it."""
    text = render_to_string(template, {"site_address": site_address(), **values})
    subject, _newline, body = text.strip().partition("\n")
    send_mail(" ".join(subject.split()), body.strip() + "\n", None, [to])
