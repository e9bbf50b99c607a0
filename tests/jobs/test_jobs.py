import multiprocessing
import os
import signal
import threading
import time

import pytest
from django.db import connection

from legalsearch.errors import UserError
from legalsearch.jobs.models import Job
from legalsearch.jobs.queue import Report, enqueue
from legalsearch.jobs.worker import MOST_ATTEMPTS, run_pending, work

pytestmark = pytest.mark.django_db
calls = []
stop = threading.Event()


@pytest.fixture(autouse=True)
def _fresh():
    calls.clear()
    stop.clear()


def read_files(progress, names):
    progress("Reading", 1, 4)
    calls.append(Job.objects.values_list("state", "stage", "done").latest("pk"))
    return Report("Read.", [(name, 1) for name in names], ("File", "Documents"))


def refuse(progress):
    raise UserError("The file is locked.")


def crash(progress):
    raise KeyError("a secret")


def give_way(progress):
    stop.set()
    progress("Reading", 0, 1)


def die(progress):
    os.kill(os.getpid(), signal.SIGKILL)


def take_a_while(progress, number):
    calls.append(number)
    time.sleep(0.02)
    calls.append(number)
    return Report("Done.")


def ran(job):
    run_pending(stop)
    job.refresh_from_db()
    return job


def test_progress_and_report_are_stored():
    job = ran(enqueue(read_files, "Upload", names=["a.pdf"]))
    assert calls == [("running", "Reading", 1)]
    assert (job.state, job.summary, job.rows) == ("done", "Read.", [["a.pdf", "1"]])


def test_a_refusal_is_the_message():
    job = ran(enqueue(refuse, "Upload"))
    assert (job.state, job.summary) == ("failed", "The file is locked.")


def test_a_crash_fails_one_job_and_shows_no_detail():
    crashed = enqueue(crash, "Upload")
    assert ran(enqueue(read_files, "Upload", names=[])).state == "done"
    assert ran(crashed).state == "failed"
    assert "KeyError" in crashed.summary and "secret" not in crashed.summary


def test_a_function_that_no_worker_could_import_is_refused():
    with pytest.raises(TypeError):
        enqueue(lambda progress: Report(""), "Upload")


def test_a_clean_stop_costs_no_attempt():
    job = ran(enqueue(give_way, "Upload"))
    assert (job.state, job.attempts) == ("waiting", 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_killed_job_runs_again_but_not_for_ever():
    job = enqueue(die, "Upload")
    for _attempt in range(MOST_ATTEMPTS):
        connection.close()
        worker = multiprocessing.get_context("fork").Process(target=run_pending)
        worker.start()
        worker.join()
        assert worker.exitcode == -signal.SIGKILL
    assert ran(job).state == "failed"
    assert "cut short 3 times" in job.summary


@pytest.mark.django_db(transaction=True)
def test_several_workers_run_each_job_once_and_in_order():
    def worker():
        work(stop)
        connection.close()

    for number in range(4):
        enqueue(take_a_while, "Upload", number=number)
    workers = [threading.Thread(target=worker) for _ in range(3)]
    for thread in workers:
        thread.start()
    deadline = time.monotonic() + 30
    while Job.objects.filter(finished=None).exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    stop.set()
    for thread in workers:
        thread.join()
    assert calls == [0, 0, 1, 1, 2, 2, 3, 3]


def test_the_page_follows_the_job_and_keeps_text_as_text(client, django_user_model):
    owner = django_user_model.objects.create_user("owner", is_staff=True)
    client.force_login(owner)
    job = enqueue(read_files, "Upload", owner, names=["<b>.pdf"])
    assert "Refresh" in client.get(job.get_absolute_url()).headers
    page = client.get(ran(job).get_absolute_url())
    assert "Refresh" not in page.headers
    assert "<td>&lt;b&gt;.pdf</td>" in page.text


def test_only_the_owner_and_superusers_see_a_job(client, admin_client, django_user_model):
    users = django_user_model.objects
    job = enqueue(refuse, "Merger papers", users.create_user("owner", is_staff=True))
    client.force_login(users.create_user("colleague", is_staff=True))
    assert client.get(job.get_absolute_url()).status_code == 404
    assert "Merger papers" not in client.get("/admin/jobs/job/").text
    assert "Merger papers" in admin_client.get("/admin/jobs/job/").text
    assert admin_client.get(job.get_absolute_url()).status_code == 200
