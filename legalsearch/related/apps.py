from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RelatedConfig(AppConfig):
    name = "legalsearch.related"
    verbose_name = _("Related issues")

    def ready(self) -> None:
        from legalsearch.related import receivers  # noqa: F401
