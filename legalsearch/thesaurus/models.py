from django.db import models
from django.utils.translation import gettext_lazy as _


class Thesaurus(models.Model):
    name = models.CharField(_("name"), max_length=200, unique=True)
    is_sample = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("thesaurus")
        verbose_name_plural = _("thesauri")

    def __str__(self) -> str:
        return self.name


class Concept(models.Model):
    class Status(models.TextChoices):
        ACCEPTED = "accepted", _("accepted")
        CANDIDATE = "candidate", _("candidate")
        DEPRECATED = "deprecated", _("deprecated")
        MERGED = "merged", _("merged")

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="concepts")
    uri = models.TextField(_("URI"), blank=True)
    notation = models.TextField(_("notation"), blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACCEPTED)
    # A merged concept redirects here, so a merge rewrites no document.
    successor = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="predecessors"
    )
    broader = models.ManyToManyField("self", symmetrical=False, related_name="narrower", blank=True)
    related = models.ManyToManyField("self", blank=True)
    schemes = models.JSONField(default=list, blank=True)  # URIs
    scope_notes = models.JSONField(default=dict, blank=True)  # by language

    def __str__(self) -> str:
        label = self.labels.filter(kind=Label.Kind.PREFERRED).order_by("language").first()
        return label.text if label else self.notation or self.uri


class Label(models.Model):
    class Kind(models.TextChoices):
        PREFERRED = "preferred", _("preferred")
        ALTERNATIVE = "alternative", _("synonym")
        HIDDEN = "hidden", _("hidden")

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="labels")
    kind = models.CharField(_("kind"), max_length=11, choices=Kind, default=Kind.PREFERRED)
    language = models.CharField(_("language"), max_length=35, blank=True)
    text = models.TextField(_("text"))

    def __str__(self) -> str:
        return self.text
