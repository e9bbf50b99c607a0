"""Counts the queries that found nothing. Nothing is kept of who asked, or when."""

from django.db.models import F

from legalsearch.text.folding import label_key
from legalsearch.thesaurus.facts import tidy
from legalsearch.thesaurus.models import Miss

LONGEST = 200
MOST_KEPT = 10_000
# A query typed only once is not shown: it could be recognised as one person's.
FREQUENT = 2


def count_miss(words: str) -> None:
    words = tidy(words)
    key = label_key(words)
    if not key or max(len(words), len(key)) > LONGEST:
        return
    miss, is_new = Miss.objects.get_or_create(key=key, defaults={"words": words})
    Miss.objects.filter(pk=miss.pk).update(count=F("count") + 1)
    if is_new and Miss.objects.count() > MOST_KEPT:
        rarest = Miss.objects.order_by("count", "pk").values_list("pk", flat=True)
        Miss.objects.filter(pk__in=list(rarest[: MOST_KEPT // 20 + 1])).delete()
