"""Trained models in the database."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from legalsearch.classifier.models import Classifier, Part
from legalsearch.errors import UserError
from legalsearch.index.view import View

if TYPE_CHECKING:
    from legalsearch.classifier.algorithm.learner import Model

# Change this whenever a stored model would be read or used differently.
VERSION = "4"


def readable(view: View) -> list[Classifier]:
    """A model answers only those who may read everything that it learnt from."""
    stored = Classifier.objects.filter(ready=True).defer("concepts").prefetch_related("collections")
    return [
        classifier
        for classifier in stored
        if classifier.sources <= view.collections.keys() and classifier.thesaurus(view.atlas)
    ]


def usable(view: View) -> list[Classifier]:
    return [classifier for classifier in readable(view) if classifier.version == VERSION]


def fullest(view: View, language: str) -> list[Classifier]:
    """The usable models, without those that learnt from only a part of what another did."""
    models = [one for one in usable(view) if one.language == language]
    return [
        one
        for one in models
        if not any(
            one.sources < other.sources and one.thesaurus(view.atlas) == other.thesaurus(view.atlas)
            for other in models
        )
    ]


def save(
    classifier: Classifier, model: "Model", collections: Iterable[int], replaced: list[Classifier]
) -> None:
    """The models that it replaces serve until the last part is in. Needs the training lock."""
    from legalsearch.classifier.algorithm.packing import pack

    Classifier.objects.filter(ready=False).delete()  # Whatever an interrupted run left.
    classifier.version = VERSION
    with transaction.atomic():
        classifier.save()
        classifier.collections.set(collections)
    for piece in pack(model):
        Part.objects.create(classifier=classifier, content=piece)
    with transaction.atomic():
        classifier.ready = True
        classifier.save(update_fields=["ready"])
        Classifier.objects.filter(pk__in=[old.pk for old in replaced]).delete()


@lru_cache(maxsize=4)
def load(key: UUID) -> tuple["Model", list[int]]:
    """A classifier's model, and the concept number of each output."""
    from legalsearch.classifier.algorithm.packing import unpack

    concepts = Classifier.objects.filter(pk=key).values_list("concepts", flat=True).first()
    parts = Part.objects.filter(classifier=key).order_by("pk").values_list("content", flat=True)
    content = b"".join(parts.iterator(1))
    if concepts is None or not content:
        raise UserError(_("The classifier has just been replaced. Please try again."))
    return unpack(content), concepts
