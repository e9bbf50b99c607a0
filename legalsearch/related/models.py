import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

# Raise this when features or stored arrays change: an older universe then counts as not built.
FORMAT = 1


class Build(models.Model):
    """One making of the universe of issues. At most one is ready."""

    # Random, so that a process never takes another database's build for the one it has read.
    stamp = models.UUIDField(default=uuid.uuid4)
    started = models.DateTimeField(auto_now_add=True)
    ready = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField()
    documents = models.PositiveIntegerField()
    issues = models.PositiveIntegerField()
    joined = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = _("related issues")
        default_permissions = ["add"]

    def __str__(self) -> str:
        return f"build {self.pk}"

    @classmethod
    def current(cls) -> "Build | None":
        return cls.objects.filter(ready=True, format=FORMAT).first()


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
