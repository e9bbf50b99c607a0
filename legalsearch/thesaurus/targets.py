"""Which thesaurus a file belongs to, and which of its concepts a spreadsheet's rows are."""

import uuid
from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, QuerySet

from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import releases, store
from legalsearch.thesaurus.models import Concept, Label, Thesaurus


def called(name: str, thesauri: Iterable[Thesaurus]) -> list[Thesaurus]:
    """Letter case matters only between namesakes."""
    alike = [each for each in thesauri if each.name.casefold() == name.casefold()]
    return [each for each in alike if each.name == name] or alike


def choose(vocabulary: f.Vocabulary, name: str | None, is_sample: bool) -> Thesaurus | None:
    thesauri = Thesaurus.objects.filter(is_sample=is_sample)
    if name and (named := called(name, thesauri)):
        return named[0]
    known = Concept.objects.filter(thesaurus__in=thesauri).exclude(status=Concept.Status.CANDIDATE)
    rows = known.values_list("thesaurus", "uri")
    overlap = Counter(number for number, uri in rows if uri in vocabulary.concepts)
    if overlap:
        return thesauri.get(pk=overlap.most_common(1)[0][0])
    identified = any(f.value(facts, "uri") for facts in vocabulary.concepts.values())
    return None if name or identified else _sharing_labels(vocabulary, known)


def _sharing_labels(vocabulary: f.Vocabulary, known: QuerySet[Concept]) -> Thesaurus | None:
    """Half the terms of each must be shared, or any short list would be taken for EuroVoc."""
    wanted = {
        text.casefold()
        for facts in vocabulary.concepts.values()
        for text in f.values(facts, "preferred")
    }
    labels = Label.objects.filter(concept__in=known, kind=Label.Kind.PREFERRED)
    rows = labels.values_list("concept__thesaurus", "concept", "text")
    shared = {(thesaurus, number) for thesaurus, number, text in rows if text.casefold() in wanted}
    for number, count in Counter(thesaurus for thesaurus, _ in shared).most_common():
        thesaurus = Thesaurus.objects.get(pk=number)
        sizes = [known.filter(thesaurus=thesaurus).count(), len(vocabulary.concepts)]
        if 2 * count >= (max(sizes) if releases.has_rdf(thesaurus) else min(sizes)):
            return thesaurus
    return None


def main_language(thesaurus: Thesaurus) -> str:
    labels = Label.objects.filter(concept__thesaurus=thesaurus, kind=Label.Kind.PREFERRED)
    labels = labels.exclude(concept__status=Concept.Status.CANDIDATE)
    counts = dict(labels.values_list("language").annotate(Count("pk")))
    return max(counts, key=lambda tag: (counts[tag], tag == "en"), default="")


def identify(vocabulary: f.Vocabulary, thesaurus: Thesaurus | None) -> None:
    """Gives each row without a URI that of the concept with its notation or label, or a new one."""
    uris: dict[f.Fact, str] = {}
    if thesaurus:
        current = store.read(thesaurus.concepts.exclude(status=Concept.Status.CANDIDATE))
        # The last release comes last and wins: it knows a term that was since renamed here.
        for facts in [*current.values(), *releases.released_facts(thesaurus).values()]:
            uris |= dict.fromkeys(_names(facts), f.value(facts, "uri"))
    keys = {key: f.value(facts, "uri") for key, facts in vocabulary.concepts.items()}
    taken = {"", *keys.values()}
    for kind in ("notation", "preferred"):
        for key in [key for key, uri in keys.items() if not uri]:
            names = [name for name in _names(vocabulary.concepts[key]) if name[0] == kind]
            keys[key] = next((uris[n] for n in names if uris.get(n, "") not in taken), "")
            taken.add(keys[key])
    keys = {key: uri or uuid.uuid4().urn for key, uri in keys.items()}
    vocabulary.concepts = f.rekey(vocabulary.concepts, keys)
    vocabulary.stated = {keys[key]: slots for key, slots in vocabulary.stated.items()}
    for uri, facts in vocabulary.concepts.items():
        facts.add(("uri", "", uri))


def _names(facts: set[f.Fact]) -> list[f.Fact]:
    kinds = ("notation", "preferred")
    return sorted((kind, "", text.casefold()) for kind, _, text in facts if kind in kinds)
