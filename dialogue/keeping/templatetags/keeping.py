from typing import Any

from django import template
from django.http import HttpRequest

from dialogue.keeping.models import Folder, Notice, digest_of
from dialogue.ownership import Owner

register = template.Library()
register.filter(digest_of)


@register.filter
def has_news(request: HttpRequest) -> bool:
    # An error page may be drawn before the request has a user, or without a request.
    owner = Owner.of(request) if hasattr(request, "user") else Owner()
    return Notice.objects.filter(owner.owns("alert__"), unread=True).exists()


@register.simple_tag
def folders_for(request: HttpRequest, row: int) -> dict[str, Any]:
    folders = Folder.objects.filter(Owner.of(request).owns()).only("name").order_by("-last_used")
    return {"all": folders, "holding": folders.filter(saved__row=row)}
