from legalsearch.index.view import view_of_everything
from legalsearch.related.models import Build


def warm_up() -> None:
    """Reads the universe before the first reader asks for it."""
    if Build.current():
        from legalsearch.related.landscape import landscape_of

        landscape_of(view_of_everything())
