from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GuidanceConfig(AppConfig):
    name = "dialogue.guidance"
    verbose_name = _("Profiles and rules")

    def ready(self) -> None:
        post_migrate.connect(_install, sender=self)


def _install(**kwargs: Any) -> None:
    from dialogue.guidance.files import install_shipped

    install_shipped()
