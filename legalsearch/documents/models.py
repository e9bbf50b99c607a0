from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from legalsearch.thesaurus.models import Concept, Thesaurus


class Collection(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    noun = models.CharField(
        _("what it holds"),
        max_length=100,
        blank=True,
        help_text=_("A plural for the start screen, such as “EU acts”."),
    )
    language = models.CharField(
        _("default language"), max_length=8, choices=settings.LANGUAGES, default="en"
    )
    thesaurus = models.ForeignKey(Thesaurus, models.SET_NULL, null=True, blank=True)
    public = models.BooleanField(_("public"), default=False)
    readers = models.ManyToManyField(
        "auth.Group",
        blank=True,
        help_text=_("Groups that see this collection while it is private."),
    )
    is_sample = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    """Its primary key is its row number in every index."""

    class Precision(models.IntegerChoices):
        DAY = 0, _("day")
        MONTH = 1, _("month")
        YEAR = 2, _("year")

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="documents", verbose_name=_("collection")
    )
    key = models.CharField(_("id"), max_length=500)
    title = models.TextField(_("title"), blank=True)
    date = models.DateField(_("date"), null=True, blank=True)  # the first day, if only a period
    date_precision = models.PositiveSmallIntegerField(choices=Precision, default=Precision.DAY)
    type = models.TextField(_("type"), blank=True)
    source = models.TextField(_("source"), blank=True)
    folder = models.TextField(_("folder"), blank=True)
    language = models.CharField(_("language"), max_length=8, default="en")  # "en", never "en-GB"
    citation = models.TextField(_("citation"), blank=True)
    parallel_citations = models.JSONField(default=list, blank=True)
    docket = models.TextField(_("docket"), blank=True)
    url = models.TextField(_("official source"), blank=True)
    cites = models.JSONField(default=list, blank=True)  # ids, as the file gave them
    extra = models.JSONField(default=dict, blank=True)  # whatever else the file held
    headnotes = models.JSONField(default=list, blank=True)
    pages = models.JSONField(default=list, blank=True)  # where in `text` each page begins
    # Of the record as it was loaded, so that loading it again undoes nobody's corrections.
    digest = models.CharField(max_length=32, blank=True, editable=False)
    # The path of its file, by which a reload knows it again or notices that it has gone.
    loaded_from = models.TextField(blank=True, editable=False)
    # Last, so that SQLite reads the other columns without walking past it.
    text = models.TextField(_("text"), blank=True)

    class Meta:
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        constraints = [models.UniqueConstraint(fields=["key", "collection"], name="one_per_id")]
        indexes = [models.Index(fields=["collection", "folder"], name="documents_by_folder")]

    def __str__(self) -> str:
        return self.title or self.key

    @property
    def iso_date(self) -> str:
        """As much of the date as is known."""
        return self.date.isoformat()[: 10 - 3 * self.date_precision] if self.date else ""


class Original(models.Model):
    """The file that a document was read from."""

    document = models.OneToOneField(
        Document, models.CASCADE, primary_key=True, related_name="original"
    )
    name = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class SheetRow(models.Model):
    """What a sheet of metadata said of a file, for when the file is loaded again without it."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="+")
    fields = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.fields)


class Descriptor(models.Model):
    class Origin(models.IntegerChoices):
        FILE = 0, _("file")
        PERSON = 1, _("person")
        MODEL = 2, _("model")

    document = models.ForeignKey(
        Document, models.CASCADE, related_name="descriptors", db_index=False
    )
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="uses")
    origin = models.PositiveSmallIntegerField(choices=Origin, default=Origin.PERSON)
    score = models.FloatField(null=True, blank=True)
    rejected = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "concept"], name="tagged_once")]

    def __str__(self) -> str:
        return str(self.concept)
