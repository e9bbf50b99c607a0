"""A thesaurus as sets of small facts, so that import, export, editing and undo are set algebra.

A concept's key is its URI in a file and its number, as text, in the database.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from legalsearch.thesaurus.languages import in_language, interface_language

Fact = tuple[str, str, str]  # field, language, value
Facts = dict[str, set[Fact]]  # by concept key

LABELS = ("preferred", "alternative", "hidden")
LINKS = ("broader", "related", "successor")
# At most one value a language. A concept with no status is accepted.
SINGLE = ("preferred", "note", "uri", "notation", "status", "successor")
CANDIDATE: Fact = ("status", "", "candidate")
DEPRECATED: Fact = ("status", "", "deprecated")
MERGED: Fact = ("status", "", "merged")

_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff]")
_URI = re.compile(r"(https?://|urn:)([\w.~:/?@!$&'()*+,;=#-]|%[0-9A-Fa-f]{2})+")


@dataclass
class Vocabulary:
    """What a file says."""

    concepts: Facts
    title: str = ""
    schemes: dict[str, dict] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # Of a spreadsheet: for each concept with a row, the fields and languages that have a column.
    stated: dict[str, set[tuple[str, str]]] = field(default_factory=dict)


class Change(NamedTuple):
    removed: set[Fact]
    added: set[Fact]


def tidy(text: str) -> str:
    """On one line, accents composed, without the characters that XML or a database refuses."""
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", text)).split())


def is_uri(text: str) -> bool:
    return bool(_URI.fullmatch(text)) and text.count("#") <= 1


def values(facts: Iterable[Fact], name: str) -> list[str]:
    return sorted(value for kind, _, value in facts if kind == name)


def value(facts: Iterable[Fact], name: str) -> str:
    return next(iter(values(facts, name)), "")


def by_language(facts: Iterable[Fact], name: str) -> dict[str, str]:
    return dict(sorted((language, text) for kind, language, text in facts if kind == name))


def preferred_name(facts: Iterable[Fact]) -> str:
    return in_language(by_language(facts, "preferred"), interface_language())


def without(facts: Iterable[Fact], *names: str) -> set[Fact]:
    return {fact for fact in facts if fact[0] not in names}


def differences(before: Facts, after: Facts) -> dict[str, Change]:
    """What changed for each concept of `after`."""
    pairs = ((key, before.get(key, set()), facts) for key, facts in after.items())
    return {key: Change(old - new, new - old) for key, old, new in pairs if old != new}


def rekey(concepts: Facts, keys: Mapping[str, str]) -> Facts:
    """The same facts under other keys, less the concepts and links that have none."""
    renamed: Facts = {}
    for key, facts in concepts.items():
        if key in keys:
            links = {fact for fact in facts if fact[0] in LINKS}
            known = {(kind, "", keys[other]) for kind, _, other in links if other in keys}
            renamed.setdefault(keys[key], set()).update(facts - links, known)
    return renamed


def keep_local_edits(released: set[Fact], local: set[Fact], newer: set[Fact]) -> set[Fact]:
    """The newer release, with whatever was changed here since the last one."""
    if local == released:
        return set(newer)
    added = local - released
    settled = {fact[:2] for fact in added if fact[0] in SINGLE}
    return {fact for fact in newer - (released - local) if fact[:2] not in settled} | added


def mirror_related(before: Facts, after: Facts) -> None:
    """Repeats each change of a related term on its other side, in `after`."""
    for key, change in differences(before, after).items():
        for other in values(change.removed, "related"):
            after[other] = after[other] - {("related", "", key)}
        for other in values(change.added, "related"):
            after[other] = after[other] | {("related", "", key)}


def survivor(concepts: Facts, key: str) -> str:
    seen = set()
    while MERGED in concepts[key] and key not in seen:
        seen.add(key)
        successor = value(concepts[key], "successor")
        key = successor if successor in concepts else key
    return key


def ancestors(concepts: Facts, key: str) -> set[str]:
    """The concept and everything above it."""
    found, waiting = {key}, [key]
    while waiting:
        parents = set(values(concepts[waiting.pop()], "broader")) - found
        found |= parents
        waiting += parents
    return found


def depth(concepts: Facts) -> int:
    """The number of levels, loops aside."""
    parents = {key: values(facts, "broader") for key, facts in concepts.items()}
    children = Counter(parent for keys in parents.values() for parent in keys)
    level, levels = [key for key in concepts if not children[key]], 0
    while level:
        above = [parent for key in level for parent in parents.get(key, ())]
        children.subtract(above)
        level, levels = [key for key in set(above) if not children[key]], levels + 1
    return levels


def hand_over_links(concepts: Facts) -> None:
    """Gives the broader, narrower and related terms of merged concepts to their survivors."""
    heirs = {key: survivor(concepts, key) for key, facts in concepts.items() if MERGED in facts}
    for key in list(concepts) if heirs else ():
        for fact in [fact for fact in concepts[key] if fact[0] in ("broader", "related")]:
            kind, _, other = fact
            if key in heirs or other in heirs:
                concepts[key] = concepts[key] - {fact}
                one, other = heirs.get(key, key), heirs.get(other, other)
                if one != other:
                    concepts[one] = concepts[one] | {(kind, "", other)}


def find_loops(concepts: Facts, starts: Iterable[str]) -> list[list[str]]:
    """Paths that return to their first key. Without the last link of each, no loop is left."""
    loops, done = [], set()
    for start in starts:
        path = {start: iter(values(concepts[start], "broader"))} if start not in done else {}
        while path:
            key = next(reversed(path))
            other = next(path[key], None)
            if other is None:
                done.add(path.popitem()[0])
            elif other in path:
                keys = list(path)
                loops.append([*keys[keys.index(other) :], other])
            elif other not in done and other in concepts:
                path[other] = iter(values(concepts[other], "broader"))
    return loops
