from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from legalsearch.thesaurus.languages import in_language, interface_language


class Thesaurus(models.Model):
    name = models.CharField(_("name"), max_length=200, unique=True)
    is_sample = models.BooleanField(default=False, editable=False)
    # Holds the descriptors of collections that no imported thesaurus fits.
    is_local = models.BooleanField(default=False, editable=False)
    # By URI: {"names": by language, "domain": the URI of what it stands under}.
    schemes = models.JSONField(default=dict, editable=False)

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

    class Meta:
        verbose_name = _("concept")
        verbose_name_plural = _("concepts")

    def __str__(self) -> str:
        preferred = self.labels.filter(kind=Label.Kind.PREFERRED).values_list("language", "text")
        name = in_language(dict(preferred), interface_language())
        return name or self.notation or self.uri or str(self.successor or "")


class Label(models.Model):
    class Kind(models.TextChoices):
        PREFERRED = "preferred", _("preferred")
        ALTERNATIVE = "alternative", _("synonym")
        HIDDEN = "hidden", _("hidden")

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="labels")
    kind = models.CharField(_("kind"), max_length=11, choices=Kind, default=Kind.PREFERRED)
    language = models.CharField(_("language"), max_length=35, blank=True, db_index=True)
    text = models.TextField(_("text"))

    def __str__(self) -> str:
        return self.text


class Release(models.Model):
    """An imported file: what local edits are told apart from, and what an export starts from."""

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="releases")
    file_name = models.TextField()
    media_type = models.CharField(max_length=50, blank=True)  # of RDF; blank for a table
    facts = models.BinaryField()  # compressed JSON, by concept URI
    content = models.BinaryField()  # the compressed RDF

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.file_name


class Edit(models.Model):
    """Who changed what, kept in a form that can be applied backwards."""

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="edits")
    concepts = models.ManyToManyField(Concept, related_name="edits")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    time = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    changes = models.JSONField(default=dict)  # by concept number: facts removed, facts added
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.summary


class ColumnRule(models.Model):
    """Takes a kind of concept, such as places, out of Subject and into a column of its own."""

    name = models.CharField(_("name"), max_length=50, unique=True)
    name_pt = models.CharField(_("name in Portuguese"), max_length=50, blank=True)
    uris = models.TextField(
        _("schemes and concepts"),
        blank=True,
        help_text=_("One URI a line. Everything in a scheme or below a concept is taken."),
    )
    labels = models.TextField(
        _("labels"),
        blank=True,
        help_text=_("For flat lists, whose concepts are in no scheme: one preferred label a line."),
    )
    namespace = models.CharField(
        _("where labels apply"),
        max_length=200,
        blank=True,
        help_text=_("Only concepts whose URI starts like this are taken by their label."),
    )

    class Meta:
        verbose_name = _("column rule")
        verbose_name_plural = _("column rules")

    def __str__(self) -> str:
        return self.name


class Miss(models.Model):
    """How often a query found nothing. No name and no time is kept."""

    key = models.CharField(max_length=200, unique=True)
    words = models.CharField(max_length=200)
    count = models.PositiveIntegerField(default=0)
    # A keyed digest that differs for every query, erased when a second person asks.
    sole_asker = models.CharField(max_length=32, blank=True, default="unknown")
    # Those that were searched: the words may be about what they hold.
    private_collections = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.words
