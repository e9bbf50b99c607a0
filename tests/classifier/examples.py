"""Invented documents on six subjects, each with words of its own amid common ones."""

import random

from legalsearch.documents.models import Descriptor

SUBJECTS = {
    "fishing": "trawler quota herring nets vessel harbour",
    "wine": "vineyard grapes bottling cellar vintage barrel",
    "pensions": "retirement widow annuity contributions survivor veteran",
    "taxation": "levy deduction assessment revenue exemption threshold",
    "railways": "locomotive track freight signal station carriage",
    "housing": "tenant landlord eviction lease dwelling deposit",
}
COMMON = [
    "court",
    "appeal",
    "article",
    "party",
    "decision",
    "rule",
    "case",
    "order",
    "notice",
    "hearing",
    "period",
    "member",
]
TROUBLED = "The trawler exceeded its herring quota. Its nets were seized in the harbour."


def thesaurus(subjects=SUBJECTS, extra=""):
    concepts = (
        f':{name} a skos:Concept ; skos:notation "{name[:3]}" ; skos:prefLabel "{name}"@en .'
        for name in subjects
    )
    return "\n".join(
        [*concepts, ':drones a skos:Concept ; skos:prefLabel "unmanned aircraft"@en .', extra]
    )


def text_on(*subjects, seed=0):
    chance = random.Random(seed)
    words = chance.choices(COMMON, k=15)
    for subject in subjects:
        words += chance.choices(SUBJECTS[subject].split(), k=7)
    chance.shuffle(words)
    return " ".join(words)


def labelled(count=120, rename=None):
    chance = random.Random(1)
    chosen = [chance.sample(list(SUBJECTS), chance.randint(1, 2)) for _ in range(count)]
    return [
        {
            "id": f"t{number}",
            "text": text_on(*subjects, seed=number),
            "descriptors": [(rename or {}).get(subject, subject) for subject in subjects],
        }
        for number, subjects in enumerate(chosen)
    ]


def descriptors_of(key, **filters):
    rows = Descriptor.objects.filter(document__key=key, **{"rejected": False, **filters})
    return {str(row.concept): row.get_origin_display() for row in rows}
