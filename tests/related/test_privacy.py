import pytest
from django.contrib.auth.models import Group, User
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.test import Client

from legalsearch.documents.deleting import delete_collection
from legalsearch.documents.models import Collection, Document
from legalsearch.index import revisions
from legalsearch.index.view import view_for
from legalsearch.jobs.worker import run_pending
from legalsearch.related import building, storage
from legalsearch.related.building import build
from legalsearch.related.landscape import landscape_of
from legalsearch.related.models import FORMAT, Build
from legalsearch.related.recommending import for_folder
from legalsearch.related.views import folder_context
from tests.worlds import in_both_worlds, said

SECRET = "The kumquat memorandum was with the kumquat memorandum. " * 5


def files(law, name="file", subject="lease", count=12):
    return [
        {"id": f"{name}{at}", "text": f"{law.prose(subject, name * at)} {SECRET} See 101 U.S. 10."}
        for at in range(count)
    ]


def reader_of(name, *collections):
    user, group = User.objects.create(username=name, is_staff=True), Group.objects.create(name=name)
    user.groups.add(group, Group.objects.get(name="Librarian"))
    group.collection_set.set(Collection.objects.filter(name__in=collections))
    return user


def everything_told(law, user):
    """The API, the panel, the pages of issues, a folder and a draft."""
    client = Client(headers={"HX-Request": "true"})
    if user:
        client.force_login(user)
    view = view_for(user) if user else law.public.view
    documents = Document.objects.filter(collection__in=list(view.collections)).order_by("pk")
    landscape, rows = landscape_of(view), [one.pk for one in documents]
    names = filter(None, map(landscape.name, range(len(landscape.universe.labels))))
    addresses = [f"/api/related?id={one.key}" for one in documents]
    addresses += [f"/documents/{rows[-1]}/related", *(name.url for name in names)]
    draft = {"text": f"{law.mixed()} {law.prose('lease', 'x')} {SECRET} See 104 U.S. 10."}
    folder = render_to_string("related/folder.html", folder_context(view, rows[-3:]))
    return [
        *(said(client.get(address)) for address in addresses),
        said(client.post("/api/related/draft", draft, "application/json")),
        said(HttpResponse(folder)),
    ]


@pytest.mark.parametrize(
    ("reports_are_public", "reads", "least_share"),
    [
        pytest.param(True, [], 0.05, id="a visitor"),
        pytest.param(True, ["ours"], 0.05, id="one grant of two"),
        pytest.param(True, ["ours"], 0.9, id="small collections join the public universe"),
        pytest.param(False, ["reports", "ours"], 0.05, id="a firm with nothing public"),
    ],
)
def test_answers_are_the_same_whether_or_not_an_unreadable_collection_exists(
    unbuilt, library, monkeypatch, reports_are_public, reads, least_share
):
    monkeypatch.setattr(building, "_LEAST_PRIVATE_SHARE", least_share)
    law = unbuilt

    def story(hidden):
        def secretly(*documents):
            if hidden:
                library.add(*documents, collection="theirs", public=False)

        # It is the first to use two descriptors, and in the other order.
        secretly(*law.judgments("merger", descriptors=["Tenancy", "Housing"]))
        secretly(*files(law), *files(law, "note", "patent"))
        reports = [*law.judgments("salvage"), *law.judgments("patent")]
        reports += law.judgments("lease", descriptors=["Housing", "Tenancy"])
        # Its text cites only what is hidden, and its file lists something else.
        text = f"{law.prose('lease', 'citer')} See 104 U.S. 10."
        reports.append({"id": "citer", "text": text, "cites": ["lease0"]})
        library.add(*reports, collection="reports", public=reports_are_public)
        library.add(*files(law, "memo", "libel", 5), collection="ours", public=False)
        user = reader_of("ana", *reads) if reads else None
        reader_of("rui", "theirs", "ours")
        build()
        secretly(*files(law, "later", "salvage", 20))
        library.add({"id": "newcomer", "text": law.mixed()}, collection="reports")
        library.add(*files(law, "brief", "salvage", 1), collection="ours")
        return everything_told(law, user)

    without, beside = in_both_worlds(story)
    assert without == beside
    assert {status for status, _text in beside} == {200}
    assert "lease0" in beside[17][1] and ("brief0" in str(beside)) == bool(reads)


