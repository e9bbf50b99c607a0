"""Stores what each document is called and what it cites, as keys.

Keys are joined only when read, so it does not matter which of two documents was loaded first.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any

import numpy as np
from django.db.models import Max, QuerySet

from legalsearch.citations import eu_acts
from legalsearch.citations.finding import find_citations, own_keys
from legalsearch.citations.keys import digest, docket_key, id_key, squeeze
from legalsearch.citations.models import Block
from legalsearch.documents.models import Document
from legalsearch.index import revisions
from legalsearch.progress import Progress, silent

BLOCK_ROWS = 1024
ENTRY = np.dtype([("key", "<i8"), ("row", "<i4"), ("collection", "<i4"), ("kind", "u1")])


class Kind(IntEnum):
    # What a document is called.
    NAME = 0
    IRREGULAR_NAME = 1  # a citation that `find_citations` would not notice in a text
    DOCKET = 2
    # What it says of others, the weakest first.
    CITES_ID = 3
    CITES = 4
    AMENDS = 5
    REPEALS = 6


def block_of(rows: Any) -> Any:
    """Of one row, or of each in an array."""
    return rows // BLOCK_ROWS


def store_keys(documents: Iterable[Document]) -> None:
    """Call it inside `revisions.write()`, whose lock keeps two writers off one block."""
    by_block = defaultdict(list)
    for document in documents:
        by_block[block_of(document.pk)].append(document)
    for number, saved in by_block.items():
        fresh = [
            (digest(key), document.pk, document.collection_id, kind)
            for document in saved
            for key, kind in _keys(document).items()
        ]
        stored = Block.objects.filter(pk=number).values_list("entries", flat=True).first()
        old = np.frombuffer(stored or b"", ENTRY)
        # Deleted documents are hidden by every view; here their keys go too.
        others = set(_documents_of(number).values_list("pk", flat=True))
        others -= {document.pk for document in saved}
        entries = np.concatenate([old[np.isin(old["row"], list(others))], np.array(fresh, ENTRY)])
        # The graph relies on this order.
        content = entries[np.lexsort((entries["row"], entries["key"]))].tobytes()
        # A stamp of the content, so that an edit which changes no key has nothing joined again.
        stamp = int.from_bytes(hashlib.blake2b(content, digest_size=7).digest())
        Block(number, stamp, content).save()


def rebuild(progress: Progress = silent) -> None:
    """Read every text for citations again."""
    blocks = block_of(Document.objects.aggregate(last=Max("pk"))["last"] or 0) + 1
    for number in range(blocks):
        with revisions.write():
            Block.objects.filter(pk=number).delete()
            store_keys(_documents_of(number))
        progress("Finding citations", number + 1, blocks)


def _documents_of(block: int) -> QuerySet[Document]:
    return Document.objects.filter(pk__gte=block * BLOCK_ROWS, pk__lt=(block + 1) * BLOCK_ROWS)


def _keys(document: Document) -> dict[str, Kind]:
    """Each key once, under its strongest kind. So no document cites itself."""
    own, irregular = own_keys([document.citation, *document.parallel_citations])
    keys = {id_key(given, document.collection_id): Kind.CITES_ID for given in document.cites}
    keys.update(dict.fromkeys(_cited(document, own[0] if own else ""), Kind.CITES))
    for key, repeals in eu_acts.changes(document.title):
        keys[key] = Kind.REPEALS if repeals else Kind.AMENDS
    keys.update(dict.fromkeys(own, Kind.NAME))
    keys.update(dict.fromkeys(map(squeeze, irregular), Kind.IRREGULAR_NAME))
    keys[id_key(document.key, document.collection_id)] = Kind.NAME
    if act := eu_acts.identity(document.key, document.title):
        keys[act.key] = Kind.NAME
    if document.docket:
        keys[docket_key(document.docket)] = Kind.DOCKET
    return keys


def _cited(document: Document, own_key: str) -> Iterator[str]:
    # Some sources list what a document cites by citation rather than by id.
    parts = [document.title, document.text, *document.headnotes, *document.cites]
    for citation in find_citations(" ; ".join(parts), own_key):
        yield citation.key
    yield from filter(None, map(eu_acts.celex_key, document.cites))
