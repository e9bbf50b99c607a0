import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from legalsearch.documents import limits
from legalsearch.documents.jobs import load_upload
from legalsearch.documents.models import Collection, Descriptor, Document
from legalsearch.jobs.models import Job, Upload
from legalsearch.jobs.worker import run_pending
from tests.documents.builders import zipped

LIST = "/admin/documents/document/"


def signed_in(name, **permissions):
    user = User.objects.create(username=name, is_staff=True)
    granted = Permission.objects.filter(content_type__app_label="documents", **permissions)
    user.user_permissions.set(granted)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def librarian(library):
    return signed_in("librarian")


def upload(client, files, **fields):
    files = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(reverse("upload"), {"files": files, **fields})


def edit(client, row, **changes):
    address = f"{LIST}{row}/change/"
    form = client.get(address).context["adminform"].form
    values = {name: form[name].value() for name in form.fields}
    return client.post(address, {k: v for k, v in values.items() if v is not None} | changes)


def test_an_upload_is_reported_by_file_and_stays_its_uploader_s(library, librarian):
    files = {"a.html": b"<p>kite", "b.zip": zipped({"x/c.txt": "kite"}), "d.pdf": b""}
    response = upload(librarian, files, name="matters")
    run_pending()
    job = Job.objects.get()
    assert response.url == job.get_absolute_url()
    assert job.rows == [
        ["d.pdf", "not loaded", "it is damaged, or not a PDF"],
        ["a.html", "added", ""],
        ["b.zip/x/c.txt", "added", ""],
    ]
    assert library.find("kite") == {"a.html", "x/c.txt"}
    assert not Upload.objects.exists()

    address = reverse("original", args=[library.row("a.html")])
    original = librarian.get(address)
    assert original.getvalue() == b"<p>kite"
    assert original["Content-Disposition"] == 'attachment; filename="a.html"'
    assert original["Content-Type"] == "application/octet-stream"
    assert Client().get(address).status_code == signed_in("other").get(address).status_code == 404

    upload(librarian, {"a.html": b"<p>glider"}, collection=Collection.objects.get().pk)
    run_pending()
    assert library.find("glider") == {"a.html"}


def test_an_interrupted_upload_can_start_over(library, librarian):
    upload(librarian, {"a.txt": b"kite", "b.txt": b"kite two"}, name="matters")

    def shut_down(stage, done, total):
        if Document.objects.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_upload(shut_down, **Job.objects.get().arguments)
    run_pending()
    assert Job.objects.get().state == "done"
    assert library.find("kite") == {"a.txt", "b.txt"}


def test_refused_uploads_store_nothing(library, librarian, monkeypatch):
    secret = library.add("x", collection="secret", public=False)
    files = {"a.txt": b"Some text."}
    assert "name" in upload(librarian, files, name="Secret").context["form"].errors
    assert "collection" in upload(librarian, files, collection=secret.pk).context["form"].errors
    viewer = signed_in("viewer", codename__startswith="view")
    assert upload(viewer, files, name="new").status_code == 403
    assert viewer.post(reverse("download-eurlex")).status_code == 403
    monkeypatch.setattr(limits, "LARGEST_FILE", 5)
    assert "larger than the limit" in upload(librarian, files, name="new").text
    assert not Job.objects.exists() and not Upload.objects.exists()


def test_a_private_collection_leaves_no_trace(library, librarian):
    hidden = {"id": "s", "title": "Hush", "folder": "Hush", "text": "x", "descriptors": ["Hush"]}
    secret = library.add(hidden, collection="Hush", public=False)
    library.add("open")
    row, concept = library.row("s"), Descriptor.objects.get().concept_id
    for address in (
        LIST,
        f"{LIST}?collection={secret.pk}",
        f"{LIST}?concept={concept}",
        f"{LIST}{row}/change/",
        f"{LIST}{row}/history/",
        f"{LIST}{row}/delete/",
        f"{LIST}{library.row('d1')}/change/",
        "/admin/documents/collection/",
        f"/admin/documents/collection/{secret.pk}/change/",
        f"/admin/documents/collection/{secret.pk}/delete/",
        reverse("upload"),
        reverse("original", args=[10**30]),
    ):
        assert "Hush" not in librarian.get(address, follow=True).text, address
    librarian.post(LIST, {"action": "delete_selected", "_selected_action": row, "confirmed": "yes"})
    assert Document.objects.filter(pk=row).exists()


def test_making_a_collection_private_hides_it_at_once_but_not_from_its_maker(library, librarian):
    collection = library.add("kite")
    page = reverse("read", args=[library.row("d1")])
    assert Client().get(page).status_code == 200
    address = f"/admin/documents/collection/{collection.pk}/change/"
    librarian.post(address, {"name": "tests", "language": "en"})
    assert (Client().get(page).status_code, librarian.get(page).status_code) == (404, 200)


