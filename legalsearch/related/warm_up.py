from django.contrib.auth.models import AnonymousUser

from legalsearch.index.view import view_for
from legalsearch.related.models import Build


def warm_up() -> None:
    """Reads the universe before the first reader asks for it."""
    if Build.current():
        from legalsearch.related.landscape import landscape_of
        from legalsearch.related.recommending import for_document

        view = view_for(AnonymousUser())
        if (landscape := landscape_of(view)) and view.total:
            for_document(landscape, int(view.visible.argmax()))
