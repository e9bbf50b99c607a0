from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class JobsConfig(AppConfig):
    name = "legalsearch.jobs"
    verbose_name = _("Background jobs")
