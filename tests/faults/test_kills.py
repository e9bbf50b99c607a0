"""kill -9 at seeded random moments, while a server goes on answering."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest

from tests.classifier.examples import TROUBLED
from tests.faults.installations import eventually, moments, write_documents, write_thesaurus

pytestmark = pytest.mark.slow
KILLS = 5


@contextmanager
def old_data_serving(installation):
    """Searches all the while, and fails if one answer about the old documents is wrong."""
    done = Event()

    def watch():
        while not done.wait(0.1):
            assert site.total("old /s judgment") == 400

    with installation.serving() as site, ThreadPoolExecutor() as pool:
        watching = pool.submit(watch)
        try:
            yield site
        finally:
            done.set()
        watching.result()


def test_a_load(either, stock, tmp_path):
    def load(word, after):
        path = write_documents(tmp_path, word, 4000)
        return either.kill_during(f"call_command('load', '{path}', '--collection', 'law')", after)

    with old_data_serving(stock(either)) as site:
        seconds, _ = load("whole", None)
        for number, moment in enumerate(moments(seconds, KILLS, seed=1)):
            _, acknowledgement = load(word := f"cut{number}x", moment)
            site.settle()
            code = f"print(*Document.objects.filter(key__startswith='{word}').values_list('key'))"
            stored = set(either.python(code).split("'")[1::2])
            assert site.ids(f"{word} /s judgment") == stored
            assert len(stored) == 4000 or not acknowledgement
        load("cut2x", None)
        assert site.total("cut2x") == site.total("whole") == 4000
    assert len(list(either.home.glob("index/*/*/engine-*"))) == 1


def test_a_rebuild(either, stock, tmp_path):
    stock(either).load(write_documents(tmp_path, "more", 4000))
    with old_data_serving(either) as site:
        seconds, _ = either.kill_during("call_command('reindex')", None)
        for moment in moments(seconds, KILLS, seed=2):
            either.kill_during("call_command('reindex')", moment)
            assert site.total("more /s judgment") == 4000
        assert "4,400" in either.run("reindex")
    assert len(list(either.home.glob("index/*/*/tokens"))) == 1


MERGES = """
for concept in Concept.objects.filter(notation__startswith="m").exclude(status="merged"):
    with editing(concept) as draft:
        draft.merge(Concept.objects.get(notation="heir").pk)
    print(concept.notation)
"""


def test_merges(either, stock, tmp_path):
    concept = ':{0} a skos:Concept ; skos:notation "{0}" ; skos:prefLabel "{0}"@en {1}.'
    turtle, records = [concept.format("heir", "")], []
    for number in range(200):
        turtle.append(concept.format(f"m{number}", ""))
        turtle.append(concept.format(f"child{number}", f"; skos:broader :m{number} "))
        records += [
            {"id": name, "text": "tagged", "descriptors": [name]}
            for name in (f"m{number}", f"child{number}")
        ]
    stock(either).run("thesaurus", "import", write_thesaurus(tmp_path, "\n".join(turtle)))
    (path := tmp_path / "tagged.jsonl").write_text("\n".join(map(json.dumps, records)))
    either.load(path)
    acknowledged = set()
    with old_data_serving(either) as site:
        for moment in moments(1, KILLS, seed=3):
            acknowledged |= set(either.kill_during(MERGES, 0.2 + moment)[1].split())
            found = site.ids("descriptor(heir)")
            merged = {key for key in found if key.startswith("m")}
            assert merged >= acknowledged
            # A merge is whole or absent: its child has moved with it.
            assert found - merged == {key.replace("m", "child") for key in merged}
    assert acknowledged


def test_training(embedded, stock):
    train = "call_command('classifier', 'train')"
    stock(embedded).kill_during(train, None)  # It may have code to compile.
    with old_data_serving(embedded) as site:
        seconds, _ = embedded.kill_during(train, None)
        for moment in moments(seconds, KILLS, seed=4):
            embedded.kill_during(train, moment)
            answer = site.post("/api/suggest", json={"text": TROUBLED})
            assert answer.json()["descriptors"][0]["label"] == "fishing"
    embedded.run("classifier", "train")
    code = "from legalsearch.classifier.models import Classifier; print(Classifier.objects.count())"
    assert embedded.python(code) == "1\n"


def children(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    pids = [int(pid) for task in tasks for pid in task.read_text().split()]
    return {pid for pid in pids if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()}


def test_the_servers_workers_come_back_and_end_with_it(embedded, stock):
    with stock(embedded).serving() as site:
        eventually(lambda: len(children(site.process)) == 2)
        first = children(site.process)
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: len(children(site.process) - first) == 2)
        eventually(site.answers)
        assert site.total("old") == 400
        site.process.kill()
        eventually(lambda: not site.answers(), seconds=20)
