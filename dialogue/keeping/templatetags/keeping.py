from django import template
from django.http import HttpRequest

from dialogue.keeping.models import Notice, digest_of
from dialogue.ownership import Owner

register = template.Library()
register.filter(digest_of)


@register.filter
def has_news(request: HttpRequest) -> bool:
    # An error page may be drawn before the request has a user, or without a request.
    owner = Owner.of(request) if hasattr(request, "user") else Owner()
    return Notice.objects.filter(owner.owns("alert__"), unread=True).exists()
