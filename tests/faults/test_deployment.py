"""A library that moves to PostgreSQL and OpenSearch, and runs on machines that share no disk."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest
from playwright.sync_api import expect

from benchmarks import concurrency
from tests.browser.test_research import ask, at_step
from tests.faults.installations import Installation, write_documents

pytestmark = pytest.mark.slow

DUMP = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    if model._meta.model_name != "librarystate":
        for row in model.objects.order_by("pk").values():
            print(model, json.dumps(row, sort_keys=True, default=str))
"""


def test_a_home_moves_to_postgresql_and_back(embedded, shared, stock, tmp_path):
    def contents(installation):
        key = (installation.home / "secret-key").read_text()
        return key, sorted(installation.python("import json" + DUMP).splitlines())

    stock(embedded).run("classifier", "train")
    embedded.run("delete", "old399")
    with embedded.serving() as site:
        step = site.get("/search/?q=trawler", follow_redirects=True).url.path
        cookies, total = dict(site.cookies), site.total("trawler")
    embedded.run("backup", tmp_path / "first")
    assert "Restored 399 documents" in shared.run("restore", tmp_path / "first")
    assert contents(shared) == contents(embedded)

    shared.run("backup", tmp_path / "second")
    back = Installation(tmp_path / "back")
    back.run("restore", tmp_path / "second")
    assert contents(back) == contents(embedded)
    for installation in (shared, back):
        installation.load(write_documents(tmp_path, "new", 1))
        assert installation.python("print(Document.objects.get(key='new0').pk)") == "401\n"
        with installation.serving() as site:
            site.cookies.update(cookies)
            assert site.get(step).status_code == 200
            assert site.total("old trawler") == total


def test_a_backup_taken_during_a_load_is_one_moment(either, stock, tmp_path):
    path = write_documents(tmp_path, "new", 12_000)
    with stock(either).serving() as site, ThreadPoolExecutor() as pool:
        load = pool.submit(either.load, path)
        either.run("backup", tmp_path / "copy")
        load.result()
        assert site.total("") == 12_400
    copy = Installation(tmp_path / "restored")
    restored = re.search(r"[\d,]+", copy.run("restore", tmp_path / "copy"))[0]
    assert restored in copy.run("search", "judgment NOT missing(descriptor)").splitlines()[0]


def test_a_browser_conversation_behind_two_machines(shared, stock, browser, tmp_path):
    other = Installation(tmp_path / "other", **shared.settings)
    with stock(shared).serving() as first, other.serving() as second:
        machines, used = cycle([first, second, second]), set()

        def balance(route):
            used.add(port := next(machines).base_url.port)
            url = route.request.url.replace(f":{first.base_url.port}", f":{port}", 1)
            headers = route.request.all_headers() | {"origin": f"http://127.0.0.1:{port}"}
            route.fulfill(response=route.fetch(url=url, headers=headers, max_redirects=0))

        with browser.new_context(base_url=str(first.base_url)) as context:
            page = context.new_page()
            page.route("**/*", balance)
            page.goto("/")
            ask(page, "judgment!")
            assert at_step(page, "judgment!") == 400
            group = page.get_by_role("group", name="Subject").locator(".group").first
            label, size = group.locator(".open").get_attribute("title"), group.locator(".count")
            size = int(size.inner_text())
            group.locator(".open").click()
            assert at_step(page, label) == size

            other.load(write_documents(tmp_path, "new", 400))
            first.settle()
            for _ in range(3):
                page.reload()
                assert at_step(page, label) == 2 * size
            ask(page, "new /s judgment")
            assert at_step(page, "new /s judgment") == size
            page.locator(".hit h2 a").first.click()
            expect(page.locator(".reader-bar")).to_contain_text(f"Hit 1 of {size}")
    assert len(used) == 2


EDIT_UNTIL_LOADED = """
import time
from benchmarks.concurrency import edit_thesaurus
for number in range(1000):
    edit_thesaurus(number)
    if Document.objects.count() == 5400:
        break
    time.sleep(0.3)
"""


def test_fifty_conversations_during_a_load_and_thesaurus_edits(either, stock, tmp_path):
    path = write_documents(tmp_path, "new", 5000)

    def load_and_edit():
        with ThreadPoolExecutor() as pool:
            edits = pool.submit(either.python, EDIT_UNTIL_LOADED)
            either.load(path)
            edits.result()

    with stock(either).serving("--workers", 2) as site:
        address = str(site.base_url)
        queries = [f"#old AND {words}" for words in ("judgment", "lease", "(court /s appeal)")]
        totals = concurrency.right_totals(address, queries)
        assert totals[queries[0]] == 400
        outcome = concurrency.crowd([address], totals, load_and_edit)
        assert (outcome.errors, outcome.wrong) == ([], [])
        assert len(outcome.turns) >= 3 * concurrency.RESEARCHERS
        site.settle()
        assert site.total("#new") == 5000
