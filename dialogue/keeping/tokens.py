"""API tokens. A token stands for its user under /api/, and nowhere else."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from dialogue.keeping.models import Token, digest_of


def unauthorised(message: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=401, headers={"WWW-Authenticate": "Bearer"})


class TokenMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not request.path_info.startswith("/api/"):
            return self.get_response(request)
        tokens = Token.objects.filter(digest=digest_of(secret.strip()), user__is_active=True)
        token = tokens.select_related("user").first()
        if token is None:
            # Carrying on as a visitor would quietly give fewer hits.
            return unauthorised("This token is not valid. It may have been revoked.")
        if token.used_on != timezone.localdate():
            Token.objects.filter(pk=token.pk).update(used_on=timezone.localdate())
        request.user = token.user
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response
