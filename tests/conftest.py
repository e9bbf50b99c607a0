import os
import secrets
import shutil
from threading import Condition, get_ident

import pytest
from django.core.signals import request_finished, request_started

from legalsearch.documents.models import Collection
from legalsearch.documents.records import record_from
from legalsearch.documents.saving import save_records
from legalsearch.index import snapshot
from legalsearch.index.engines import opensearch, opensearch_client
from legalsearch.index.view import view_of_everything
from legalsearch.progress import silent
from legalsearch.query.parser import parse
from legalsearch.thesaurus.importing import import_file

PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <https://example.org/tests/> .
"""
PATIENCE = 180  # seconds for a page: the first may have to compile the kernels


def need(thing, present):
    """Skips a test that needs a real service, except in CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {thing}")


@pytest.fixture(autouse=True)
def own_home(settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    monkeypatch.setattr(snapshot, "_snapshot", None)
    monkeypatch.setattr(snapshot, "_serving", False)


class Library:
    """Small collections for a test, made the way the product makes them."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, *documents, collection="tests", public=True, **settings):
        """A document is a record, or just its text. Ids default to d1, d2, …"""
        target, _ = Collection.objects.get_or_create(
            name=collection, defaults={"public": public, **settings}
        )
        records = [
            {"id": f"d{number}", **({"text": one} if isinstance(one, str) else {"text": "", **one})}
            for number, one in enumerate(documents, target.documents.count() + 1)
        ]
        save_records(target, map(record_from, records), silent)
        return target

    def thesaurus(self, turtle):
        path = self.folder / "thesaurus.ttl"
        path.write_text(PREFIXES + turtle)
        return import_file(path).thesaurus

    @property
    def view(self):
        return view_of_everything()

    def ranked(self, query, view=None):
        view = view or self.view
        hits = view.match(parse(query).tree if isinstance(query, str) else query)
        return [view.arrays.field_text(row, "id") for row in hits.page(0, hits.total)[0]]

    def find(self, query, view=None):
        return set(self.ranked(query, view))

    def row(self, key):
        return next(int(row) for row in self.view.arrays.rows if self._key(row) == key)

    def _key(self, row):
        return self.view.arrays.field_text(row, "id")


@pytest.fixture
def library(db, tmp_path):
    return Library(tmp_path)


@pytest.fixture(params=["tantivy", "whoosh", "opensearch"])
def every_engine(request, settings, monkeypatch):
    """Runs a test once on each engine."""
    settings.ENGINE = request.param
    if request.param == "opensearch":
        settings.OPENSEARCH_URL = os.environ.get("LEGALSEARCH_TEST_OPENSEARCH_URL", "")
        need("OpenSearch at LEGALSEARCH_TEST_OPENSEARCH_URL", settings.OPENSEARCH_URL)
        prefix = f"legalsearch-test-{secrets.token_hex(4)}"
        monkeypatch.setattr(opensearch, "PREFIX", prefix)
        request.addfinalizer(lambda: opensearch_client.call("DELETE", f"/{prefix}-*"))
    return request.param


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need("Chromium on the PATH", chromium)
    expect.set_options(timeout=PATIENCE * 1000)
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def quiet_server(live_server):
    """Waits afterwards for abandoned requests, which would run on in the next test's library."""
    changed, running = Condition(), set()

    def note(signal, **details):
        with changed:
            (running.add if signal is request_started else running.discard)(get_ident())
            changed.notify()

    for signal in (request_started, request_finished):
        signal.connect(note)
    yield live_server
    with changed:
        changed.wait_for(lambda: not running, PATIENCE)
    for signal in (request_started, request_finished):
        signal.disconnect(note)


@pytest.fixture
def open_page(browser, transactional_db, quiet_server):
    """Opens pages on the live server, each in a browser profile of its own."""
    contexts, errors = [], []

    def opened(**options):
        contexts.append(browser.new_context(base_url=quiet_server.url, **options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
