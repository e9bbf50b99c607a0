"""A full disk, damaged files, rival writers and endless edits."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import need
from tests.faults.installations import Installation, eventually, write_documents

pytestmark = pytest.mark.slow


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk])
    need("the right to mount a tmpfs", mounted.returncode == 0)
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, spare):
    with (disk / "ballast").open("wb") as ballast:
        if (size := shutil.disk_usage(disk).free - spare) > 0:
            os.posix_fallocate(ballast.fileno(), 0, size)


@pytest.mark.parametrize("full", ["home", "index"])
def test_a_full_disk(small_disk, stock, tmp_path, full):
    installation = Installation(small_disk if full == "home" else tmp_path / "roomy")
    if full == "index":
        installation.home.mkdir()
        (installation.home / "index").symlink_to(small_disk)
    path = write_documents(tmp_path, "new", 4000)
    with stock(installation).serving() as site:
        for spare in (0, 200_000, 1_000_000, 1_700_000, 2_200_000):
            fill(small_disk, spare)
            status, said = installation.attempt("load", path, "--collection", "law")
            assert status == 0 or "full" in said or "could not be written" in said, said
            assert status == 1 or spare
            assert site.total("old /s judgment") == 400
        fill(small_disk, 0)
        assert installation.attempt("reindex")[0] == 1
        assert installation.attempt("backup", small_disk / "copy")[0] == 1
        assert not list(small_disk.glob("*backup*")) and not (small_disk / "copy").exists()
        assert site.total("old /s judgment") == 400
        (small_disk / "ballast").unlink()
        site.settle()
        assert site.total("") == int(installation.python("print(Document.objects.count())"))
        installation.load(path)
        assert site.total("new /s judgment") == 4000


def test_damage_while_serving_gives_a_message_and_never_a_short_count(embedded, stock):
    def recovered():
        answer = site.search("old /s judgment")
        if answer.status_code == 503:
            assert "being rebuilt" in answer.json()["error"]
            return False
        assert answer.json()["total"] == 400
        return True

    def garble(path):
        with path.open("r+b") as file:
            file.write(b"\xff" * 2000)

    harms = [
        ("*/tokens", lambda path: os.truncate(path, 100)),
        ("*/text", lambda path: os.truncate(path, 0)),
        ("*/entries", garble),
        ("*/terms", os.unlink),
        ("*/engine-*/*/*.idx", garble),
        ("*/engine-*/*/*.pos", lambda path: os.truncate(path, 10)),
        ("*/engine-*/*/meta.json", os.unlink),
        ("generation-*", shutil.rmtree),
        ("../../index", lambda path: shutil.rmtree(path.resolve())),
    ]
    with stock(embedded).serving("--workers", 2) as site:
        for pattern, harm in harms:
            eventually(lambda: len(list(embedded.home.glob("index/*/*/tokens"))) == 1)
            harm(next((embedded.home / "index" / "tantivy").glob(pattern)))
            eventually(recovered)


def test_silent_decay_is_found_when_the_server_starts(embedded, stock):
    [path] = stock(embedded).home.glob("index/*/*/tokens")
    before = path.stat()
    path.write_bytes(bytes(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with embedded.serving() as site:
        assert site.total("old /s judgment") == 400


def test_two_loads_at_once_while_the_site_runs(either, stock, tmp_path):
    one, other = (write_documents(tmp_path, word, 3000) for word in ("one", "other"))
    with stock(either).serving() as site, ThreadPoolExecutor() as pool:
        loads = [pool.submit(either.load, path, "new") for path in (one, other, one)]
        while not all(load.done() for load in loads):
            assert site.total("old") == 400
        assert all(load.result() for load in loads)
        assert [site.total(query) for query in ("one", "other", "")] == [3000, 3000, 6400]


EDITS = """
law = Collection.objects.get()
for number in range(1000):
    save_records(law, [record_from({"id": f"old{number % 50}", "text": f"edited e{number}"})])
"""


def test_a_thousand_edits_leave_no_pile_of_files(embedded, stock):
    with stock(embedded).serving() as site, ThreadPoolExecutor() as pool:
        edits = pool.submit(embedded.python, EDITS)
        while not edits.done():
            assert site.total("old OR edited") == 400
            time.sleep(0.1)
        edits.result()
        assert site.ids("e999 OR e949") == {"old49"}
    assert len(embedded.index_files()) < 120
    assert sum(path.stat().st_size for path in embedded.index_files()) < 2_000_000
