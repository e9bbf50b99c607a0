"""Fifty conversations at once: on a quiet library, then during a load and thesaurus edits.

The conversations keep to the collection that is already there, so each total has one right value.
Another client watches the collection being loaded, whose hits must always be the first so many.
"""

import html
import random
import re
import ssl
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import httpx
import numpy as np

from benchmarks import harness
from benchmarks.queries import EURLEX

RESEARCHERS = 50
QUIET_SECONDS = 20
# Plain HTTP needs none, and each client would otherwise read them all.
_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TOTAL = re.compile(r"<title>.*?\(([\d,]+)\)[^()]*</title>", re.DOTALL)
_GROUP = re.compile(r'name="choose" value="([^"]+)".*?class="count">([\d,]+)<', re.DOTALL)


@dataclass
class Outcome:
    seconds: float = 0
    turns: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)


class Researcher:
    def __init__(self, address: str, outcome: Outcome) -> None:
        self.client = httpx.Client(
            base_url=address,
            follow_redirects=True,
            trust_env=False,
            timeout=300,
            verify=_NO_AUTHORITIES,
        )
        self._outcome = outcome

    def converse(self, query: str, total: int | None, chance: random.Random) -> int | None:
        """Searches, then clicks a group twice over. Gives the search's total."""
        page = self._turn("GET", "/search/", total, params={"q": query})
        found = page and _number(_TOTAL.findall(page.text)[0])
        for _ in range(2):
            if page and (groups := _GROUP.findall(page.text)):
                choice, size = chance.choice(groups)
                token = self.client.cookies["csrftoken"]
                form = {"choose": html.unescape(choice), "csrfmiddlewaretoken": token}
                page = self._turn("POST", page.url.path, _number(size), data=form)
        return found

    def _turn(self, method: str, path: str, total: int | None, **options) -> httpx.Response | None:
        began = time.perf_counter()
        try:
            page = self.client.request(method, path, **options).raise_for_status()
        except httpx.HTTPError as error:
            self._outcome.errors.append(repr(error))
            return None
        self._outcome.turns.append(time.perf_counter() - began)
        if total is not None and (shown := _number(_TOTAL.findall(page.text)[0])) != total:
            self._outcome.wrong.append(f"{options}: {shown}, not {total}")
        return page


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def right_totals(address: str, queries: Sequence[str]) -> dict[str, int | None]:
    researcher = Researcher(address, Outcome())
    with researcher.client:
        return {query: researcher.converse(query, None, random.Random(0)) for query in queries}


def crowd(addresses: Sequence[str], totals: dict, meanwhile: Callable[[], object]) -> Outcome:
    """Researchers who never pause, for as long as `meanwhile` takes."""
    outcome, done = Outcome(), threading.Event()

    def research(seed: int) -> None:
        chance, researcher = (
            random.Random(seed),
            Researcher(addresses[seed % len(addresses)], outcome),
        )
        with researcher.client:
            while not done.is_set():
                researcher.converse(*chance.choice(list(totals.items())), chance)

    began = time.perf_counter()
    with ThreadPoolExecutor(RESEARCHERS) as pool:
        researchers = [pool.submit(research, seed) for seed in range(RESEARCHERS)]
        try:
            meanwhile()
        finally:
            done.set()
        for researcher in researchers:
            researcher.result()
    outcome.seconds = time.perf_counter() - began
    return outcome


def edit_thesaurus(number: int) -> None:
    """Adds two concepts and merges them, which leaves every count as it was."""
    from legalsearch.thesaurus.editing import editing
    from legalsearch.thesaurus.models import Concept, Thesaurus

    with editing(Thesaurus.objects.earliest("pk")) as draft:
        draft.rewrite({("preferred", "en", f"trial term {time.time_ns()}")})
    if number % 2:
        newest, older = Concept.objects.filter(labels__text__startswith="trial").order_by("-pk")[:2]
        with editing(newest) as draft:
            draft.merge(older.pk)


def load_and_edit(address: str, files: Sequence[Path], pause: float, wrong: list[str]) -> None:
    manage = Path(__file__).parent.parent / "manage.py"
    name = f"incoming{time.time_ns()}"
    command = [sys.executable, manage, "load", *files, "--collection", name, "--public"]
    parameters = {"q": f"collection({name}) AND (honey OR cheese)", "limit": 0}
    with httpx.Client(base_url=address, trust_env=False, timeout=300) as client:

        def hits() -> set[str]:
            answer = client.get("/api/search", params=parameters)
            if answer.status_code == 400:  # The collection is not there yet.
                return set()
            return {hit["id"] for hit in answer.raise_for_status().json()["results"]}

        seen = []
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as load:
            for number in count():
                if load.poll() is not None:
                    break
                edit_thesaurus(number)
                seen.append(hits())
                time.sleep(pause)
        assert load.returncode == 0
        final = hits()
    from legalsearch.documents.models import Document

    loaded = Document.objects.filter(collection__name=name).order_by("pk")
    in_order = [key for key in loaded.values_list("key", flat=True) if key in final]
    wrong += [f"{len(some)} loaded hits" for some in seen if some != set(in_order[: len(some)])]
    print(f"{loaded.count():,} documents loaded; {len(seen) * 3 // 2} thesaurus edits")


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--pause", type=float, default=2, help="seconds between edits")
    options = parser.parse_args()
    if harness.open_library(options.home):
        harness.load_eurlex(options.data)
    files = [options.data / "eurlex" / f"{part}.jsonl.gz" for part in ("train", "dev", "test")]
    with harness.serving("--workers", options.workers) as address:
        totals = right_totals(address, [f"collection(eurlex) AND ({one})" for one in EURLEX])
        wrong: list[str] = []
        quiet = crowd([address], totals, lambda: time.sleep(QUIET_SECONDS))
        busy = crowd([address], totals, lambda: load_and_edit(address, files, options.pause, wrong))
        busy.wrong += wrong
    harness.print_table(
        ["Library", "Turns", "Turns a second", "Median, s", "p95, s", "Errors", "Wrong counts"],
        (
            [
                *(name, len(one.turns), len(one.turns) / one.seconds),
                *np.percentile(one.turns, [50, 95]).tolist(),
                *(len(one.errors), len(one.wrong)),
            ]
            for name, one in {"Quiet": quiet, "During a load and edits": busy}.items()
        ),
    )
    print(*[*quiet.errors, *busy.errors, *quiet.wrong, *busy.wrong][:10], sep="\n")


if __name__ == "__main__":
    main()
