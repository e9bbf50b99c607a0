from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class KeepingConfig(AppConfig):
    name = "dialogue.keeping"
    verbose_name = _("People")

    def ready(self) -> None:
        from dialogue.keeping.visitors import adopt

        user_logged_in.connect(adopt)
