import json
import tempfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from legalsearch.jobs.models import Job
from legalsearch.jobs.worker import run_pending
from legalsearch.related import views
from legalsearch.related.models import Build
from legalsearch.sample.install import offer

ADMIN = "admin:related_build_changelist"


def test_the_panel_is_a_fragment_for_htmx_and_else_a_page(law, library, client):
    row = library.row("mixed")
    address = reverse("related-panel", args=[row])
    fragment = client.get(address, headers={"HX-Request": "true"})
    start, end = law.related("mixed").issues[1].passage
    assert f"{reverse('read', args=[row])}?passage={start}-{end}#passage" in fragment.text
    assert "<html" not in fragment.text and "HX-Request" in fragment["Vary"]
    assert "<html" in client.get(address).text


def test_without_a_universe_the_pages_say_who_can_build_one(unbuilt, library, client, admin_client):
    unbuilt.load()
    for address in (reverse("related-panel", args=[library.row("lease1")]), reverse("draft")):
        assert "A librarian can start this" in client.get(address).text
        assert reverse(ADMIN) in admin_client.get(address).text
    with pytest.raises(CommandError, match="related --build"):
        call_command("related", "lease1")


def test_an_issue_opens_as_a_conversation(law, library, client):
    name = law.related("lease1").issues[0].name
    assert "its 8 documents" in client.get(name.url).text
    page = client.get(reverse("explore"), {"q": name.query}, follow=True).text
    assert "8 documents" in page and str(name) in page


def test_an_uploaded_draft_is_written_nowhere(law, client, monkeypatch, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 10
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", None)
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", None)
    file = SimpleUploadedFile("memo.txt", f"<b>{law.prose('libel', 'd')}".encode())
    with CaptureQueriesContext(connection) as queries:
        response = client.post(reverse("draft"), {"file": file})
    assert "Judgment 103-0" in response.text and "&lt;b&gt;" in response.text
    assert "no-store" in response["Cache-Control"]
    assert all(query["sql"].startswith(("SELECT", "DECLARE")) for query in queries)


def test_a_bad_draft_is_refused_with_the_cause(law, client, monkeypatch):
    def refusal(**form):
        response = client.post(reverse("draft"), form)
        assert response.status_code in (400, 413)
        return response.text

    assert "no words to go by" in refusal(text=" ")
    assert "save it as .docx" in refusal(file=SimpleUploadedFile("memo.doc", b"x"))
    assert "2,000,000 characters" in refusal(text="a " * 1_000_002)
    monkeypatch.setattr(views, "LARGEST_UPLOAD", 100)
    assert "larger than 20 MB" in refusal(text="rent " * 100)
    assert Client(enforce_csrf_checks=True).post(reverse("draft")).status_code == 403


def test_the_folder_fragment(law, library):
    context = views.folder_context(library.view, [library.row("lease1"), library.row("lease2")])
    fragment = render_to_string("related/folder.html", context)
    assert "in 2 documents" in fragment and "Judgment 101-0" in fragment


def test_the_command_and_the_api_agree(law, client, capsys):
    call_command("related", "mixed", "lease1", "--json")
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == client.get("/api/related?id=mixed").json()
    assert (second["id"], len(first["documents"])) == ("lease1", 10)
    assert "lease0" in second["issues"][0]["documents"]
    call_command("related", "lease1")
    assert second["issues"][0]["label"] in capsys.readouterr().out
    answer = client.post("/api/related/draft", {"text": law.mixed()}, "application/json").json()
    assert [one["label"] for one in answer["issues"]] == [one["label"] for one in first["issues"]]


def test_a_librarian_builds_in_the_admin(unbuilt, client, admin_client, django_user_model):
    unbuilt.load()
    client.force_login(django_user_model.objects.create(username="clerk", is_staff=True))
    assert client.post(reverse(ADMIN)).status_code == 403
    admin_client.post(reverse(ADMIN))
    run_pending()
    assert Job.objects.get().summary == "Found 4 issues in 32 documents."
    assert "Build again" in admin_client.get(reverse(ADMIN)).text


def test_the_sample_gets_its_issues_in_the_background(db):
    offer()
    run_pending()
    assert Build.objects.get().issues > 20
