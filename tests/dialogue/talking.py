"""A conversation without a page."""

from dialogue.constraints import describe
from dialogue.exchange import hear
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.transcript import Transcript


class Talk:
    def __init__(self, view, profile="student"):
        self.view, self.profile = view, profile
        self.research, self.step = Research(Owner()), None

    def say(self, text, within=True, limit=20):
        self.outcome = hear(self.view, self.research, self.step, text, within, self.profile)
        self.step = self.outcome.step
        return Transcript(
            self.view, self.research, self.outcome, self.profile, limit=limit
        ).as_json()

    @property
    def chips(self):
        return [describe(self.view, one) for one in self.research.context(self.step).constraints]

    def assert_offers_are_true(self, turn):
        here = self.step
        for offer in turn["offers"]:
            assert self.say(offer["say"], limit=1)["total"] == offer["count"], offer
            self.step = here


def offers(turn):
    return {offer["label"]: offer["count"] for offer in turn["offers"]}


def groups(turn, name):
    column = next((one for one in turn["columns"] if one["name"] == name), {"groups": []})
    return {group["label"]: group["count"] for group in column["groups"]}


def ids(turn):
    return {result["id"] for result in turn["results"]}
