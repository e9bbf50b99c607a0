from django.contrib.auth.models import AnonymousUser

from legalsearch.index.view import view_for
from legalsearch.related.models import Build


def warm_up() -> None:
    """Reads the public universe before the first reader asks for it."""
    view = view_for(AnonymousUser())
    if Build.serving(view.collections):
        from legalsearch.related.landscape import landscape_of
        from legalsearch.related.recommending import for_document

        if (landscape := landscape_of(view)) and view.total:
            for_document(landscape, int(view.visible.argmax()))
