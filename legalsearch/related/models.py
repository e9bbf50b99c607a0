import uuid
from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

from legalsearch.index import revisions

# Raise this when features or stored arrays change: an older universe then counts as not built.
FORMAT = 4


class Build(models.Model):
    """A universe of issues. It serves only those who may read all that it was learnt from."""

    # Random, so that a process never takes another database's build for the one it has read.
    stamp = models.UUIDField(default=uuid.uuid4)
    started = models.DateTimeField(auto_now_add=True)
    ready = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField()
    collections = models.JSONField(default=list)  # that it was learnt from
    documents = models.PositiveIntegerField()
    issues = models.PositiveIntegerField()

    class Meta:
        verbose_name = verbose_name_plural = _("related issues")
        default_permissions = ["add"]

    def __str__(self) -> str:
        return f"build {self.pk}"

    @property
    def sources(self) -> frozenset[int]:
        return frozenset(self.collections)

    @classmethod
    def usable(cls) -> list["Build"]:
        """The best informed first."""
        return list(cls.objects.filter(ready=True, format=FORMAT).order_by("-documents", "-pk"))

    @classmethod
    def serving(cls, readable: Iterable[int]) -> "Build | None":
        """The fullest that a reader of these collections may use. A part never beats the whole."""
        readable = frozenset(readable)
        fitting = [build for build in cls.usable() if build.sources <= readable]
        whole = (one for one in fitting if not any(one.sources < two.sources for two in fitting))
        return next(whole, None)

    @classmethod
    def discard(cls, builds: Iterable["Build"]) -> None:
        if keys := [build.pk for build in builds]:
            with revisions.write():
                cls.objects.filter(pk__in=keys).delete()


class Chunk(models.Model):
    """A piece of an archive of arrays: the universe's, or that of a batch that joined it."""

    build = models.ForeignKey(Build, models.CASCADE, related_name="chunks")
    ends_archive = models.BooleanField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"chunk {self.pk}"


class Use(models.Model):
    """How often a document was opened and saved: not by whom, when or from where."""

    row = models.BigIntegerField(primary_key=True)
    opened = models.PositiveBigIntegerField(default=0)
    saved = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"use of document {self.row}"
