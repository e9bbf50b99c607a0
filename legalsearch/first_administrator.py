"""The link that `serve` prints until an administrator exists."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac


def setup_path() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("setup", args=[salted_hmac(__name__, "setup", algorithm="sha256").hexdigest()])


@transaction.atomic
def create_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(reverse("setup", args=[token]), setup_path() or ""):
        raise Http404
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        return redirect("start")
    return render(request, "registration/setup.html", {"form": form})
