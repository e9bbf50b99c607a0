"""What the remote index holds. Nothing in it depends on one machine's numbering of words."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from legalsearch.documents.models import Descriptor
from legalsearch.index.arrays import ATTRIBUTES, Arrays, Rows
from legalsearch.index.engines.base import spelt_out
from legalsearch.index.engines.opensearch_client import Json
from legalsearch.index.revisions import Revision
from legalsearch.progress import Progress
from legalsearch.query.tree import TEXT_FIELDS
from legalsearch.text import tokens

# Part of the index's name, so that another layout or tokeniser gets an index of its own.
FORMAT = f"2.{tokens.VERSION}"
# A double holds the sum of this many powers of two exactly.
ROWS_A_BLOCK = 48
# The index's revision is a document, so that it becomes visible together with the others.
MARKER_QUERY = {
    "query": {"ids": {"values": ["revision"]}},
    "docvalue_fields": ["revision"],
}

_WORDS = {"type": "text", "analyzer": "whitespace", "search_analyzer": "slots"}
# OpenSearch's own BM25 weighs words and lengths by all documents, those that a viewer may not read
# too. So each query brings its words' weights as boosts, and the usual lengths are fixed.
_BM25 = "query.boost * 2.2 * doc.freq / (doc.freq + 0.3 + 0.9 * doc.length / %d)"
_USUAL_LENGTHS = dict.fromkeys(TEXT_FIELDS, 10) | {"title": 25, "headnote": 100, "text": 1000}
_LABELS = (*(f"{name}_value" for name in ATTRIBUTES), "concepts", "concepts_by_people", "revision")
DEFINITION = {
    "settings": {
        "auto_expand_replicas": "0-1",
        "refresh_interval": -1,  # A write shows when it is whole.
        "max_terms_count": 1 << 24,
        "similarity": {
            field: {"type": "scripted", "script": {"source": _BM25 % length}}
            for field, length in _USUAL_LENGTHS.items()
        },
        "analysis": {
            # Reads "aid|aids state" as two positions, the first with two terms.
            "analyzer": {"slots": {"tokenizer": "slots", "filter": ["forms"]}},
            "tokenizer": {"slots": {"type": "pattern", "pattern": " "}},
            "filter": {
                "forms": {
                    "type": "pattern_capture",
                    "patterns": ["([^|]+)"],
                    "preserve_original": False,
                }
            },
        },
    },
    "mappings": {
        "dynamic": "strict",
        "_source": {"enabled": False},
        "properties": {
            **{field: {**_WORDS, "similarity": field} for field in TEXT_FIELDS},
            **{name: {"type": "keyword"} for name in _LABELS},
            **{name: {"type": "integer"} for name in ("row", "collection", "date")},
            **{
                name: {"type": "long", "index": False}
                for name in ("year", "date_or_last", "shuffle", "block", "bit")
            },
        },
    },
}


def documents(arrays: Arrays, rows: Rows, progress: Progress) -> Iterator[tuple[int, Json]]:
    # A deleted row stays as an empty document, whose version stops a slow writer reviving it.
    for row in np.setdiff1d(rows, arrays.rows).tolist():
        yield row, {}
    for row, fields in spelt_out(arrays, rows, progress):
        start, end = arrays.tag_bounds[row]
        tags = arrays.tags[start:end].tolist()
        date = int(arrays.date[row])
        block, place = divmod(row, ROWS_A_BLOCK)
        yield (
            row,
            {
                **fields,
                **{f"{name}_value": label(arrays.attribute(row, name)) for name in ATTRIBUTES},
                "row": row,
                "collection": int(arrays.collection[row]),
                "date": date,
                "year": date // 10_000,
                "date_or_last": date or 1 << 30,
                "concepts": [concept for concept, _ in tags],
                "concepts_by_people": [
                    concept for concept, origin in tags if origin != Descriptor.Origin.MODEL
                ],
                "shuffle": row * 2654435761 % (1 << 32),  # Knuth's hash: even, and never equal
                "block": block,
                "bit": 1 << place,
            },
        )


def marker(revision: Revision) -> Json:
    return {"revision": f"{revision.number} {revision.stamp}"}


def marked_revision(answer: Json) -> Revision | None:
    """From the answer to MARKER_QUERY."""
    hits = answer["hits"]["hits"]
    return Revision(*map(int, hits[0]["fields"]["revision"][0].split())) if hits else None


@lru_cache(maxsize=1 << 12)
def label(value: str) -> str:
    """Stands for a type, source or folder, which may be longer than a keyword can be."""
    return hashlib.blake2b(value.encode(), digest_size=10).hexdigest()
