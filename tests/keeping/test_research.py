from datetime import timedelta

import pytest
from django.contrib import admin
from django.contrib.sessions.models import Session
from django.utils import timezone

from dialogue.constraints import choice_of
from dialogue.keeping import visitors
from dialogue.keeping.models import Alert, Folder, Invitation, SavedDocument, Share
from dialogue.models import Conversation, Step


def keep_everything(who, cases):
    step = who.search("lease")
    who.save(cases.row("d1"), "my theory")
    who.post(step + "alert/")
    return step


def test_research_is_named_resumed_and_deleted(cases, visitor):
    last = visitor.post(visitor.search("lease"), {"q": "ship!"}).url
    change = f"/my/research/{Conversation.objects.get().pk}/"
    visitor.post(change, {"name": "<b>Ships</b>"})
    assert f'<a href="{last}">&lt;b&gt;Ships&lt;/b&gt;</a>' in visitor.read("/my/")
    visitor.post(change, {"delete": ""})
    assert visitor.get(last).status_code == 404
    assert not Step.objects.exists()


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "a\0b"])
def test_a_bad_name_is_refused(cases, visitor, name):
    visitor.search("lease")
    response = visitor.post(f"/my/research/{Conversation.objects.get().pk}/", {"name": name})
    assert response.status_code == 400
    assert "Name: " in response.text


def test_the_log_keeps_the_counts_of_the_time(cases, visitor):
    visitor.post(visitor.search("lease"), {"q": "ship!"})
    cases.add("Another lease.", "Yet another lease.")
    log = visitor.get(f"/my/research/{Conversation.objects.get().pk}/log/")
    lines = [(one["said"], one["total"], one["within"]) for one in log.context["lines"]]
    assert lines == [("lease", 2, False), ("ship!", 1, 1)]
    assert f"{timezone.now():%Y, %H}" in log.text


def test_the_log_withholds_counts_that_covered_a_closed_collection(firm, ana):
    step = ana.search("lease")
    alert = ana.post(step + "alert/").url
    ana.user.groups.clear()
    ana.post(step, {"q": "ship!"})
    pk = Conversation.objects.get().pk
    log = ana.get(f"/my/research/{pk}/log/")
    steps = ana.get(f"/api/conversations/{pk}", headers=ana.bearer()).json()["steps"]
    for lines in (log.context["lines"], steps):
        assert [one["total"] for one in lines] == [None, 1]
    assert log.text.count("Withheld") == 1
    assert ana.post(alert, {"search": ""}, follow=True).context["turn"].total == 2


def test_signing_in_keeps_a_visitors_work_for_good(cases, visitor, ana):
    ana.save(cases.row("d1"), "earlier thought")
    step = keep_everything(visitor, cases)
    visitor.save(cases.row("d2"), "second")
    visitor.post("/accounts/login/", {"username": "ana", "password": "secret"})
    assert ana.get(step).status_code == 200
    assert Alert.objects.get().user == Folder.objects.get().user == ana.user
    notes = set(SavedDocument.objects.values_list("note", flat=True))
    assert notes == {"earlier thought\n\nmy theory", "second"}
    visitor.post("/accounts/logout/")
    assert visitor.get(step).status_code == 404


def test_work_expires_only_with_its_visitors_session(cases, person, ana):
    gone, active = person(), person()
    for who in (gone, active, ana):
        keep_everything(who, cases)
    assert gone.session.get_expiry_age() == 90 * 24 * 60 * 60
    long_ago = timezone.now() - timedelta(days=91)
    for model in (Conversation, Folder, Alert):
        model.objects.update(last_used=long_ago)
    Session.objects.exclude(pk=active.session.session_key).update(expire_date=long_ago)
    visitors.expire()
    for model in (Conversation, Folder, Alert):
        owners = set(model.objects.values_list("user", "owner_token"))
        assert owners == {(ana.user.pk, ""), (None, active.session["owner"])}
    assert Session.objects.count() == 1


@pytest.mark.parametrize("owner", ["", "ana"])
def test_nobody_can_open_anothers_steps_folders_or_alerts(cases, person, administrator, owner):
    owner = person(owner)
    step = keep_everything(owner, cases)
    folder, alert = Folder.objects.get().get_absolute_url(), Alert.objects.get().get_absolute_url()
    research = f"/my/research/{Conversation.objects.get().pk}/"
    pages = [step, step + "hits.csv", step + "hits.ris", step + "share/", research + "log/", alert]
    pages += [folder, folder + "bibliography/", folder + "folder.csv", folder + "folder.ris"]
    changes = [step, step + "share/", step + "alert/", research, folder, alert]
    changes.append(f"/my/saved/{SavedDocument.objects.get().pk}/")
    busy = person()
    busy.search("theft")
    for stranger in (person(), busy, person("rui"), administrator):
        assert {stranger.get(path).status_code for path in pages} == {404}
        assert {stranger.post(path, {"delete": ""}).status_code for path in changes} == {404}
        assert "lease" not in stranger.read("/my/")
        assert "Brief" not in stranger.read("/my/") + stranger.read(
            f"/documents/{cases.row('d1')}/"
        )
    assert {owner.get(path).status_code for path in pages} == {200}


def test_the_admin_shows_nothing_that_researchers_keep(cases, ana, administrator):
    keep_everything(ana, cases)
    page = administrator.read(f"/admin/auth/user/{ana.user.pk}/delete/")
    assert not any(words in page for words in ("lease", "Brief", "my theory"))
    ours = {one for one in admin.site._registry if one._meta.app_label in ("dialogue", "keeping")}
    assert ours == {Invitation}


def share(who, step):
    who.post(step + "share/")
    link = Share.objects.latest("pk").get_absolute_url()
    assert link in who.read(step + "share/")
    return link


def test_a_shared_search_is_a_copy_without_the_other_steps(cases, ana, visitor):
    step = ana.post(ana.search("theft"), {"q": "lease!", "scope": "everything"}).url
    link = share(ana, step)
    page = visitor.get(link, follow=True)
    assert page.context["turn"].total == 2
    assert "theft" not in page.text
    assert visitor.get(step).status_code == 404
    ana.post(step + "share/", {"stop": ""})
    assert visitor.get(link).status_code == 404


def test_a_shared_search_grants_no_access(firm, ana, visitor, administrator):
    link = share(ana, ana.search("lease"))
    page = visitor.get(link, follow=True)
    assert page.context["turn"].total == 2
    assert "nightjar" not in page.text.lower()
    assert "left out" not in page.text
    assert administrator.get(link, follow=True).context["turn"].total == 3


def test_a_shared_question_hides_the_private_terms_that_expanded_it(firm, ana, visitor):
    step = ana.search("documents about the nightjar deal")
    assert "descriptor(" in ana.get(step).context["turn"].reading
    turn = visitor.get(share(ana, step), follow=True).context["turn"]
    assert turn.total == 0
    assert "descriptor(" not in turn.reading


@pytest.mark.parametrize("group", ['"nightjar merger"', "collection(memos)", "id(m1)"])
def test_a_shared_search_hides_groups_from_a_private_collection(firm, ana, visitor, group):
    step = ana.post(ana.search("lease"), {"choose": choice_of(group, "Nightjar")}).url
    page = visitor.read(share(ana, step))
    assert "left out" in page
    assert "nightjar" not in page.lower()
    assert group not in page
