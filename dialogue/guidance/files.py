"""Profiles and rules as one JSON file."""

from pathlib import Path
from typing import Any

import orjson
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from dialogue.guidance.models import Option, Profile, Rule
from legalsearch.errors import UserError

SHIPPED = Path(__file__).parent / "shipped.json"
LARGEST_FILE = 1_000_000
MOST_OPTIONS = 12


def export() -> bytes:
    rules = [
        {
            **_values(rule),
            "profiles": [profile.key for profile in rule.profiles.all()],
            "options": [_values(option) for option in rule.options.all()],
        }
        for rule in Rule.objects.prefetch_related("profiles", "options")
    ]
    content = {"profiles": list(map(_values, Profile.objects.all())), "rules": rules}
    return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


@transaction.atomic
def import_file(content: bytes) -> tuple[int, int]:
    """Adds or updates, all or nothing, and gives the numbers of profiles and of rules read.

    A profile is known by its key; a rule by its concept, heading and profiles.
    """
    if len(content) > LARGEST_FILE:
        raise UserError(_("The file is larger than %(n)d MB.") % {"n": LARGEST_FILE // 10**6})
    try:
        read = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise UserError(_("The file is not JSON: %(error)s") % {"error": error}) from None
    if not isinstance(read, dict) or not read or not read.keys() <= {"profiles", "rules"}:
        raise UserError(_("The file must hold “profiles”, “rules” or both, and nothing else."))
    counts = []
    for name, store in [("profiles", _store_profile), ("rules", _store_rule)]:
        entries = _listed(read, name, dict)
        for place, entry in enumerate(entries, 1):
            try:
                store(entry)
            except UserError as error:
                raise UserError(f"{name} [{place}]: {error}") from None
        counts.append(len(entries))
    return counts[0], counts[1]


def install_shipped() -> None:
    """Only into a new library, so that what a librarian deleted stays deleted."""
    migrated = Profile._meta.db_table in connection.introspection.table_names()
    if migrated and not Profile.objects.exists():
        import_file(SHIPPED.read_bytes())


def _store_profile(entry: dict[str, Any]) -> None:
    _save(Profile.objects.filter(key=str(entry.get("key"))).first() or Profile(), entry)


def _store_rule(entry: dict[str, Any]) -> None:
    profiles = {Profile.required(key) for key in _listed(entry, "profiles", str)}
    options = _listed(entry, "options", dict)
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise UserError(_("A rule has from 2 to %(n)d options.") % {"n": MOST_OPTIONS})
    same = Rule.objects.filter(concept=str(entry.get("concept")), heading=str(entry.get("heading")))
    rule = next((one for one in same if set(one.profiles.all()) == profiles), Rule())
    _save(rule, {name: entry[name] for name in entry.keys() - {"profiles", "options"}})
    rule.profiles.set(profiles)
    rule.options.all().delete()
    for option in options:
        _save(Option(rule=rule), option)


def _listed(entry: dict[str, Any], name: str, kind: type) -> list[Any]:
    items = entry.get(name, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise UserError(_("“%(name)s” must be a list, as in an exported file.") % {"name": name})
    return items


def _save(instance: models.Model, entry: dict[str, Any]) -> None:
    known = _values(instance)
    for name, value in entry.items():
        if name not in known:
            raise UserError(_("“%(name)s” is not a known field.") % {"name": name[:60]})
        if type(value) is not type(known[name]) or "\0" in str(value):
            raise UserError(_("“%(name)s” has the wrong kind of value.") % {"name": name})
        setattr(instance, name, value)
    try:
        instance.full_clean()
    except ValidationError as error:
        faults = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
        raise UserError(" ".join(faults)) from None
    instance.save()


def _values(instance: models.Model) -> dict[str, Any]:
    fields = (one for one in instance._meta.fields if not (one.primary_key or one.is_relation))
    return {field.name: getattr(instance, field.name) for field in fields}
