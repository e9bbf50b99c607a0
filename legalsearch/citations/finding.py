"""The citations in a text, and those under which a document is itself cited."""

import re
from collections.abc import Iterable

from legalsearch.citations import eu_acts, reporters
from legalsearch.citations.keys import Citation, squeeze

_ONE_OF_SEVERAL = re.compile(r";|\n\n")


def find_citations(text: str, own_key: str = "", typed: bool = False) -> list[Citation]:
    """In no order; they may overlap. `own_key` says what "this title" means."""
    return [
        *eu_acts.find(text, typed),
        *reporters.find(text, typed),
        *reporters.find_sections(text, own_key),
    ]


def own_keys(citations: Iterable[str]) -> tuple[list[str], list[str]]:
    """The keys of a document's citations, and those citations whose form is not known."""
    keys, irregular = [], []
    for citation in citations:
        for part in filter(None, map(str.strip, _ONE_OF_SEVERAL.split(citation))):
            found = [each.key for each in find_citations(part) or find_citations(part, typed=True)]
            keys += found or [squeeze(part)]
            if not found:
                irregular.append(part)
    return keys, irregular
