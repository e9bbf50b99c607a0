from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from legalsearch.errors import UserError

LONGEST_NAME = 200
LONGEST_NOTE = 20_000


def clean_name(text: str | None) -> str:
    return _cleaned(
        forms.CharField(max_length=LONGEST_NAME), _("Name"), " ".join((text or "").split())
    )


def clean_note(text: str | None) -> str:
    # A browser counts a line break as one character, and sends two.
    field = forms.CharField(max_length=LONGEST_NOTE, required=False)
    return _cleaned(field, _("Note"), (text or "").replace("\r\n", "\n"))


def _cleaned(field: forms.CharField, label: Any, text: str) -> str:
    try:
        return field.clean(text)
    except forms.ValidationError as error:
        raise UserError(f"{label}: {' '.join(error.messages)}") from None


class JoiningForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"email": _("Optional. For alerts, and in case you forget your password.")}


def _confirmed(request: HttpRequest, password: str) -> str:
    """Checked as a sign-in is, so that wrong guesses count towards the same lockout."""
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError(_("That is not your password."))
    return password


class AddressForm(forms.Form):
    """Asks for the password, since whoever sets the address can then reset that."""

    email = forms.EmailField(label=_("Email address"), required=False, max_length=254)
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["password"])


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["old_password"])
