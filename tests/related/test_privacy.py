import pytest

from legalsearch.documents.models import Collection
from legalsearch.index import revisions
from legalsearch.related.building import build
from legalsearch.related.recommending import for_folder

SECRET = "The kumquat memorandum was with the kumquat memorandum. " * 5


@pytest.fixture
def firm(unbuilt, library):
    """A private subject, and private files that outnumber the public ones on leases."""
    unbuilt.load()
    leases = [
        {"id": f"file{at}", "text": f"{unbuilt.prose('lease', -at)} {SECRET} See 101 U.S. 10."}
        for at in range(12)
    ]
    library.add(*unbuilt.judgments("merger"), *leases, collection="firm", public=False)
    build()
    return unbuilt


def test_private_files_leave_no_trace(firm, library, client):
    row = library.row("lease1")
    name = firm.related("lease1").issues[0].name
    for address in (f"/documents/{row}/related", name.url, "/api/related?id=lease1"):
        page = client.get(address).text.lower()
        assert "rent arrears" in page
        assert "kumquat" not in page and "file1" not in page
    assert "Cited by 6 documents" in client.get(f"/documents/{row}/related").text
    page = client.post("/draft/", {"text": firm.prose("merger", "x")}).text
    assert "Judgment 104" not in page and "/issues/" not in page


def test_a_private_issue_is_its_readers_alone(firm, library, client, admin_client):
    name = firm.related("merger1", firm.everything).issues[0].name
    row = library.row("merger1")
    assert "zeppelin" in admin_client.get(name.url).text.lower()
    assert client.get(name.url).status_code == 404
    assert client.get(f"/documents/{row}/related").status_code == 404
    assert library.find(name.query, firm.public.view) == set()
    assert for_folder(firm.public, [row]).issues == []
    hidden, unknown = (client.get(f"/api/related?id=merger{at}").text for at in (1, 9))
    assert hidden.replace("merger1", "merger9") == unknown


def test_a_change_of_privacy_needs_no_rebuild(firm, client):
    secret = firm.related("merger1", firm.everything).issues[0].name
    known = firm.related("salvage1").issues[0].name
    with revisions.write():
        Collection.objects.filter(name="firm").update(public=True)
        Collection.objects.filter(name="tests").update(public=False)
    assert client.get(secret.url).status_code == 200
    assert client.get(known.url).status_code == 404
