"""Documents saved with notes."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from dialogue.keeping.forms import clean_note
from dialogue.keeping.models import Folder, SavedDocument
from dialogue.keeping.notes import joined_notes
from dialogue.ownership import Owner
from legalsearch.citations.styles import cite_as
from legalsearch.documents.models import Document
from legalsearch.errors import UserError
from legalsearch.index.cards import Card
from legalsearch.index.view import View
from legalsearch.related.feedback import note_use

MOST_FOLDERS = 200
MOST_SAVED = 1000


@dataclass
class Item:
    saved: SavedDocument
    card: Card | None  # None once the document is deleted, or closed to the folder's owner


def folder_named(owner: Owner, name: str) -> Folder:
    folders = Folder.objects.filter(owner.owns())
    if folder := folders.filter(name=name).first():
        return folder
    if folders.count() >= MOST_FOLDERS:
        raise UserError(_("You can keep %(n)d folders. Delete one first.") % {"n": MOST_FOLDERS})
    return Folder.objects.create(name=name, **owner.fields())


@transaction.atomic
def save_document(folder: Folder, card: Card, note: str) -> None:
    """Saving a document again adds to its note."""
    saved, is_new = folder.saved.get_or_create(
        row=card.row, defaults={"collection": card.collection.name, "key": card.id}
    )
    if is_new:
        if folder.saved.count() > MOST_SAVED:
            message = _("A folder holds %(n)d documents. Start another.")
            raise UserError(message % {"n": MOST_SAVED})
        note_use(card.row, saved=True)
    saved.note = clean_note(joined_notes(saved.note, note))
    saved.save()
    folder.save(update_fields=["last_used"])


def saved_among(owner: Owner, rows: list[int]) -> set[int]:
    theirs = SavedDocument.objects.filter(owner.owns("folder__"), row__in=rows)
    return set(theirs.values_list("row", flat=True))


def items_of(view: View, folder: Folder) -> list[Item]:
    held = list(folder.saved.order_by("pk"))
    _find_reloaded(view, held)
    return [Item(one, Card(view, one.row) if view.can_read(one.row) else None) for one in held]


def _find_reloaded(view: View, held: list[SavedDocument]) -> None:
    rows = {saved.row for saved in held}
    lost = {(one.collection, one.key): one for one in held if not view.can_read(one.row)}
    namesakes = Document.objects.filter(key__in=[key for _collection, key in lost])
    for row, collection, key in namesakes.values_list("pk", "collection__name", "key"):
        if (saved := lost.get((collection, key))) and row not in rows and view.can_read(row):
            saved.row = row
            saved.save(update_fields=["row"])


def bibliography(view: View, cards: list[Card]) -> list[tuple[str, Card]]:
    entries = [(_entry(view, card), card) for card in cards]
    return sorted(entries, key=lambda entry: entry[0].casefold())


def _entry(view: View, card: Card) -> str:
    citation, title = cite_as(view, card.row), " ".join(card.title.split())
    if citation != card.citation:
        return citation
    # Legislation is cited by its number alone, which its title usually includes.
    return title if citation.rpartition(" ")[2] in title else f"{citation}, {title}"
