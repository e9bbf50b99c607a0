import random

import pytest
from django.contrib.auth.models import AnonymousUser

from legalsearch.index.view import view_for
from legalsearch.related.building import build
from legalsearch.related.landscape import landscape_of
from legalsearch.related.recommending import for_document

SUBJECTS = {
    "salvage": ["salvage award", "stranded vessel", "tugboat crew", "cargo hold", "marine peril"],
    "lease": ["rent arrears", "eviction notice", "leaking roof", "tenancy deposit", "landlord"],
    "patent": ["patent infringement", "prior art", "inventive step", "royalty rate", "inventor"],
    "libel": ["defamatory headline", "actual malice", "newspaper editor", "reputation", "gossip"],
    "merger": ["zeppelin takeover", "hostile bidder", "poison pill", "share price", "shareholder"],
}
PUBLIC = ["salvage", "lease", "patent", "libel"]


class Law:
    """Eight judgments on each subject. All but the first cite the first, and the statute."""

    def __init__(self, library):
        self.library = library

    @staticmethod
    def prose(subject, seed=0, sentences=6):
        pick, phrases = random.Random(f"{subject}{seed}").choice, SUBJECTS[subject]
        return " ".join(
            f"The {phrases[0]} was before the {pick(phrases[1:])}, as was the {pick(phrases[1:])}."
            for _ in range(sentences)
        )

    def judgments(self, subject, **more):
        volume = 100 + list(SUBJECTS).index(subject)
        citations = f" See {volume} U.S. 10; 46 U.S.C. § {volume}."
        return [
            {
                "id": f"{subject}{number}",
                "title": f"Judgment {volume}-{number}",
                "type": "case",
                "date": f"{1990 + number}-01-01",
                "citation": f"{volume} U.S. {10 + number}",
                "text": self.prose(subject, number) + citations * bool(number),
                **more,
            }
            for number in range(8)
        ]

    def load(self, *extra):
        self.library.add(*(one for subject in PUBLIC for one in self.judgments(subject)), *extra)

    def mixed(self):
        return f"“Ação” § {self.prose('salvage', 'x', 8)}\n\n{self.prose('patent', 'x')}"

    @property
    def public(self):
        return landscape_of(view_for(AnonymousUser()))

    @property
    def everything(self):
        return landscape_of(self.library.view)

    def related(self, key, landscape=None):
        return for_document(landscape or self.public, self.library.row(key))


@pytest.fixture
def unbuilt(library):
    return Law(library)


@pytest.fixture
def law(unbuilt):
    unbuilt.load({"id": "mixed", "type": "case", "text": unbuilt.mixed()})
    build()
    return unbuilt
