"""Counts the queries that found nothing, without giving away anyone's own words."""

from django.db.models import F
from django.utils.crypto import salted_hmac

from legalsearch.index.view import View
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.facts import tidy
from legalsearch.thesaurus.models import Miss

LONGEST = 200
MOST_KEPT = 10_000


def count_miss(words: str, view: View, asker: str) -> None:
    """`asker` is any text that tells one person from another."""
    words = tidy(words)
    if not label_key(words) or len(words) > LONGEST:
        return
    private = sorted(pk for pk, one in view.collections.items() if not one.public)
    key = _digest(f"{private} {label_key(words)}")
    mark = _digest(f"{key} {asker}")
    defaults = {"words": words, "private_collections": private, "sole_asker": mark}
    miss, is_new = Miss.objects.get_or_create(key=key, defaults=defaults)
    Miss.objects.filter(pk=miss.pk).update(count=F("count") + 1)
    if miss.sole_asker not in ("", mark):
        Miss.objects.filter(pk=miss.pk).update(sole_asker="")
    if is_new and Miss.objects.count() > MOST_KEPT:
        rarest = Miss.objects.order_by("count", "pk").values_list("pk", flat=True)
        Miss.objects.filter(pk__in=list(rarest[: MOST_KEPT // 20 + 1])).delete()


def shown_misses(view: View) -> list[Miss]:
    """Those that several people asked, of no collection closed to the viewer. Commonest first."""
    shared = Miss.objects.filter(sole_asker="").order_by("-count", "words")
    return [miss for miss in shared if view.collections.keys() >= set(miss.private_collections)]


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:32]
