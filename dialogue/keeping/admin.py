"""Invitations and reset links. What researchers keep is theirs alone, and has no admin page."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from dialogue.keeping import mail
from dialogue.keeping.models import Invitation


def _hand_over(
    request: HttpRequest, title: Any, advice: Any, paths: dict[str, str]
) -> HttpResponse:
    links = [(name, mail.site_address(request) + path) for name, path in paths.items()]
    values = admin.site.each_context(request) | {"title": title, "advice": advice, "links": links}
    return TemplateResponse(request, "keeping/hand_over.html", values)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    """For administrators only, since an invitation can carry any group's rights."""

    list_display = ["name", "email", "expires"]
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.path = reverse("join", args=[obj.issue()])

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        if obj.email and mail.can_email():
            # A slow mail server must not hold the database.
            transaction.on_commit(lambda: _send_invitation(request, obj))
        advice = _("Give them this link. It works once, for 14 days, and is not shown again.")
        return _hand_over(request, _("Invitation"), advice, {obj.name: obj.path})


def _send_invitation(request: HttpRequest, invitation: Any) -> None:
    try:
        mail.send(invitation.email, "registration/invitation_email.txt", path=invitation.path)
    except OSError as error:
        messages.warning(request, _("The email could not be sent: %(why)s") % {"why": error})
    else:
        messages.success(request, _("The link was sent to %(to)s.") % {"to": invitation.email})


admin.site.unregister(User)


@admin.register(User)
class UserAdmin(auth.UserAdmin):
    actions = ["make_reset_links"]

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    @admin.action(description=_("Make a link to reset the password"), permissions=["reset"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        paths = {}
        for user in users:
            parts = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
            paths[user.username] = reverse("reset-password", args=parts)
            self.log_change(request, user, "Made a link to reset the password.")
        advice = _("Give each person their own link. It works once, for three days.")
        return _hand_over(request, _("Password reset"), advice, paths)
