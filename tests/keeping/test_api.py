import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from dialogue.api import api
from dialogue.constraints import choice_of
from dialogue.keeping import schemas
from dialogue.keeping.models import Token

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture
def call(client, ana):
    def called(method, path, headers=None, **body):
        send = getattr(client, method)
        options = {"data": body, "content_type": "application/json"} if body else {}
        return send(f"/api/{path}", headers=headers or ana.bearer(), **options)

    return called


def assert_described(answer, schema):
    """Validating drops what the schema does not name, so nothing may be lost."""

    def keys(value):
        if isinstance(value, dict):
            return {key: keys(inner) for key, inner in value.items()}
        return [keys(one) for one in value] if isinstance(value, list | tuple) else None

    assert keys(schema.model_validate(answer).model_dump(exclude_unset=True)) == keys(answer)


def test_a_token_is_shown_once_stored_hashed_and_revoked(firm, ana, client, person):
    secret = ana.post("/accounts/", {"token": "script"}).context["secret"]
    assert secret not in str(Token.objects.values().get()) + ana.read("/accounts/")
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/search?q=lease").json()["total"] == 2
    assert client.get("/api/search?q=lease", headers=headers).json()["total"] == 3
    assert client.get("/accounts/", headers=headers).status_code == 302
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    assert person("rui").post(revoke).status_code == 404
    ana.post(revoke)
    assert client.get("/api/search?q=lease", headers=headers).status_code == 401


def test_a_closed_accounts_token_is_refused(cases, ana, call):
    ana.user.is_active = False
    ana.user.save()
    assert call("get", "search?q=lease").status_code == 401


def test_a_cookie_is_not_a_token(cases, ana):
    response = ana.post("/api/conversations", {"text": "lease"}, "application/json")
    assert response.status_code == 401
    assert "Bearer" in response.json()["error"]


def test_the_api_and_the_pages_hold_the_same_conversation(cases, ana, call):
    first = call("post", "conversations", text="lease").json()
    second = call("post", f"steps/{first['step']}", text="ship!").json()
    back = call("post", f"steps/{second['step']}", text="go back").json()
    assert [turn["total"] for turn in (first, second, back)] == [2, 1, 2]
    assert "Alder" in ana.read(f"/research/{second['step']}/")
    path = f"conversations/{first['conversation']}"
    steps = call("get", path).json()["steps"]
    assert [(one["said"], one["parent"]) for one in steps] == [
        ("lease", None),
        ("ship!", first["step"]),
    ]
    call("patch", path, name="Ships")
    assert [one["name"] for one in call("get", "conversations").json()] == ["Ships"]
    assert b"TI  - Alder" in call("get", f"steps/{second['step']}/export?format=ris").getvalue()
    assert call("delete", path).status_code == 204
    assert call("get", f"steps/{first['step']}").status_code == 404


def test_a_chosen_group_gives_its_count(library, call):
    library.add(*({"text": "lease", "descriptors": [["land", "ship"][at % 2]]} for at in range(9)))
    first = call("post", "conversations", text="lease").json()
    group = next(group for column in first["columns"] for group in column["groups"])
    path, choices = f"steps/{first['step']}", [group["choice"]]
    assert call("post", path, choose=choices).json()["total"] == group["count"]
    assert call("post", path, exclude=choices).json()["total"] == 9 - group["count"]
    assert_described(first, schemas.ConversationTurn)
    assert_described(call("get", "search?q=lease").json(), schemas.Turn)


@pytest.mark.parametrize("text", ["help", "open the first one", "zebra!"])
def test_the_schema_describes_the_answers(cases, call, text):
    first = call("post", "conversations", text="lease").json()
    for path in ("conversations", f"steps/{first['step']}"):
        assert_described(call("post", path, text=text).json(), schemas.ConversationTurn)


def test_anothers_conversation_is_absent(cases, call, administrator):
    turn = call("post", "conversations", text="lease").json()
    other = administrator.bearer()
    step, whole = f"steps/{turn['step']}", f"conversations/{turn['conversation']}"
    answers = [call("get", path, other) for path in (step, step + "/export", whole)]
    answers += [call("post", step, other, text="ship"), call("patch", whole, other, name="x")]
    assert {one.status_code for one in [*answers, call("delete", whole, other)]} == {404}
    assert call("get", "conversations", other).json() == []
    assert call("get", f"conversations/{10**25}").status_code == 404


@pytest.mark.parametrize(
    ("parameters", "body", "cause"),
    [
        ("", {"text": " "}, "either"),
        ("", {"text": "a\0b"}, "null"),
        ("", {"txet": "lease"}, "txet"),
        ("", {"choose": ["?"]}, "not a choice"),
        ("?profile=judge", {"text": "lease"}, "judge"),
        ("?limit=-1", {"text": "lease"}, "limit"),
    ],
)
def test_bad_input_names_its_cause(cases, call, parameters, body, cause):
    response = call("post", "conversations" + parameters, **body)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_the_documentation_page_needs_no_other_site(db, client):
    page = client.get("/api/docs").text
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page)
    files = [one.removeprefix("/static/") for one in addresses if one != "/api/openapi.json"]
    assert all(map(finders.find, files))
    assert all("src=" in tag or "/json" in tag for tag in re.findall("<script[^>]*>", page))


def test_the_manual_names_every_endpoint_parameter_and_field():
    manual, schema = MANUAL.read_text(), api.get_openapi_schema()
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
    assert set(re.findall(r"`((?:GET|POST|PATCH|DELETE) /api/[^`?]+)`", manual)) == set(operations)
    names = {one["name"] for operation in operations.values() for one in operation["parameters"]}
    for described in schema["components"]["schemas"].values():
        names |= set(described.get("properties", ()))
    assert {name for name in names if f"`{name}`" not in manual} == set()


def test_what_is_not_text_is_refused(cases, call):
    opened = call("post", "conversations", text="lease").json()
    assert (
        call("patch", f"conversations/{opened['conversation']}", name="\ud800").status_code == 400
    )
    for choice in ("\ud800", choice_of("lease", "a\0b")):
        assert call("post", "conversations", choose=[choice]).status_code == 400


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("get", "", 404), ("get", "serach", 404), ("post", "steps", 404), ("put", "search", 405)],
)
def test_a_wrong_path_or_method_is_answered_in_json(call, method, path, status):
    response = call(method, path)
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert response.get("Allow") == ("GET" if status == 405 else None)
