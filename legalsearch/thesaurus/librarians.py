"""The Librarian group: runs the library without being a superuser."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User

GROUP = "Librarian"
# Never the dialogue app: researchers' steps, folders and alerts are theirs alone.
_LIBRARY_APPS = ("documents", "thesaurus", "jobs", "classifier", "taxonomy", "related", "guidance")


def set_up_group(using: str, apps: Any = installed, **kwargs: Any) -> None:
    """After every migration, so that the group gains the permissions of new models."""
    try:
        apps.get_model("auth", "Group")
    except LookupError:
        return  # Only some apps were migrated.
    for config in installed.get_app_configs():
        create_permissions(config, verbosity=0, using=using, apps=apps)
    granted = Permission.objects.using(using).filter(content_type__app_label__in=_LIBRARY_APPS)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP)
    group.permissions.add(*granted)


def admit_to_admin(instance: Any, action: str, pk_set: set[int] | None, **kwargs: Any) -> None:
    """The admin opens only to staff, so joining the group makes one staff."""
    if action != "post_add":
        return
    if isinstance(instance, Group):
        if instance.name == GROUP:
            User.objects.filter(pk__in=pk_set or ()).update(is_staff=True)
    elif Group.objects.filter(name=GROUP, pk__in=pk_set or ()).exists():
        instance.is_staff = True
        instance.save(update_fields=["is_staff"])
