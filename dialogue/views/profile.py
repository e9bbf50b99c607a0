from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from dialogue.guidance.models import Profile
from legalsearch.responses import back_to


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    profile = get_object_or_404(Profile, key=request.POST.get("profile", "").replace("\0", ""))
    request.session["profile"] = profile.key
    return back_to(request.POST.get("next", ""), "start")
