"""API tokens. A token stands for its user under /api/, and nowhere else."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from dialogue.keeping.models import Token, digest_of
from legalsearch.responses import is_api


def unauthorised(message: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=401, headers={"WWW-Authenticate": "Bearer"})


def revoke_on_new_password(instance: Any, **kwargs: Any) -> None:
    """Whoever knew the old password may have made one."""
    # `set_password` leaves this until the user is saved. Upgrading an old hash does not.
    if instance._password is not None:
        Token.objects.filter(user=instance).delete()


class TokenMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if (secret := _bearer(request)) is None:
            return None
        tokens = Token.objects.filter(digest=digest_of(secret), user__is_active=True)
        token = tokens.select_related("user").first()
        if token is None:
            # Carrying on as a visitor would quietly give fewer hits.
            return unauthorised("This token is not valid. It may have been revoked.")
        if token.used_on != timezone.localdate():
            Token.objects.filter(pk=token.pk).update(used_on=timezone.localdate())
        request.user = token.user
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _bearer(request) is not None:
            response.headers.setdefault("Cache-Control", "private, no-store")
        return response


def _bearer(request: HttpRequest) -> str | None:
    scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" and is_api(request) else None
