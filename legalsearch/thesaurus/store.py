"""Facts in and out of the database."""

from collections.abc import Mapping, Sequence

from django.db import connection
from django.db.models import Model, Q, QuerySet

from legalsearch.thesaurus.facts import LABELS, Change, Facts, by_language, survivor, value, values
from legalsearch.thesaurus.models import Concept, Label

_LINK_TABLES = {"broader": Concept.broader.through, "related": Concept.related.through}
_COLUMNS = ("uri", "notation", "status", "successor_id", "schemes", "scope_notes")
_IN_COLUMNS = {"uri", "notation", "status", "successor", "scheme", "note"}


def read(concepts: QuerySet[Concept], labels: QuerySet[Label] | None = None) -> Facts:
    """The facts of these concepts; `labels` narrows which of their labels are read."""
    found: Facts = {}
    rows = concepts.order_by("pk").values_list("pk", *_COLUMNS)
    for number, uri, notation, status, successor, schemes, notes in rows:
        plain = [("uri", uri), ("notation", notation), ("successor", str(successor or ""))]
        plain += [("scheme", scheme) for scheme in schemes]
        plain += [("status", status)] if status != Concept.Status.ACCEPTED else []
        facts = found[str(number)] = {(name, "", text) for name, text in plain if text}
        facts.update(("note", language, text) for language, text in notes.items())
    labels = (Label.objects.all() if labels is None else labels).filter(concept__in=concepts)
    for number, kind, language, text in labels.values_list("concept", "kind", "language", "text"):
        if str(number) in found:
            found[str(number)].add((kind, language, text))
    for name, table in _LINK_TABLES.items():
        links = table._default_manager.filter(from_concept__in=concepts)
        for number, other in links.values_list("from_concept", "to_concept"):
            if str(number) in found:
                found[str(number)].add((name, "", str(other)))
    return found


def write(changes: Mapping[str, Change], after: Facts) -> None:
    """Stores the changes that lead to `after`. Plain SQL, since a release may bring a million."""
    labels: tuple[list, list] = ([], [])
    links: dict[str, tuple[list, list]] = {name: ([], []) for name in _LINK_TABLES}
    rows = []
    for key, change in changes.items():
        for side, facts in enumerate(change):
            for name, language, text in sorted(facts):
                if name in LABELS:
                    labels[side].append((int(key), name, language, text))
                elif name in links:
                    links[name][side].append((int(key), int(text)))
        if any(fact[0] in _IN_COLUMNS for facts in change for fact in facts):
            rows.append(_row(key, after))
    _replace(Label, ("concept_id", "kind", "language", "text"), *labels)
    for name, table in _LINK_TABLES.items():
        _replace(table, ("from_concept_id", "to_concept_id"), *links[name])
    settings = ", ".join(f"{column} = %s" for column in _COLUMNS)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Concept._meta.db_table} SET {settings} WHERE id = %s", rows)


def _row(key: str, concepts: Facts) -> tuple:
    facts = concepts[key]
    return (
        value(facts, "uri"),
        value(facts, "notation"),
        value(facts, "status") or Concept.Status.ACCEPTED.value,
        int(value(facts, "successor") or 0) or None,
        connection.ops.adapt_json_value(values(facts, "scheme"), None),
        connection.ops.adapt_json_value(by_language(facts, "note"), None),
        int(key),
    )


def _replace(model: type[Model], columns: Sequence[str], removed: list, added: list) -> None:
    table = model._meta.db_table
    condition = " AND ".join(f"{column} = %s" for column in columns)
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"DELETE FROM {table} WHERE {condition}", removed)
        cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", added)


def survivors() -> dict[int, int]:
    """Where the merges of each merged concept end."""
    merged = Concept.objects.filter(status=Concept.Status.MERGED)
    involved = Concept.objects.filter(Q(pk__in=merged) | Q(pk__in=merged.values("successor")))
    concepts = read(involved, Label.objects.none())
    return {int(key): int(survivor(concepts, key)) for key in concepts}
