"""Who reads which collections together, and so what a model that serves them may learn from."""

from collections import defaultdict
from collections.abc import Iterable

from django.contrib.auth.models import User

from legalsearch.documents.models import Collection
from legalsearch.index.view import View, view_of

Audience = frozenset[int]  # the collections that someone may read


def audiences(view: View) -> set[Audience]:
    """Those of visitors, of each account and of administrators, as far as this view reaches."""
    granted: dict[int, set[int]] = defaultdict(set)
    readers = User.objects.filter(is_active=True, groups__collection__isnull=False)
    for user, collection in readers.values_list("pk", "groups__collection"):
        granted[user].add(collection)
    reach, public = frozenset(view.collections), public_collections(view)
    return {public, reach, *(public | reach & own for own in granted.values())}


def public_collections(view: View) -> Audience:
    return frozenset(key for key, collection in view.collections.items() if collection.public)


def read_with(view: View, collections: Iterable[int]) -> View:
    """What anyone who is given these collections can read too, whoever joins a group later."""
    groups: dict[int, set[int]] = defaultdict(set)
    for key, group in Collection.readers.through.objects.values_list("collection", "group"):
        groups[key].add(group)
    public = public_collections(view)
    private = set(collections) - public
    shared = (key for key in view.collections if any(groups[one] <= groups[key] for one in private))
    return narrowed(view, public.union(shared))


def narrowed(view: View, collections: Audience) -> View:
    """The same moment, as seen by someone who may read only these of the view's collections."""
    return view_of(view.snapshot, collections.intersection(view.collections))
