"""Libraries run by real processes, as an operator runs them."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.classifier import examples
from tests.conftest import PREFIXES

ROOT = Path(__file__).parents[2]
PRELUDE = """
import django; django.setup()
from django.core.management import call_command
from legalsearch.documents import loading
from legalsearch.documents.models import *
from legalsearch.documents.records import record_from
from legalsearch.documents.saving import save_records
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.models import *
"""


class Installation:
    def __init__(self, home, **settings):
        self.home = home
        self.settings = settings

    def start(self, *arguments, **options):
        environment = {
            **os.environ,
            "LEGALSEARCH_HOME": str(self.home),
            "DJANGO_SETTINGS_MODULE": "legalsearch.settings",
            **self.settings,
        }
        command = [sys.executable, *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen(command, cwd=ROOT, env=environment, **options)

    def attempt(self, *words):
        """Runs a command. Gives its exit status and all that it said."""
        with self.start("manage.py", *words, stderr=subprocess.STDOUT) as process:
            said = process.communicate()[0]
        assert "Traceback" not in said, said
        return process.returncode, said

    def run(self, *words):
        status, said = self.attempt(*words)
        assert status == 0, said
        return said

    def python(self, code):
        with self.start("-c", PRELUDE + code) as process:
            printed = process.communicate()[0]
        assert process.returncode == 0
        return printed

    def kill_during(self, code, after):
        """Runs the code and kills it so many seconds in. Gives its time and what it printed."""
        with self.start("-u", "-c", f"{PRELUDE}print()\n{code}") as process:
            process.stdout.readline()
            began = time.monotonic()
            try:
                assert process.wait(after) == 0
            except subprocess.TimeoutExpired:
                process.kill()
            return time.monotonic() - began, process.stdout.read()

    def load(self, path, collection="law"):
        return self.run("load", path, "--collection", collection, "--public")

    @contextmanager
    def serving(self, *options, **streams):
        with self.start("manage.py", "serve", "--port", 0, *options, **streams) as process:
            try:
                address = process.stdout.readline().split()[-1]
                with Site(base_url=address, trust_env=False, timeout=120) as site:
                    site.process = process
                    yield site
            finally:
                process.terminate()

    def index_files(self):
        return [path for path in (self.home / "index").rglob("*") if path.is_file()]


class Site(httpx.Client):
    def search(self, query, **options):
        return self.get("/api/search", params={"q": query, **options})

    def total(self, query):
        answer = self.search(query)
        assert answer.status_code == 200, answer.text
        return answer.json()["total"]

    def ids(self, query):
        return {hit["id"] for hit in self.search(query, limit=0).json()["results"]}

    def answers(self):
        try:
            return self.get("/health/").is_success
        except httpx.TransportError:
            return False

    def settle(self):
        """Waits until all that is stored is searchable."""
        eventually(lambda: self.get("/health/").text == "ok\n")


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def moments(seconds, count, seed):
    """One at random in each equal part of the time, so that every stage is struck."""
    chance = random.Random(seed)
    return [seconds * (part + chance.random()) / count for part in range(count)]


def write_documents(folder, word, count):
    """Each holds `word` and a number of its own, and bears one or two descriptors."""
    path = folder / f"{word}.jsonl"
    with path.open("w") as file:
        for number, record in enumerate(examples.labelled(count)):
            text = f"{word} n{number} judgment. {record['text']}"
            print(json.dumps({**record, "id": f"{word}{number}", "text": text}), file=file)
    return path


def write_thesaurus(folder, extra=""):
    path = folder / "thesaurus.ttl"
    path.write_text(PREFIXES + examples.thesaurus(extra=extra))
    return path