def test_readers_of_the_same_collections_share_a_universe_and_a_small_one_needs_none(firm, library):
    library.add(*files(firm, "memo", "patent", 1), collection="matter", public=False)
    for name in ("ana", "rui"):
        reader_of(name, "firm")
    small = view_for(reader_of("eva", "matter"))
    build()
    assert [one.documents for one in Build.usable()] == [52, 32]
    assert Build.serving(small.collections).documents == 32
    issue = firm.related("patent1").issues[0].name.query
    assert "memo0" in library.find(issue, view_for(User.objects.get(username="eva")))


def test_small_matters_share_the_universe_of_the_firm(firm, library, monkeypatch):
    readers = {}
    for name in "abc":
        library.add(*files(firm, name, "patent", 1), collection=name, public=False)
        readers[name] = reader_of(name, "firm", name)
    build()
    assert [one.documents for one in Build.usable()] == [55, 52, 32]
    issue = firm.related("patent1", landscape_of(view_for(readers["a"]))).issues[0].name.query
    for name, reader in readers.items():
        assert library.find(issue, view_for(reader)) & {"a0", "b0", "c0"} == {f"{name}0"}

    read, load = [], storage.load
    monkeypatch.setattr(storage, "load", lambda own, keep: read.append(own) or load(own, keep))
    storage._loaded.clear()
    library.add(*files(firm, "later", "patent", 1), collection="a")
    assert set(read) == {one.sources for one in Build.usable()[:2]} and not storage._loaded


def test_a_reader_is_served_by_the_fullest_universe_and_never_by_a_part_of_one(db):
    for documents, collections in ((90, [1]), (80, [1, 2]), (70, [1, 3, 4])):
        values = {"documents": documents, "collections": collections, "issues": 1}
        Build.objects.create(ready=True, format=FORMAT, **values)
    assert Build.serving([1, 2, 3, 4]).collections == [1, 2]


def test_a_librarian_is_told_only_of_what_she_may_read(firm, client):
    client.force_login(reader_of("lia"))
    job = client.post("/admin/related/build/").url
    run_pending()
    assert "Found 4 issues in 32 documents." in client.get(job).text
    assert client.get("/admin/related/build/").context["joined"] == 0


def test_a_visitors_link_to_an_issue_works_for_everyone(firm, admin_client):
    name = firm.related("lease1").issues[0].name
    assert str(name) in admin_client.get(name.url).text


@pytest.fixture
def firm(unbuilt, library):
    """A private subject, and private files that outnumber the public ones on leases."""
    unbuilt.load()
    library.add(*unbuilt.judgments("merger"), *files(unbuilt), collection="firm", public=False)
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


def test_a_collection_made_private_is_unlearnt(firm, client, django_capture_on_commit_callbacks):
    known = firm.related("salvage1").issues[0].name
    with django_capture_on_commit_callbacks(execute=True), revisions.write():
        for collection in Collection.objects.all():
            collection.public = not collection.public
            collection.save()
    assert firm.public is None and client.get(known.url).status_code == 404
    run_pending()
    assert "zeppelin" in str(firm.related("merger1").issues[0].name).lower()
    assert [one.documents for one in Build.usable()] == [52, 20]


def test_after_a_change_of_privacy_visitors_wait_for_no_other_universe(firm, library):
    library.add(*files(firm, "memo", "patent"), collection="matter", public=False)
    with revisions.write():
        Collection.objects.update(public=False)
        Collection.objects.filter(name="firm").update(public=True)
    building.update()
    assert [one.documents for one in Build.objects.order_by("pk")] == [20, 64]


def test_a_new_grant_brings_its_universe(firm, library, django_capture_on_commit_callbacks):
    library.add(*files(firm, "memo", "patent", 3), collection="matter", public=False)
    build()
    with django_capture_on_commit_callbacks(execute=True):
        ana = reader_of("ana", "firm")
    assert firm.related("lease1", landscape_of(view_for(ana))).issues
    run_pending()
    assert firm.related("merger1", landscape_of(view_for(ana))).issues


def test_what_was_learnt_from_a_collection_goes_with_it(firm):
    delete_collection(Collection.objects.get(name="firm"))
    assert [one.documents for one in Build.objects.all()] == [32]
