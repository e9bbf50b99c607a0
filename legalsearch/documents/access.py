from typing import Any

from django.contrib.auth.models import Group

from legalsearch.documents.models import Collection


def keep_access(collection: Collection, user: Any) -> None:
    """Whoever makes a collection private can still read it, through a group of their own."""
    if user is None or user.is_superuser or collection.public:
        return
    if not collection.readers.filter(user=user).exists():
        # The number keeps it from passing to a later account of the same name.
        group, _created = Group.objects.get_or_create(name=f"{user.username[:100]} (#{user.pk})")
        user.groups.add(group)
        collection.readers.add(group)
