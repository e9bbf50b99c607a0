"""A small firm's papers, put together from stock sentences."""

import random

SUBJECTS = {
    "security deposit": [
        "The landlord kept the security deposit after the tenant left.",
        "A security deposit is returned with a list of the repairs.",
        "The tenant asks for the security deposit under the lease.",
        "The lease says nothing about the carpet or the security deposit.",
    ],
    "trade secret": [
        "The engineer took a trade secret to a competitor.",
        "A trade secret is lost by a careless disclosure.",
        "An injunction can keep the trade secret from the competitor.",
        "The recipe was a trade secret, and the engineer knew it.",
    ],
    "child custody": [
        "The mother asks for child custody after the divorce.",
        "A hearing on child custody is set, and the father will come.",
        "The guardian wrote about child custody and the school.",
        "The divorce is final, but the dispute about child custody is not.",
    ],
}
LETTERHEAD = "Privileged and confidential. This memorandum is for the client."
FAX = """FAX COVER SHEET\nTo: Harbour Mills\nFrom: Reception\nPages: 4
This facsimile is confidential.
If you are not the intended recipient, please notify the sender and destroy it."""


def papers(each=12, subjects=SUBJECTS):
    """Ids are the subject's first word and a number: security1, trade1, …"""
    chance = random.Random(5)
    return [
        {
            "id": f"{subject.split()[0]}{number}",
            "title": f"Memo {number}",
            "text": " ".join([LETTERHEAD, *chance.sample(subjects[subject], 3)]),
        }
        for number in range(1, each + 1)
        for subject in subjects
    ]
