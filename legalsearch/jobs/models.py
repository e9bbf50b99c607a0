from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """A call to make in the background, with its progress and then its report."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        PARTIAL = "partial", _("Done in part")
        FAILED = "failed", _("Failed")

    title = models.TextField(_("job"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("started by")
    )
    language = models.CharField(max_length=16)  # in which the report is written
    function = models.TextField()  # a dotted path
    arguments = models.JSONField()

    state = models.CharField(
        _("state"), max_length=8, choices=State, default=State.WAITING, db_index=True
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    created = models.DateTimeField(_("requested"), auto_now_add=True)
    finished = models.DateTimeField(_("finished"), null=True)
    stage = models.TextField(blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)

    summary = models.TextField(_("outcome"), blank=True)
    link = models.TextField(blank=True)
    link_text = models.TextField(blank=True)
    columns = models.JSONField(default=list)
    rows = models.JSONField(default=list)

    class Meta:
        verbose_name = _("background job")
        verbose_name_plural = _("background jobs")
        # Whoever started a job may see it, so there is nothing to grant.
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("admin:jobs_job_change", args=[self.pk])


class Upload(models.Model):
    """A file that waits for a job."""

    name = models.TextField()
    size = models.BigIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    content = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