def test_editing(library, librarian):
    pages = ["First page. " * 9, "Second page. " * 9]
    library.add({"text": "".join(pages), "descriptors": ["rent", "lease"], "date": "2020-03"})
    row = library.row("d1")
    Document.objects.update(pages=[0, len(pages[0])])
    [lease] = library.view.find_concepts("lease")
    refused = edit(librarian, row, terms="leese", url="javascript:x", written_date="1/2/2020")
    assert set(refused.context["adminform"].form.errors) == {"terms", "url", "written_date"}
    text = "Kite.\r\n" + "".join(pages)
    edit(librarian, row, text=text, kept=[lease], terms="toys", allow_new="on", headnotes="A\r\nB")
    document = Document.objects.get()
    assert library.find("kite") == {"d1"}
    assert (document.date_precision, document.headnotes) == (1, ["A", "B"])
    assert document.text[document.pages[1] :] == pages[1].strip()
    live = Descriptor.objects.filter(rejected=False)
    assert {(str(each), each.origin) for each in live} == {("lease", 0), ("toys", 1)}


def test_a_text_too_long_for_a_form_survives_an_edit(library, librarian):
    library.add("word " * 90_000 + "finale")
    assert edit(librarian, library.row("d1"), title="Long").status_code == 302
    assert library.find("long AND finale") == {"d1"}


def test_one_who_may_only_view_sees_a_document(library):
    library.add({"text": "x", "title": "Kites"})
    viewer = signed_in("viewer", codename__startswith="view")
    assert "Kites" in viewer.get(f"{LIST}{library.row('d1')}/change/").text


def test_bulk_actions_cover_everything_that_a_filter_selects(library, librarian):
    library.add({"text": "x", "descriptors": ["rent"]}, *["y"] * 120)
    [rent] = library.view.find_concepts("rent")

    def act(query, action, **fields):
        chosen = {"action": action, "select_across": 1, "_selected_action": library.row("d2")}
        asked = librarian.post(LIST + query, chosen | {"index": 0})
        librarian.post(LIST + query, dict(asked.context["selection"]) | {"confirmed": 1} | fields)
        return asked.context["title"]

    assert act("?tagged=no", "tag", terms="Rent") == "Add descriptors to 120 documents"
    assert library.view.concept_counts[rent] == 121
    assert Descriptor.objects.filter(origin=Descriptor.Origin.PERSON).count() == 120
    act("?q=d12", "untag", terms="rent")
    assert library.view.concept_counts[rent] == 118
    assert act(f"?concept={rent}", "delete_selected") == "Delete 118 documents?"
    assert library.find("y") == {"d12", "d120", "d121"}


def test_deleting_a_document_and_a_collection(library, librarian):
    collection = library.add("kite", "kite")
    library.add({"id": "other", "text": "kite"}, collection="other")
    librarian.post(f"{LIST}{library.row('d1')}/delete/", {"post": "yes"})
    assert library.find("kite") == {"d2", "other"}
    address = f"/admin/documents/collection/{collection.pk}/delete/"
    assert "its 1 document?" in librarian.get(address).text
    librarian.post(address)
    assert library.find("kite") == {"other"}


def test_a_private_upload_never_joins_a_public_namesake_made_while_it_waited(librarian):
    upload(librarian, {"act.txt": b"An act."}, name="papers", public="on")
    upload(librarian, {"advice.txt": b"Our advice."}, name="papers")
    run_pending()
    assert "is public" in Job.objects.latest("pk").summary
    assert Document.objects.get().key == "act.txt"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans any small table")
def test_the_list_finds_its_folders_without_reading_every_document(library, librarian):
    library.add({"text": "A lease.", "folder": "smith"}, "Unfiled.")
    with CaptureQueriesContext(connection) as queries:
        assert "?folder=smith" in librarian.get(reverse("admin:documents_document_changelist")).text
    (folders,) = [query["sql"] for query in queries if "SELECT DISTINCT" in query["sql"]]
    with connection.cursor() as cursor:
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {folders}").fetchall())
    assert "COVERING INDEX documents_by_folder (collection_id=? AND folder>?)" in plan


def test_collections_are_limited_wherever_they_are_made(librarian, run, write, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COLLECTIONS", 1)
    run("load", write("a.txt", "A lease."), "--public")
    run("load", write("b.txt", "A deed."))
    refusals = [
        run("load", write("c.txt", "A will."), "--collection", "second", fails=True),
        librarian.post("/admin/documents/collection/add/", {"name": "new", "language": "en"}).text,
    ]
    assert all("at most 1 collections. Within one, folders" in each for each in refusals)
    assert Collection.objects.get().documents.count() == 2
