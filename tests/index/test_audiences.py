"""What a viewer may not read has no say in what they are given."""

import random

import pytest
from django.contrib.auth.models import AnonymousUser

from dialogue.payload import as_json, literal_turn
from legalsearch.documents.deleting import delete_documents
from legalsearch.documents.models import Document
from legalsearch.index import revisions
from legalsearch.index.view import view_for

pytestmark = pytest.mark.usefixtures("every_engine")
QUERIES = [
    "lien",
    "lien OR fee",
    "rent fee",
    '"lien fee"',
    '"lien fee" OR rent',
    '"lie! fee"',
    "lie! /5 rent",
]


def texts(chance, weights, longest):
    words = ["lien", "fee", "rent", "other"]
    return [
        " ".join(chance.choices(words, weights, k=chance.randint(3, longest))) for _ in range(40)
    ]


def answers():
    view = view_for(AnonymousUser())
    return [as_json(literal_turn(view, query, limit=80)) for query in QUERIES]


def test_a_private_collection_changes_no_answer_nor_its_order(library):
    chance = random.Random(3)
    library.add(*texts(chance, [1, 2, 1, 12], 40), collection="cases")
    library.add(*texts(chance, [2, 1, 1, 12], 90), collection="acts")
    alone = answers()
    secrets = [*texts(chance, [9, 0, 0, 1], 900), {"title": "liens fees", "text": "liens fees"}]
    secrets.append(" ".join(f"lie{number}" for number in range(99)))
    library.add(*secrets, collection="matters", public=False)
    assert answers() == alone
    assert all(answer["total"] > 3 for answer in alone)


def test_a_word_is_as_rare_as_it_is_in_all_the_open_collections(library):
    library.add({"id": "lien", "text": "lien"}, {"id": "fee", "text": "fee"}, collection="small")
    library.add(*["lien"] * 9, collection="large")
    assert library.ranked("lien OR fee")[0] == "fee"


def test_a_document_that_moves_is_found_only_where_it_now_is(library):
    library.add({"id": "moving", "text": "lien"}, {"id": "staying", "text": "lien"})
    private = library.add({"id": "secret", "text": "lien"}, collection="matters", public=False)
    row = library.row("moving")
    with revisions.write() as touched:
        Document.objects.filter(pk=row).update(collection=private)
        touched.documents.append(row)
    view = view_for(AnonymousUser())
    assert library.find("lien", view) == {"staying"}
    assert view.count(literal_turn(view, "lien").context.tree) == 1
    delete_documents([library.row("staying")])
    assert library.find("lien") == {"moving", "secret"}
    library.add({"id": "new", "text": "lien"})
    assert library.find("lien", view_for(AnonymousUser())) == {"new"}
