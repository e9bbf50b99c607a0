from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from legalsearch.errors import UserError
from legalsearch.query.parser import parse

DEFAULT_PROFILE = "student"


def spoken(english: str, portuguese: str) -> str:
    return portuguese if portuguese and get_language() == "pt" else english


class Profile(models.Model):
    key = models.SlugField(
        _("key"), unique=True, help_text=_("Names the profile in files, commands and the API.")
    )
    name = models.CharField(_("name"), max_length=40)
    name_pt = models.CharField(_("name in Portuguese"), max_length=40, blank=True)
    expands = models.BooleanField(
        _("expands plain words"),
        default=False,
        help_text=_("Otherwise they match literally, and expansion is offered."),
    )
    citations_first = models.BooleanField(_("citations first"), default=False)
    scope_notes = models.BooleanField(_("shows scope notes"), default=False)
    authorities = models.BooleanField(_("shows leading authorities"), default=False)
    plain_wording = models.BooleanField(_("plain wording"), default=False)
    guiding_questions = models.BooleanField(_("asks guiding questions"), default=False)

    class Meta:
        verbose_name = _("profile")
        verbose_name_plural = _("profiles")
        ordering = ["pk"]

    def __str__(self) -> str:
        return spoken(self.name, self.name_pt)

    @classmethod
    def named(cls, key: str) -> Self:
        """The default stands in for a profile that has been deleted since it was chosen."""
        found = {one.key: one for one in cls.objects.filter(key__in=[key, DEFAULT_PROFILE])}
        return found.get(key) or found[DEFAULT_PROFILE]

    @classmethod
    def required(cls, key: str) -> Self:
        profiles = {one.key: one for one in cls.objects.all()}
        if key not in profiles:
            message = gettext("There is no profile “%(key)s”. Choose from: %(keys)s.")
            raise UserError(message % {"key": key[:60], "keys": ", ".join(profiles)})
        return profiles[key]


class Rule(models.Model):
    concept = models.CharField(
        _("in a context about"),
        max_length=300,
        help_text=_("A term of the thesaurus, by label or URI. Its narrower terms count too."),
    )
    profiles = models.ManyToManyField(
        Profile, blank=True, verbose_name=_("profiles"), help_text=_("Tick none for everyone.")
    )
    heading = models.CharField(
        _("column heading"),
        max_length=40,
        help_text=_("Of rules with one heading, the most specific is asked."),
    )
    heading_pt = models.CharField(_("heading in Portuguese"), max_length=40, blank=True)
    question = models.CharField(_("question"), max_length=200)
    question_pt = models.CharField(_("question in Portuguese"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("domain rule")
        verbose_name_plural = _("domain rules")
        ordering = ["pk"]

    def __str__(self) -> str:
        return spoken(self.question, self.question_pt)

    def clean(self) -> None:
        if self.heading.strip().casefold() in ("subject", "themes"):
            raise ValidationError({"heading": gettext("That heading belongs to another column.")})


def validate_query(query: str) -> None:
    try:
        parse(query)
    except UserError as error:
        raise ValidationError(str(error)) from None


class Option(models.Model):
    rule = models.ForeignKey(Rule, models.CASCADE, related_name="options")
    label = models.CharField(_("label"), max_length=80)
    label_pt = models.CharField(_("label in Portuguese"), max_length=80, blank=True)
    query = models.CharField(
        _("query"),
        max_length=1000,
        validators=[validate_query],
        help_text=_("Any query, such as descriptor(wine) or title(provisional)."),
    )

    class Meta:
        verbose_name = _("option")
        verbose_name_plural = _("options")
        ordering = ["pk"]

    def __str__(self) -> str:
        return spoken(self.label, self.label_pt)
