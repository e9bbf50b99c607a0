"""Joining by invitation, passwords, and the account page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from dialogue.keeping import mail
from dialogue.keeping.forms import AddressForm, JoiningForm, NewPasswordForm, clean_name
from dialogue.keeping.models import Invitation, Token
from legalsearch.errors import UserError

MOST_TOKENS = 20


@never_cache
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = Invitation.open_to(secret).first()
    if invitation is None:
        return render(request, "registration/join.html", status=404)
    form = JoiningForm(request.POST or None, initial={"email": invitation.email})
    if not form.is_valid():
        return render(request, "registration/join.html", {"form": form})
    with transaction.atomic():
        if not Invitation.open_to(secret).select_for_update().first():
            return render(request, "registration/join.html", status=404)
        user = form.save()
        user.groups.set(invitation.groups.all())
        invitation.delete()
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, _("Welcome. Your research is now kept for good."))
    return redirect("start")


@never_cache
@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    posted = request.POST if "email" in request.POST else None
    form = AddressForm(request, data=posted, initial={"email": user.email})
    tokens, secret = Token.objects.filter(user=user).order_by("pk"), ""
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, _("Your email address was saved."))
        return redirect("account")
    if "token" in request.POST:
        if tokens.count() >= MOST_TOKENS:
            raise UserError(_("You can hold %(n)d tokens. Revoke one first.") % {"n": MOST_TOKENS})
        # Shown at once, since a redirect would have to store it on the way.
        secret = Token(user=user, name=clean_name(request.POST["token"])).issue()
    values = {"form": form, "tokens": tokens, "secret": secret, "can_email": mail.can_email()}
    return render(request, "keeping/account.html", values)


@require_POST
@login_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Token, user=request.user, pk=pk).delete()
    messages.success(request, _("The token was revoked."))
    return redirect("account")


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    form_class = NewPasswordForm
    template_name = "registration/password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password was changed.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class ForgotPassword(SuccessMessageMixin, auth.PasswordResetView):
    template_name = "registration/forgot.html"
    subject_template_name = "registration/reset_subject.txt"
    email_template_name = "registration/reset_email.txt"
    success_url = reverse_lazy("login")
    success_message = _("If an account has that address, a link is on its way to it.")

    def get_context_data(self, **values: Any) -> dict[str, Any]:
        return super().get_context_data(can_email=mail.can_email(), **values)

    def form_valid(self, form: Any) -> HttpResponse:
        if not mail.can_email():
            return self.form_invalid(form)
        self.extra_email_context = {"site_address": mail.site_address()}
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "registration/password.html"
    success_url = reverse_lazy("login")
    success_message = _("Your password was changed. Sign in with the new one.")
