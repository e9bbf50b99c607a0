from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection, Document
from legalsearch.errors import UserError


def find_row(key: str, collection_name: str | None = None) -> int:
    """The row of the document that a command names. It sees every collection."""
    documents = Document.objects.filter(key=key)
    if collection_name:
        if not Collection.objects.filter(name=collection_name).exists():
            raise UserError(_("There is no collection named “%s”.") % collection_name)
        documents = documents.filter(collection__name=collection_name)
    rows = dict(documents.values_list("collection__name", "pk"))
    if not rows:
        raise UserError(_("There is no document with the id “%s”.") % key)
    if len(rows) > 1:
        raise UserError(
            _("The id “%(id)s” is in several collections (%(names)s): add --collection.")
            % {"id": key, "names": ", ".join(sorted(rows))}
        )
    return rows.popitem()[1]
