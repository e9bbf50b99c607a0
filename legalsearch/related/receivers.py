"""The universes follow the library: its documents, its collections and who may read them."""

from typing import Any

from django.contrib.auth.models import Group, User
from django.db.models.signals import m2m_changed, pre_delete, pre_save
from django.dispatch import receiver

from legalsearch.documents.models import Collection
from legalsearch.documents.signals import documents_indexed
from legalsearch.progress import Progress
from legalsearch.related.jobs import request_build, request_update
from legalsearch.related.models import Build
from legalsearch.sample.install import sample_installed


@receiver(documents_indexed)
def _join(rows: list[int], progress: Progress, **_rest: Any) -> None:
    if Build.usable():  # Asked first, so that a library without issues never imports SciPy.
        from legalsearch.related.building import join

        join(rows, progress)


@receiver(sample_installed)
def _build_for_sample(**_rest: Any) -> None:
    request_build()


@receiver(pre_save, sender=Collection)
def _privacy_changes(instance: Collection, **_rest: Any) -> None:
    if Collection.objects.filter(pk=instance.pk, public=not instance.public) and Build.usable():
        request_update()


@receiver(m2m_changed, sender=Collection.readers.through)
@receiver(m2m_changed, sender=User.groups.through)
@receiver(pre_delete, sender=Group)
def _grants_change(action: str = "post_delete", **_rest: Any) -> None:
    if action.startswith("post") and Build.usable():
        request_update()


@receiver(pre_delete, sender=Collection)
def _forget_collection(instance: Collection, **_rest: Any) -> None:
    """A universe holds phrases of its documents, so it must not outlive them."""
    learnt = [build for build in Build.objects.all() if instance.pk in build.sources]
    Build.discard(learnt)
    if learnt and not instance.is_sample:
        request_update()
