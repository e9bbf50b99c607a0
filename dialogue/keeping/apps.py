from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class KeepingConfig(AppConfig):
    name = "dialogue.keeping"
    verbose_name = _("People")

    def ready(self) -> None:
        from dialogue.keeping.tokens import revoke_on_new_password
        from dialogue.keeping.visitors import adopt

        user_logged_in.connect(adopt)
        post_save.connect(revoke_on_new_password, settings.AUTH_USER_MODEL)
