from typing import TypeVar

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control

from dialogue.models import Owned
from dialogue.ownership import Owner

Kept = TypeVar("Kept", bound=Owned)

personal = cache_control(private=True, no_cache=True)


def owned(request: HttpRequest, model: type[Kept], pk: int) -> Kept:
    """Another's is as absent as one that never was."""
    return get_object_or_404(model, Owner.of(request, request.method == "POST").owns(), pk=pk)
