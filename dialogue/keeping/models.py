"""No `__str__` here quotes a researcher: the admin prints it when an account is deleted."""

import hashlib
import secrets
import zlib
from datetime import datetime, timedelta

import numpy as np
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from dialogue.models import Owned, Step
from legalsearch.index.arrays import Rows

INVITATION_LIFE = timedelta(days=14)


def packed(rows: Rows) -> bytes:
    return zlib.compress(np.diff(np.sort(rows), prepend=0).astype("<i8").tobytes())


def unpacked(stored: bytes | memoryview) -> Rows:
    return np.cumsum(np.frombuffer(zlib.decompress(stored), "<i8"))


def digest_of(secret: str) -> str:
    """The secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def share_key() -> str:
    return secrets.token_urlsafe(16)


class Folder(Owned):
    name = models.CharField(_("name"), max_length=200)
    note = models.TextField(_("note"), blank=True)

    def get_absolute_url(self) -> str:
        return reverse("folder", args=[self.pk])


class SavedDocument(models.Model):
    """Has no foreign key to its document, so that the note outlives it."""

    folder = models.ForeignKey(Folder, models.CASCADE, related_name="saved")
    row = models.BigIntegerField()
    # By these it finds its document again, if that is deleted and loaded anew.
    collection = models.CharField(max_length=100)
    key = models.CharField(max_length=500)
    note = models.TextField(_("note"), blank=True)
    added = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folder", "row"], name="saved_once")]

    def __str__(self) -> str:
        return f"saved document {self.pk}"


class Share(models.Model):
    key = models.CharField(max_length=22, unique=True, default=share_key)
    step = models.OneToOneField(Step, models.CASCADE)

    def __str__(self) -> str:
        return f"share {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.key])


class Alert(Owned):
    name = models.CharField(_("name"), max_length=200)  # empty until its owner gives it one
    search = models.JSONField()  # an act that opens it, so that it outlives its conversation
    language = models.CharField(max_length=8)
    by_email = models.BooleanField(_("Also tell me by email"), default=True)
    seen = models.BinaryField()  # every row that has ever matched
    checked = models.CharField(max_length=64, blank=True)  # the library that it last ran on
    fault = models.TextField(blank=True)  # why it could not run then

    def get_absolute_url(self) -> str:
        return reverse("alert", args=[self.pk])


class Notice(models.Model):
    """The new matches that one run of an alert found."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="notices")
    rows = models.BinaryField()
    found = models.DateTimeField(auto_now_add=True)
    unread = models.BooleanField(default=True)
    to_email = models.BooleanField(db_index=True)

    def __str__(self) -> str:
        return f"notice {self.pk}"


class Secret(models.Model):
    """Only the digest is stored, so a copy of the database opens nothing."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        abstract = True

    def issue(self) -> str:
        """Stores this, and returns the secret for the only time."""
        secret = secrets.token_urlsafe(32)
        self.digest = digest_of(secret)
        self.save()
        return secret


class Token(Secret):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(_("name"), max_length=200)
    used_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"token {self.pk}"


class Invitation(Secret):
    """Deleted when it is taken up."""

    name = models.CharField(_("who it is for"), max_length=200)
    email = models.EmailField(_("email"), blank=True)
    groups = models.ManyToManyField(
        "auth.Group",
        blank=True,
        verbose_name=_("groups"),
        help_text=_("Groups decide which private collections they read, and who is a librarian."),
    )

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.name

    @property
    def expires(self) -> datetime:
        return self.created + INVITATION_LIFE

    @classmethod
    def open_to(cls, secret: str) -> "models.QuerySet[Invitation]":
        since = timezone.now() - INVITATION_LIFE
        return cls.objects.filter(digest=digest_of(secret), created__gt=since)
