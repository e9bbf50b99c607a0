from django.conf import settings
from django.db import models
from django.urls import reverse

from legalsearch.documents.models import Collection


class Owned(models.Model):
    """Something that one researcher keeps, and nobody else may see."""

    # A visitor owns it by a token in the session, since the session's key changes at sign-in.
    owner_token = models.CharField(max_length=43, blank=True, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    last_used = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        # Never its name: the admin prints this when it deletes an account or a collection.
        return f"{self._meta.model_name} {self.pk}"


class Conversation(Owned):
    name = models.CharField(max_length=200)
    # Research in the sample goes when the sample does.
    sample = models.ForeignKey(Collection, models.CASCADE, null=True, blank=True)


class Step(models.Model):
    """Never changed once stored. Its context is computed from the acts on its path."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="steps")
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True)
    act = models.JSONField()
    total = models.PositiveBigIntegerField()
    taken = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"step {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("step", args=[self.pk])
