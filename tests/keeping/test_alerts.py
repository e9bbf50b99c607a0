import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from smtplib import SMTPRecipientsRefused
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from dialogue.keeping import alerts
from dialogue.keeping.models import Alert, Notice
from dialogue.models import Conversation
from legalsearch.errors import UserError
from legalsearch.jobs import worker

NEWS = ">new matches<"


def reported(who, alert, when="new"):
    return {card.id for card in who.get(alert).context[when]}


@contextmanager
def mail_server_down():
    with mock.patch("dialogue.keeping.mail.send_mail", side_effect=ConnectionRefusedError):
        yield


def test_one_new_match_is_reported_once_in_three_runs(every_engine, cases, ana, email):
    alert = ana.watch("lease")
    assert NEWS not in ana.read("/")
    cases.add({"title": "Elm & Fir", "text": "A new lease."}, "A new theft.")
    assert [alerts.run().matches for _ in range(3)] == [1, 0, 0]
    [message] = email
    assert (message.to, message.subject) == (["ana@example.org"], "1 new match for “lease”")
    assert f"Elm & Fir\nhttps://law.example.org/documents/{cases.row('d4')}/" in message.body
    assert NEWS in ana.read("/")
    assert "1 new match<" in ana.read("/my/")
    assert reported(ana, alert) == {"d4"}
    assert NEWS not in ana.read("/")
    assert reported(ana, alert, "earlier") == {"d4"}


def test_matches_from_the_command_line_and_from_an_upload(cases, visitor, administrator, tmp_path):
    alert = visitor.watch("lease")
    (tmp_path / "a.jsonl").write_text('{"id": "loaded", "text": "A lease."}')
    call_command("load", tmp_path / "a.jsonl", collection="tests")
    upload = SimpleUploadedFile("b.jsonl", b'{"id": "uploaded", "text": "A lease."}')
    administrator.post(reverse("upload"), {"collection": cases.add().pk, "files": [upload]})
    worker.run_pending()
    call_command("alerts")
    assert reported(visitor, alert) == {"loaded", "uploaded"}


def test_an_edit_is_news_only_if_it_makes_a_match(cases, ana):
    alert = ana.watch("lease")
    cases.add(
        {"id": "d1", "text": "A lease, corrected."}, {"id": "d3", "text": "Theft of a lease."}
    )
    alerts.run()
    assert reported(ana, alert) == {"d3"}


def test_only_what_the_owner_may_read_at_the_time(cases, firm, ana, person, email):
    rui = person("rui")
    hers, his = ana.watch("lease"), rui.watch("lease")
    cases.add({"id": "m2", "title": "Second memo", "text": "A lease."}, collection="memos")
    alerts.run()
    assert [message.to for message in email] == [["ana@example.org"]]
    assert (reported(ana, hers), reported(rui, his)) == ({"m2"}, set())
    ana.user.groups.clear()
    assert "Second memo" not in ana.read(hers)


def test_an_email_that_fails_is_sent_later_and_once(cases, ana, email):
    ana.watch("lease")
    cases.add("A new lease.")
    with mail_server_down(), pytest.raises(CommandError, match="not sent: 1"):
        call_command("alerts")
    assert [alerts.run().emails for _ in range(2)] == [1, 0]


def test_a_delayed_email_leaves_out_what_has_since_been_closed(cases, firm, ana, email):
    ana.watch("lease")
    cases.add("A new lease.", collection="memos")
    with mail_server_down():
        alerts.run()
    ana.user.groups.clear()
    alerts.run()
    assert not email
    ana.read("/my/")
    assert NEWS not in ana.read("/")


def test_a_refused_address_does_not_hold_up_the_others(cases, ana, person, email):
    ana.watch("lease")
    person("rui").watch("lease")
    cases.add("A new lease.")
    answers = [SMTPRecipientsRefused({}), 1]
    with mock.patch("dialogue.keeping.mail.send_mail", side_effect=answers):
        assert alerts.run() == alerts.Round(matches=2, emails=1, unsent=1)


def test_no_email_when_it_is_turned_off_or_the_account_is_closed(cases, ana, person, email):
    rui = person("rui")
    rui.watch("lease")
    rui.user.is_active = False
    rui.user.save()
    ana.post(ana.watch("lease"), {"name": "Leases"})
    cases.add("A new lease.")
    assert alerts.run().matches == 1
    assert not email


def test_an_alert_outlives_its_conversation_and_is_made_once(cases, ana):
    alert = ana.watch("lease")
    assert ana.watch("lease") == alert
    Conversation.objects.all().delete()
    assert ana.post(alert, {"search": ""}, follow=True).context["turn"].total == 2
    ana.post(alert, {"delete": ""})
    assert not Alert.objects.exists()


def test_an_alert_that_cannot_run_says_why(cases, ana):
    alert = ana.watch("lease")
    cases.add("A new lease.")
    with mock.patch.object(alerts, "_matches", side_effect=UserError("Too many words.")):
        alerts.run()
    assert "Too many words." in ana.read(alert)


@pytest.mark.django_db(transaction=True)
def test_rival_workers_report_once(cases, ana, email):
    ana.watch("lease")
    cases.add("A new lease.")
    together = threading.Barrier(3)

    def work(_number):
        together.wait()
        worker.run_periodic({})
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    assert Notice.objects.count() == len(email) == 1


def test_periodic_work_waits_its_time_and_survives_a_failure(db):
    due = {}
    with (
        mock.patch("dialogue.keeping.alerts.run", side_effect=ValueError) as run,
        mock.patch("dialogue.keeping.visitors.expire") as expire,
    ):
        worker.run_periodic(due)
        worker.run_periodic(due)
    assert run.call_count == expire.call_count == 1
