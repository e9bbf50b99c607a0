import pytest
from django.contrib.auth.models import AnonymousUser, Group
from django.urls import reverse

from legalsearch.documents.deleting import delete_documents
from legalsearch.documents.models import Descriptor
from legalsearch.documents.tagging import remove_descriptor
from legalsearch.index.view import view_for
from legalsearch.jobs.models import Job
from legalsearch.jobs.worker import run_pending
from legalsearch.taxonomy import growing
from legalsearch.taxonomy.models import Taxonomy, Topic
from legalsearch.taxonomy.outline import Outline
from legalsearch.thesaurus.models import Concept
from tests.taxonomy.firm import papers

START = reverse("admin:taxonomy_taxonomy_changelist")
TRADE = {f"trade{number}" for number in range(1, 7)}


class Desk:
    """A librarian at the proposal's page."""

    def __init__(self, library, client):
        self.library, self.client = library, client

    def propose(self, documents=None, **settings):
        self.collection = self.library.add(*(documents or papers(6)), **settings)
        return self.again()

    def again(self):
        self.client.post(START, {"collection": self.collection.pk})
        run_pending()
        return Job.objects.latest("pk")

    def press(self, action, *labels, **fields):
        ticked = [self.number(label) for label in labels]
        url = Taxonomy.objects.get().get_absolute_url()
        page = self.client.post(url, {"action": action, "topic": ticked, **fields}, follow=True)
        run_pending()
        assert not Job.objects.filter(state="failed")
        return page.text

    def rename(self, old, new):
        number = self.number(old)
        return self.press("save", **{f"name-{number}": new, f"was-{number}": old})

    def number(self, label):
        return Topic.objects.get(label=label).pk

    def nest(self, child, parent):
        Topic.objects.filter(label=child).update(parent=self.number(parent))

    @property
    def nodes(self):
        outline = Outline(Taxonomy.objects.get(), self.library.view)
        return {node.topic.label: node for node in outline.kept()}

    @property
    def sizes(self):
        return {label: node.size for label, node in self.nodes.items()}


@pytest.fixture
def desk(library, admin_client, monkeypatch):
    monkeypatch.setattr(growing, "_MOST_BRANCHES", (3, 2))
    return Desk(library, admin_client)


def test_a_proposal_finds_the_subjects_and_changes_nothing(desk):
    job = desk.propose([*papers(6), {"title": "Blank"}])
    assert desk.sizes == {"Security deposit": 6, "Trade secret": 6, "Child custody": 6}
    assert "1 document is in none" in desk.client.get(job.link).text
    listing = desk.client.get(reverse("admin:taxonomy_topic", args=[desk.number("Trade secret")]))
    assert {document.key for document in listing.context["documents"]} == TRADE
    assert not Concept.objects.exists()


def test_documents_beyond_the_sample_join_their_subject(desk, monkeypatch):
    monkeypatch.setattr(growing, "_MOST_SAMPLED", 30)
    monkeypatch.setattr(growing, "_WORDS_IN_A_BATCH", 1_000)
    desk.propose(papers(20))
    keys = {
        desk.library.view.arrays.field_text(row, "id") for row in desk.nodes["Trade secret"].rows
    }
    assert keys == {f"trade{number}" for number in range(1, 21)}


@pytest.mark.parametrize("documents", [papers(2), ["It is so."] * 10])
def test_too_little_text_is_explained(desk, documents):
    job = desk.propose(documents)
    assert job.state == "failed"
    assert "at least 8 documents" in job.summary


def test_renaming(desk):
    desk.propose()
    desk.rename("Trade secret", " Know-how  <b> ")
    assert "Know-how <b>" in desk.sizes
    assert "needs a name" in desk.rename("Child custody", " ? ")
    assert "at most 200" in desk.rename("Child custody", "x" * 201)
    refused = desk.rename("Child custody", "security DEPOSIT")
    assert "Two topics would be called" in refused
    assert 'value="security DEPOSIT"' in refused
    assert "Child custody" in desk.sizes


def test_merging_adds_documents_and_lowers_coherence(desk):
    desk.propose()
    before = desk.nodes["Trade secret"].coherence
    assert "two or more" in desk.press("merge", "Trade secret")
    desk.press("merge", "Trade secret", "Child custody")
    assert sorted(desk.sizes.values()) == [6, 12]
    merged = max(desk.nodes.values(), key=lambda node: node.size)
    assert 0.3 * before < merged.coherence < 0.6 * before


def test_merging_into_an_ancestor_keeps_what_is_below(desk):
    desk.propose()
    desk.nest("Trade secret", "Security deposit")
    desk.nest("Child custody", "Trade secret")
    desk.press("merge", "Trade secret", "Security deposit")
    assert desk.sizes == {"Security deposit": 18, "Child custody": 6}


def test_dropped_topics_are_not_accepted_and_can_come_back(desk):
    desk.propose()
    desk.press("drop", "Child custody")
    desk.press("accept-all")
    assert Concept.objects.count() == 2
    desk.press(f"restore-{desk.number('Child custody')}")
    assert desk.sizes["Child custody"] == 6


def test_accepted_topics_are_linked_concepts_tagged_by_a_person(desk, library):
    desk.propose()
    desk.nest("Trade secret", "Security deposit")
    delete_documents([library.row("trade6")])
    desk.press("accept", "Trade secret")
    assert library.find("descriptor(trade secret)") == TRADE - {"trade6"}
    desk.press("accept", "Security deposit")
    narrower = Topic.objects.get(label="Trade secret").concept
    assert (narrower.status, str(narrower.broader.get())) == ("accepted", "Security deposit")
    assert {*Descriptor.objects.values_list("origin", flat=True)} == {Descriptor.Origin.PERSON}
    assert "has been accepted" in desk.press("drop", "Trade secret")


def test_a_second_proposal_reuses_concepts_and_respects_corrections(desk, library):
    desk.propose()
    desk.press("accept-all")
    remove_descriptor([library.row("trade1")], Topic.objects.get(label="Trade secret").concept_id)
    desk.again()
    desk.press("accept-all")
    assert Concept.objects.count() == 3
    assert library.find("descriptor(trade secret)") == TRADE - {"trade1"}


def test_topics_of_a_private_collection_are_private_until_published(desk, library):
    desk.propose(public=False)
    desk.nest("Trade secret", "Security deposit")
    desk.press("accept-all")
    assert library.find("descriptor(trade secret)") == TRADE
    assert library.find("descriptor(security deposit)") > TRADE
    assert not view_for(AnonymousUser()).find_concepts("trade secret")
    desk.press("publish")
    visitor = view_for(AnonymousUser())
    assert visitor.atlas.get(visitor.find_concepts("trade secret")[0]).broader
    assert not library.find("descriptor(trade secret)", visitor)


def test_other_staff_cannot_reach_a_private_proposal(desk, client, django_user_model):
    job = desk.propose(collection="merger", public=False)
    user = django_user_model.objects.create(username="clerk", is_staff=True)
    client.force_login(user)
    assert client.get(START).status_code == 403
    user.groups.add(Group.objects.get(name="Librarian"))
    assert "merger" not in client.get(START).text
    topic = reverse("admin:taxonomy_topic", args=[desk.number("Trade secret")])
    answers = [
        client.get(job.link),
        client.get(topic),
        client.post(job.link, {"action": "accept-all"}),
        client.post(START, {"collection": desk.collection.pk}),
    ]
    assert [answer.status_code for answer in answers] == [404] * 4
