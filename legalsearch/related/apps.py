from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.signals import documents_indexed


class RelatedConfig(AppConfig):
    name = "legalsearch.related"
    verbose_name = _("Related issues")

    def ready(self) -> None:
        from legalsearch.sample.install import sample_installed  # needs the models

        documents_indexed.connect(_join)
        sample_installed.connect(_build_for_sample)


def _join(rows: list[int], progress: Any, **kwargs: Any) -> None:
    from legalsearch.related.models import Build

    if Build.current():  # Asked first, so that a library without issues never imports SciPy.
        from legalsearch.related.building import join

        join(rows, progress)


def _build_for_sample(**kwargs: Any) -> None:
    from legalsearch.related.jobs import request_build

    request_build()
