import uuid
from collections import Counter
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.models import Collection, Document
from legalsearch.thesaurus.models import Concept

if TYPE_CHECKING:
    from legalsearch.classifier.algorithm.metrics import Point
    from legalsearch.thesaurus.atlas import Atlas

DEFAULT_PRECISION = 90
PRECISIONS = range(50, 100)


class Classifier(models.Model):
    """A trained model for one language. It counts only once `ready`, with all its parts stored."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    language = models.CharField(max_length=8)
    collections = models.ManyToManyField(Collection, related_name="classifiers")
    ready = models.BooleanField(default=False)
    version = models.CharField(max_length=20)
    trained = models.DateTimeField(auto_now_add=True)
    documents = models.PositiveIntegerField()
    descriptors = models.PositiveIntegerField()  # that those documents carry
    concepts = models.JSONField()  # the concept number of each output
    commonest = models.JSONField()  # some of them, which tell the thesaurus
    precision = models.PositiveSmallIntegerField(default=DEFAULT_PRECISION)  # percent
    # Measured on held-out documents.
    curve = models.JSONField()
    ndcg = models.FloatField()
    f1 = models.FloatField()

    class Meta:
        verbose_name = _("classifier")
        verbose_name_plural = _("classifiers")
        ordering = ["language", "-documents", "trained"]

    def __str__(self) -> str:
        return f"{self.language}, {self.trained:%Y-%m-%d}"

    @property
    def sources(self) -> frozenset[int]:
        return frozenset(collection.pk for collection in self.collections.all())

    @property
    def points(self) -> list["Point"]:
        from legalsearch.classifier.algorithm.metrics import Point

        return [Point(*point) for point in self.curve]

    @property
    def point(self) -> "Point | None":
        """None if no threshold reaches the chosen precision: nothing is then applied."""
        return next((point for point in self.points if point.precision == self.precision), None)

    def thesaurus(self, atlas: "Atlas") -> int | None:
        """Asked of the concepts, because an import may move them to another thesaurus."""
        homes = Counter(term.thesaurus for term in map(atlas.get, self.commonest) if term)
        return max(homes, key=homes.__getitem__, default=None)


class Part(models.Model):
    """A piece of a model's archive."""

    classifier = models.ForeignKey(Classifier, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"part {self.pk}"


class Proposal(models.Model):
    """It is open to review until the document has a descriptor row that a person decided."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="+", db_index=False)
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="+")
    score = models.FloatField()
    by_label = models.BooleanField()  # its label was found; the score is then no probability
    applied = models.BooleanField()
    # A librarian asked for this very term, so classifying again leaves it alone.
    pinned = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("proposal")
        verbose_name_plural = _("review queue")
        constraints = [
            models.UniqueConstraint(fields=["document", "concept"], name="proposed_once")
        ]

    def __str__(self) -> str:
        return f"proposal {self.pk}"
