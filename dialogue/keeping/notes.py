"""Changing a note without losing what it said."""

from django.http import QueryDict

from dialogue.keeping.forms import clean_note
from dialogue.keeping.models import digest_of


def joined_notes(old: str, new: str) -> str:
    """A form sent twice adds its note once."""
    return old if f"\n\n{new}\n\n" in f"\n\n{old}\n\n" else f"{old}\n\n{new}".strip()


def edited_note(stored: str, form: QueryDict) -> str:
    """If the note has changed in another tab since the form was drawn, both versions stay."""
    note, drawn_with = clean_note(form.get("note")), form.get("was")
    if drawn_with in (None, digest_of(stored)):
        return note
    return stored if digest_of(note) == drawn_with else clean_note(joined_notes(stored, note))
