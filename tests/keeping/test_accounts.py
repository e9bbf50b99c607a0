import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, Permission, User
from django.utils import timezone

from dialogue.keeping.models import Invitation
from dialogue.models import Conversation

PASSWORD = "a long and new phrase"
INVITE = "/admin/keeping/invitation/add/"


def link_in(text, kind):
    return re.search(rf"/accounts/{kind}/[-\w/]+/", text)[0]


def join(who, link, name="rui"):
    return who.post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def reset(who, link):
    form = who.get(link, follow=True).request["PATH_INFO"]
    return who.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})


def test_an_invitation_works_once_and_gives_its_groups(cases, administrator, visitor, person):
    librarians = Group.objects.get_or_create(name="Librarian")[0]
    page = administrator.post(INVITE, {"name": "Rui", "groups": [librarians.pk]})
    link = link_in(page.text, "join")
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    visitor.search("lease")
    assert join(visitor, link).status_code == 302
    rui = User.objects.get(username="rui")
    assert (list(rui.groups.all()), rui.is_staff, rui.is_superuser) == ([librarians], True, False)
    assert Conversation.objects.get().user == rui
    assert join(person(), link, "eva").status_code == 404


def test_an_invitation_expires(administrator, visitor):
    link = link_in(administrator.post(INVITE, {"name": "Rui"}).text, "join")
    assert visitor.get(link).status_code == 200
    Invitation.objects.update(created=timezone.now() - timedelta(days=15))
    assert join(visitor, link).status_code == 404


def test_an_invitation_is_emailed(administrator, email, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        page = administrator.post(INVITE, {"name": "Rui", "email": "rui@example.org"})
    assert "https://law.example.org" + link_in(page.text, "join") in email[0].body


def test_a_password_is_reset_by_email(ana, visitor, email):
    known = visitor.post("/accounts/forgot/", {"email": "ana@example.org"}, follow=True)
    unknown = visitor.post("/accounts/forgot/", {"email": "eva@example.org"}, follow=True)
    assert all("If an account has that address" in page.text for page in (known, unknown))
    [message] = email
    assert "https://law.example.org/accounts/reset/" in message.body
    reset(visitor, link_in(message.body, "reset"))
    assert User.objects.get().check_password(PASSWORD)
    assert ana.get("/accounts/").status_code == 302
    assert "no longer works" in visitor.read(link_in(message.body, "reset"))


def test_without_email_the_administrator_hands_over_a_link(ana, administrator, visitor, mailoutbox):
    page = visitor.post("/accounts/forgot/", {"email": "ana@example.org"})
    assert "Ask the administrator" in page.text
    assert not mailoutbox
    action = {"action": "make_reset_links", "_selected_action": [ana.user.pk]}
    reset(visitor, link_in(administrator.post("/admin/auth/user/", action).text, "reset"))
    assert User.objects.get(username="ana").check_password(PASSWORD)


def test_only_an_administrator_makes_links(person, administrator):
    clerk = person("clerk", is_staff=True)
    granted = Permission.objects.filter(codename__in=["view_user", "add_invitation"])
    clerk.user.user_permissions.set(granted)
    assert clerk.post(INVITE, {"name": "Rui"}).status_code == 403
    action = {"action": "make_reset_links", "_selected_action": [administrator.user.pk]}
    assert "/accounts/reset/" not in clerk.post("/admin/auth/user/", action, follow=True).text


@pytest.mark.parametrize(("password", "kept"), [("secret", "new"), ("wrong", "ana")])
def test_changing_the_address_needs_the_password(ana, password, kept):
    ana.post("/accounts/", {"email": "new@example.org", "password": password})
    assert User.objects.get().email == f"{kept}@example.org"


NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}


@pytest.mark.parametrize(
    ("path", "field", "form"),
    [
        ("/accounts/", "password", {"email": "new@example.org"}),
        ("/accounts/password/", "old_password", NEW),
    ],
)
def test_guessing_the_password_from_inside_is_throttled(ana, settings, path, field, form):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        ana.post(path, form | {field: "a wrong guess"})
    assert ana.post(path, form | {field: "secret"}).status_code == 429
    user = User.objects.get()
    assert user.check_password("secret") and user.email == "ana@example.org"
    stored = AccessAttempt.objects.get().post_data
    assert "guess" not in stored and PASSWORD not in stored


def test_the_admin_has_no_password_form_of_its_own(administrator):
    response = administrator.post("/admin/password_change/", NEW | {"old_password": "guess"})
    assert response.url == "/accounts/password/"


@pytest.mark.parametrize("how", ["changed", "reset", "set by the administrator"])
def test_a_new_password_revokes_tokens(cases, ana, administrator, visitor, email, how):
    hers, his = ana.bearer(), administrator.bearer()
    ana.post("/accounts/", {"email": "ana@example.org", "password": "secret"})
    assert visitor.get("/api/search", headers=hers).status_code == 200
    if how == "changed":
        ana.post("/accounts/password/", NEW | {"old_password": "secret"})
    elif how == "reset":
        visitor.post("/accounts/forgot/", {"email": "ana@example.org"})
        reset(visitor, link_in(email[0].body, "reset"))
    else:
        form = {"password1": PASSWORD, "password2": PASSWORD}
        administrator.post(f"/admin/auth/user/{ana.user.pk}/password/", form)
    assert visitor.get("/api/search", headers=hers).status_code == 401
    assert visitor.get("/api/search", headers=his).status_code == 200


def test_upgrading_a_hash_at_sign_in_keeps_tokens(cases, ana, visitor):
    headers, weak = ana.bearer(), make_password("secret", salt="short")
    User.objects.update(password=weak)
    visitor.post("/accounts/login/", {"username": "ana", "password": "secret"})
    assert User.objects.get().password != weak
    assert visitor.get("/api/search", headers=headers).status_code == 200
