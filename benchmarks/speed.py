"""A whole turn over HTTP, beside OpenSearch's faceted search on the same documents."""

import gzip
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import geometric_mean, median
from urllib.parse import urlencode, urlsplit

import orjson

from benchmarks import harness
from benchmarks.queries import EURLEX

INDEX = "/legalsearch-benchmark-peer"
WARM_UP_ROUNDS = 60
ROUNDS = 15
# Stored offsets and no cache of whole answers: the peer at its best, on our terms.
_TEXT = {"type": "text", "analyzer": "words", "index_options": "offsets"}
_FACETS = ("descriptors", "type", "year")
DEFINITION = {
    "settings": {
        "number_of_replicas": 0,
        "refresh_interval": -1,
        "requests.cache.enable": False,
        "analysis": {
            "filter": {"plurals": {"type": "stemmer", "language": "minimal_english"}},
            "analyzer": {"words": {"tokenizer": "standard", "filter": ["lowercase", "plurals"]}},
        },
    },
    "mappings": {
        "properties": {
            "title": _TEXT,
            "text": _TEXT,
            **{one: {"type": "keyword"} for one in _FACETS},
        }
    },
}


class Server:
    """One kept-alive connection, with the same thin client for both sides."""

    def __init__(self, address: str) -> None:
        self._connection = HTTPConnection(urlsplit(address).netloc)

    def call(self, method: str, path: str, body: bytes | None = None) -> bytes:
        self._connection.request(method, path, body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        content = response.read()
        assert response.status == 200, content[:300]
        return content


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--opensearch", required=True, help="as `.ci/opensearch start` prints it")
    options = parser.parse_args()
    peer = Server(options.opensearch)
    if harness.open_library(options.home):
        started = time.perf_counter()
        harness.load_eurlex(options.data)
        print(f"Our import and load: {time.perf_counter() - started:.1f} s")
    print(f"OpenSearch's bare indexing: {index_in_peer(peer, options.data):.1f} s")
    try:
        with harness.serving() as address:
            compare(Server(address), peer)
    finally:
        peer.call("DELETE", INDEX)
    search = [sys.executable, Path(__file__).parent.parent / "manage.py", "search", "state aid"]
    cold = harness.milliseconds(lambda: subprocess.run(search, capture_output=True, check=True), 3)
    print(f"`search` from a cold start: {cold / 1000:.2f} s")


def index_in_peer(peer: Server, data: Path) -> float:
    lines = []
    for path in sorted((data / "eurlex").glob("*.jsonl.gz")):
        for record in map(orjson.loads, gzip.decompress(path.read_bytes()).splitlines()):
            kept = {name: record.get(name) for name in ("title", "text", "descriptors", "type")}
            kept["year"] = record.get("date", "")[:4]
            lines.append(b'{"index":{}}\n%b\n' % orjson.dumps(kept))
    peer.call("DELETE", f"{INDEX}?ignore_unavailable=true")
    peer.call("PUT", INDEX, orjson.dumps(DEFINITION))
    started = time.perf_counter()
    for start in range(0, len(lines), 1000):
        answer = peer.call("POST", f"{INDEX}/_bulk", b"".join(lines[start : start + 1000]))
        assert not orjson.loads(answer)["errors"]
    peer.call("POST", f"{INDEX}/_refresh")
    seconds = time.perf_counter() - started
    peer.call("POST", f"{INDEX}/_forcemerge?max_num_segments=1")
    peer.call("POST", f"{INDEX}/_refresh")
    return seconds


def peer_request(query: str) -> bytes:
    words = {"query": query.replace("!", "*"), "fields": ["title^3", "text"]}
    return orjson.dumps(
        {
            "query": {"query_string": {**words, "default_operator": "AND", "type": "cross_fields"}},
            "size": 20,
            "track_total_hits": True,
            "_source": ["title"],
            "highlight": {"fields": {"text": {"number_of_fragments": 1, "fragment_size": 250}}},
            "aggs": {one: {"terms": {"field": one, "size": 20}} for one in _FACETS},
        }
    )


def compare(ours: Server, peer: Server) -> None:
    calls = {
        query: (
            (ours, "GET", f"/api/search?{urlencode({'q': query})}"),
            (peer, "POST", f"{INDEX}/_search", peer_request(query)),
        )
        for query in EURLEX
    }
    times = {query: ([], []) for query in EURLEX}
    for _ in range(WARM_UP_ROUNDS + ROUNDS):
        for query, pair in calls.items():
            for taken, (server, *request) in zip(times[query], pair, strict=True):
                started = time.perf_counter()
                server.call(*request)
                taken.append(1000 * (time.perf_counter() - started))
    rows = []
    for query, ((_, *our_request), (_, *their_request)) in calls.items():
        our_hits = orjson.loads(ours.call(*our_request))["total"]
        their_hits = orjson.loads(peer.call(*their_request))["hits"]["total"]["value"]
        our_time, their_time = (median(taken[-ROUNDS:]) for taken in times[query])
        rows.append([query, our_hits, their_hits, our_time, their_time, their_time / our_time])
    means = [geometric_mean(column) for column in list(zip(*rows, strict=True))[3:]]
    header = ["Query", "Our hits", "Its hits", "Our ms", "OpenSearch ms", "Ratio"]
    harness.print_table(header, [*rows, ["Geometric mean", "", "", *means]])


if __name__ == "__main__":
    main()
