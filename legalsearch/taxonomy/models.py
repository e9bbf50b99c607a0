from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.models import Collection
from legalsearch.thesaurus.models import Concept

LONGEST_LABEL = 200


class Taxonomy(models.Model):
    """A proposal. It is as private as its collection, and changes nothing until it is accepted."""

    collection = models.OneToOneField(Collection, models.CASCADE)
    language = models.CharField(max_length=8)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("proposed taxonomy")
        verbose_name_plural = _("proposed taxonomies")

    def __str__(self) -> str:
        return self.collection.name

    def get_absolute_url(self) -> str:
        return reverse("admin:taxonomy_tree", args=[self.pk])


class Topic(models.Model):
    taxonomy = models.ForeignKey(Taxonomy, models.CASCADE, related_name="topics")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    label = models.CharField(max_length=LONGEST_LABEL)
    terms = models.JSONField(default=list)
    dropped = models.BooleanField(default=False)
    concept = models.ForeignKey(Concept, models.SET_NULL, null=True, related_name="+")
    # False once the concept has a place in the thesaurus, or had one already: it keeps that.
    needs_placing = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.label


class Leaf(models.Model):
    """One of the smallest clusters. Editing moves leaves between topics, and never changes one."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="leaves")
    number = models.PositiveIntegerField()
    rows = models.BinaryField()  # little-endian int64, the most typical document first
    sampled = models.PositiveIntegerField()  # how many of them were clustered
    # By leaf number, the product of the two leaves' summed vectors: any union's coherence follows.
    products = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.number)


class Vetting(Collection):
    """Gives the vetting page its place and its permission in the admin."""

    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = verbose_name_plural = _("duplicates and empty documents")
