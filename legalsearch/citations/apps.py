from typing import Any

from django.apps import AppConfig

from legalsearch.documents.signals import documents_saved


class CitationsConfig(AppConfig):
    name = "legalsearch.citations"

    def ready(self) -> None:
        documents_saved.connect(_store_keys)


def _store_keys(documents: Any, **kwargs: Any) -> None:
    from legalsearch.citations.storing import store_keys  # needs the models

    store_keys(documents)
