"""The search engines. Each only compiles a plan."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from legalsearch.errors import UserError

if TYPE_CHECKING:
    from legalsearch.index.engines.base import Engine

ENGINES = {
    "tantivy": "legalsearch.index.engines.tantivy.TantivyEngine",
    "whoosh": "legalsearch.index.engines.whoosh.WhooshEngine",
    "opensearch": "legalsearch.index.engines.opensearch.OpenSearchEngine",
}


def engine_class() -> type["Engine"]:
    if settings.ENGINE not in ENGINES:
        known = ", ".join(ENGINES)
        raise UserError(f"LEGALSEARCH_ENGINE is “{settings.ENGINE}”; the engines are {known}.")
    return import_string(ENGINES[settings.ENGINE])
