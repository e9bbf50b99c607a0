"""Finds the candidate terms that an imported thesaurus turns out to know."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Count, Q

from legalsearch.documents.models import Collection, Descriptor
from legalsearch.thesaurus import store
from legalsearch.thesaurus.facts import Facts, value
from legalsearch.thesaurus.lookup import FITTING_SHARE, LARGE_VOCABULARY, Lookup
from legalsearch.thesaurus.models import Concept, Thesaurus


class Adoption(NamedTuple):
    uris: dict[str, str]  # by candidate number
    collections: list[int]  # that the thesaurus fits better than the one they have


def find_adoptions(concepts: Facts, thesaurus: Thesaurus | None) -> Adoption:
    rows = Concept.objects.filter(status=Concept.Status.CANDIDATE, thesaurus__is_sample=False)
    candidates = store.read(rows)
    if not candidates:
        return Adoption({}, [])
    lookup = Lookup(concepts)
    texts = {key: value(f, "uri") or value(f, "preferred") for key, f in candidates.items()}
    matches = {key: uri for key, text in texts.items() if (uri := lookup.find(text))}

    uses: dict[int, Counter[str]] = defaultdict(Counter)
    counted = Descriptor.objects.values_list("document__collection", "concept").annotate(
        Count("pk")
    )
    for collection, number, count in counted if matches else ():
        uses[collection][str(number)] = count
    fitted, believed = [], set[str]()
    for collection, counts in uses.items():
        known = sum(counts[key] for key in matches)
        waiting = sum(counts[key] for key in candidates)
        if known and known >= FITTING_SHARE * waiting:
            believed.update(counts)
            if known > counts.total() - waiting:
                fitted.append(collection)
    local = rows.filter(thesaurus__is_local=True).values_list("pk", flat=True)
    labelled = set(map(str, local)) if len(local) < LARGE_VOCABULARY else set()
    own = {str(number) for number in rows.filter(thesaurus=thesaurus).values_list("pk", flat=True)}
    adopted = {
        key: uri
        for key, uri in matches.items()
        if key in believed
        or key in own
        or texts[key] in lookup.by_uri
        or (key in labelled and lookup.find(texts[key], notations=False) == uri)
    }
    return Adoption(adopted, fitted)


def move_collections(adoption: Adoption, thesaurus: Thesaurus) -> None:
    """The fitted collections take the thesaurus, and bring their remaining candidates along."""
    Collection.objects.filter(pk__in=adoption.collections).update(thesaurus=thesaurus)
    uses = Descriptor.objects.filter(concept__thesaurus__is_local=True)
    ours = Q(document__collection__in=adoption.collections)
    Concept.objects.filter(
        status=Concept.Status.CANDIDATE, pk__in=uses.filter(ours).values("concept")
    ).exclude(pk__in=uses.exclude(ours).values("concept")).update(thesaurus=thesaurus)
    unused = Thesaurus.objects.filter(is_local=True, concepts=None, collection=None)
    unused.exclude(pk=thesaurus.pk).delete()
