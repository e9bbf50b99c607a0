"""A whole turn over HTTP, beside OpenSearch's faceted search on the same documents."""

import gzip
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import geometric_mean
from urllib.parse import urlencode, urlsplit

import numpy as np
import orjson

from benchmarks import harness
from benchmarks.queries import EURLEX

WARM_UP_ROUNDS = 45
ROUNDS = 15
_FACETS = ("descriptors", "type", "year")
# OpenSearch as it comes, and with offsets stored for its highlighter. Neither caches whole answers.
PEERS = {"default": "positions", "tuned": "offsets"}


def definition(index_options: str) -> bytes:
    text = {"type": "text", "analyzer": "words", "index_options": index_options}
    analysis = {
        "filter": {"plurals": {"type": "stemmer", "language": "minimal_english"}},
        "analyzer": {"words": {"tokenizer": "standard", "filter": ["lowercase", "plurals"]}},
    }
    settings = {"number_of_replicas": 0, "refresh_interval": -1, "requests.cache.enable": False}
    fields = {"title": text, "text": text, **{one: {"type": "keyword"} for one in _FACETS}}
    return orjson.dumps(
        {"settings": {**settings, "analysis": analysis}, "mappings": {"properties": fields}}
    )


def index_of(name: str) -> str:
    return f"/legalsearch-benchmark-{name}"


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
    for name in PEERS:
        print(
            f"OpenSearch's bare indexing, {name}: {index_in_peer(peer, name, options.data):.1f} s"
        )
    try:
        with harness.serving() as address:
            compare(Server(address), peer)
    finally:
        for name in PEERS:
            peer.call("DELETE", index_of(name))
    search = [sys.executable, Path(__file__).parent.parent / "manage.py", "search", "state aid"]
    cold = harness.milliseconds(lambda: subprocess.run(search, capture_output=True, check=True), 3)
    print(f"`search` from a cold start: {cold / 1000:.2f} s")


def index_in_peer(peer: Server, name: str, data: Path) -> float:
    index, lines = index_of(name), []
    for path in sorted((data / "eurlex").glob("*.jsonl.gz")):
        for record in map(orjson.loads, gzip.decompress(path.read_bytes()).splitlines()):
            kept = {one: record.get(one) for one in ("title", "text", "descriptors", "type")}
            kept["year"] = record.get("date", "")[:4]
            lines.append(b'{"index":{}}\n%b\n' % orjson.dumps(kept))
    peer.call("DELETE", f"{index}?ignore_unavailable=true")
    peer.call("PUT", index, definition(PEERS[name]))
    started = time.perf_counter()
    for start in range(0, len(lines), 1000):
        answer = peer.call("POST", f"{index}/_bulk", b"".join(lines[start : start + 1000]))
        assert not orjson.loads(answer)["errors"]
    peer.call("POST", f"{index}/_refresh")
    seconds = time.perf_counter() - started
    peer.call("POST", f"{index}/_forcemerge?max_num_segments=1")
    peer.call("POST", f"{index}/_refresh")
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
    sides = [[(ours, "GET", f"/api/search?{urlencode({'q': query})}") for query in EURLEX]]
    sides += [
        [(peer, "POST", f"{index_of(name)}/_search", peer_request(query)) for query in EURLEX]
        for name in PEERS
    ]
    times = np.zeros((WARM_UP_ROUNDS + ROUNDS, len(sides), len(EURLEX)))
    for lap, side, query in np.ndindex(times.shape):
        server, *request = sides[side][query]
        started = time.perf_counter()
        server.call(*request)
        times[lap, side, query] = 1000 * (time.perf_counter() - started)
    medians = np.median(times[-ROUNDS:], axis=0)
    totals = [orjson.loads(ours.call(*request))["total"] for _, *request in sides[0]]
    means = [geometric_mean(side) for side in medians]
    harness.print_table(
        ["Query", "Hits", "Our ms", *(f"OpenSearch ms, {name}" for name in PEERS)],
        [
            *zip(EURLEX, totals, *medians.tolist(), strict=True),
            ["Geometric mean", "", *means],
            ["Ratio to ours", "", *(mean / means[0] for mean in means)],
        ],
    )


if __name__ == "__main__":
    main()
