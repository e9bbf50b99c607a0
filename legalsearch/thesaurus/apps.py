from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext_lazy as _


class ThesaurusConfig(AppConfig):
    name = "legalsearch.thesaurus"
    verbose_name = _("Thesaurus")

    def ready(self) -> None:
        from django.contrib.auth.models import User

        from legalsearch.thesaurus import librarians

        post_migrate.connect(librarians.set_up_group, sender=self)
        m2m_changed.connect(librarians.admit_to_admin, sender=User.groups.through)
