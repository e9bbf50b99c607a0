from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection, Document
from legalsearch.errors import UserError


def collections_called(name: str) -> list[Collection]:
    """In any letter case, as searches name them. Only the sample can be another's namesake."""
    wanted = name.strip().casefold()
    return [each for each in Collection.objects.all() if each.name.casefold() == wanted]


def find_row(key: str, collection_name: str | None = None) -> int:
    """The row of the document that a command names. It sees every collection."""
    documents = Document.objects.filter(key=key)
    if collection_name:
        named = collections_called(collection_name)
        if not named:
            raise UserError(_("There is no collection named “%s”.") % collection_name)
        documents = documents.filter(collection__in=named)
    rows = dict(documents.values_list("collection__name", "pk"))
    if not rows:
        raise UserError(_("There is no document with the id “%s”.") % key)
    if len(rows) > 1:
        raise UserError(
            _("The id “%(id)s” is in several collections (%(names)s): add --collection.")
            % {"id": key, "names": ", ".join(sorted(rows))}
        )
    return rows.popitem()[1]
