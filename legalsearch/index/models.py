import uuid

from django.db import models


class LibraryState(models.Model):
    """The one row that a turn reads to learn whether anything has changed."""

    library = models.UUIDField(default=uuid.uuid4)
    revision = models.BigIntegerField(default=0)
    # Stamps are random, so a database restored from a copy is never taken for its later self.
    stamp = models.BigIntegerField(default=0)
    thesaurus_stamp = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"revision {self.revision}"


class SigningKey(models.Model):
    """Django's secret key, here so that every machine and every backup has the same."""

    value = models.TextField()

    def __str__(self) -> str:
        return "signing key"


class Change(models.Model):
    """What one write touched, as arrays of row numbers."""

    revision = models.BigIntegerField(primary_key=True)
    stamp = models.BigIntegerField()
    documents = models.BinaryField()
    descriptors = models.BinaryField()

    def __str__(self) -> str:
        return f"revision {self.revision}"
