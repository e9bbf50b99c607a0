from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from dialogue.guidance.models import Profile


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    profile = get_object_or_404(Profile, key=request.POST.get("profile", "").replace("\0", ""))
    request.session["profile"] = profile.key
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "start")
