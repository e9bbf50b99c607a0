"""Annif, run through its own command line as the classifier's peer."""

import gzip
import json
import os
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

PEERS = {
    "parabel": "",
    "bonsai": "cluster_balanced=False\ncluster_k=100\nmax_depth=3\nngram=2\nmin_df=5\n",
}
_SNOWBALL = {"en": "english", "pt": "portuguese"}

Record = dict[str, Any]
Ranking = list[tuple[str, float]]


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float


def timed(command: Sequence[Any], output: Path, **options: Any) -> Cost:
    """Runs a command to its end, with its standard output in a file."""
    started = time.perf_counter()
    with output.open("w") as stream:
        process = subprocess.Popen(list(map(str, command)), stdout=stream, **options)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    wall = time.perf_counter() - started
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20)


def read_records(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def run_annif(
    annif: Path, peer: str, train: Path, tests: Mapping[str, Path], folder: Path
) -> dict[str, Any]:
    """The cost of training, and each test's cost and rankings. A finished run is read back."""
    saved = folder / "results.json"
    if not saved.exists():
        folder.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(_measure(annif, peer, train, tests, folder)))
    return json.loads(saved.read_text())


def _measure(
    annif: Path, peer: str, train: Path, tests: Mapping[str, Path], folder: Path
) -> dict[str, Any]:
    records = read_records(train)
    language = records[0]["language"]
    labels = sorted({label for record in records for label in record.get("descriptors", [])})
    uris = {label: f"http://example.org/{number}" for number, label in enumerate(labels)}
    _write(folder / "vocabulary.tsv", (f"<{uri}>\t{uri}" for uri in uris.values()))
    _write(folder / "train.tsv", (_line(record, uris) for record in records))
    (folder / "projects.cfg").write_text(
        f"[peer]\nname=peer\nlanguage={language}\nbackend=omikuji\nvocab=peer\n"
        f"analyzer=snowball({_SNOWBALL[language]})\n{PEERS[peer]}"
    )

    def run(*arguments: str) -> Cost:
        return timed([annif, *arguments], folder / "log.txt", cwd=folder, stderr=subprocess.STDOUT)

    run("load-vocab", "--force", "--language", language, "peer", "vocabulary.tsv")
    results: dict[str, Any] = {"training": run("train", "peer", "train.tsv"), "tests": {}}
    for name, path in tests.items():
        _write(folder / "test.tsv", (_line(record, {}) for record in read_records(path)))
        cost = run("index", "peer", "test.tsv", "-f", "-I", "-l", "10", "-O", "found.jsonl")
        rankings = [
            [(labels[int(hit["uri"].rpartition("/")[2])], hit["score"]) for hit in found["results"]]
            for found in map(json.loads, (folder / "found.jsonl").read_text().splitlines())
        ]
        results["tests"][name] = {"cost": cost, "rankings": rankings}
    return results


def _line(record: Record, uris: Mapping[str, str]) -> str:
    text = " ".join(f"{record['title']} {record['text']}".split())
    known = [f"<{uris[label]}>" for label in record.get("descriptors", []) if label in uris]
    return f"{text}\t{' '.join(known)}"


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
