import os
import subprocess

import pytest
from django.contrib.auth.models import User

from legalsearch import protection
from tests.test_serve import MANAGE

pytestmark = pytest.mark.django_db


def statuses(client, times, **meta):
    return [client.get("/api/search", **meta).status_code for _ in range(times)]


@pytest.fixture
def two_a_minute(library, settings, monkeypatch):
    library.add("A lease.")
    settings.REQUESTS_A_MINUTE = 2
    monkeypatch.setattr(protection.time, "time", lambda: 1_800_000_000.0)


def test_the_rate_limit_spares_loopback_unless_a_proxy_is_in_front(client, settings, two_a_minute):
    assert statuses(client, 3) == [200, 200, 200]
    assert statuses(client, 3, REMOTE_ADDR="192.0.2.1") == [200, 200, 429]
    settings.PUBLIC_URL = "http://law.example"
    assert statuses(client, 2, HTTP_X_FORWARDED_FOR="a, 192.0.2.2") == [200, 200]
    assert statuses(client, 1, HTTP_X_FORWARDED_FOR="b, 192.0.2.2") == [429]


def test_a_request_past_the_size_limit_is_refused_unread(client):
    response = client.post("/api/suggest", b"{}", "application/json", CONTENT_LENGTH="999999999")
    assert (response.status_code, response.json()) == (
        413,
        {"error": "The limit is 50 MB a request."},
    )


def test_only_staff_may_send_the_admin_more(client):
    def status():
        return client.post(
            "/admin/login/", b"", "text/plain", CONTENT_LENGTH="999999999"
        ).status_code

    assert status() == 413
    client.force_login(
        User.objects.create_user("librarian", is_staff=True),
        "django.contrib.auth.backends.ModelBackend",
    )
    assert status() == 200


def test_guessing_a_password_is_throttled(client, settings):
    User.objects.create_user("reader", password="right")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post("/accounts/login/", {"username": "reader", "password": "wrong"})
    response = client.post("/accounts/login/", {"username": "reader", "password": "right"})
    assert response.status_code == 429
    assert "_auth_user_id" not in client.session


def test_pages_carry_a_strict_policy_and_health_answers(client, library):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert client.get("/health/").content == b"ok\n"


def test_the_documented_deployment_passes_the_deployment_check(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "legalsearch.settings",
        "LEGALSEARCH_HOME": str(tmp_path),
        "LEGALSEARCH_URL": "https://law.example",
    }
    check = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(check, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
