from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.signals import documents_indexed
from legalsearch.progress import Progress, silent


class ClassifierConfig(AppConfig):
    name = "legalsearch.classifier"
    verbose_name = _("Classifier")

    def ready(self) -> None:
        documents_indexed.connect(_classify_new_documents)
        pre_delete.connect(_forget_collection, "documents.Collection")


def _classify_new_documents(rows: list[int], progress: Progress = silent, **_rest: Any) -> None:
    from legalsearch.classifier.models import Classifier
    from legalsearch.classifier.reviewing import withdraw_guesses

    withdraw_guesses(rows)
    if Classifier.objects.filter(ready=True).exists():
        from legalsearch.classifier.applying import classify_new

        classify_new(rows, progress)


def _forget_collection(instance: Any, **_rest: Any) -> None:
    """A model remembers its training documents, so it must not outlive them."""
    instance.classifiers.all().delete()
