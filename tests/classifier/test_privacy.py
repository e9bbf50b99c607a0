import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from legalsearch.classifier import applying, storage, training
from legalsearch.classifier.models import Classifier, Proposal
from legalsearch.documents.models import Collection
from tests.classifier import examples
from tests.classifier.examples import TROUBLED
from tests.worlds import in_both_worlds, said

# The same words under other descriptors, which would teach a shared model otherwise.
CONTRARY = examples.labelled(60, rename={"fishing": "wine", "wine": "Project Kraken"})


def reader_of(name, *collections):
    user, group = User.objects.create(username=name), Group.objects.create(name=name)
    user.groups.add(group)
    group.collection_set.set(Collection.objects.filter(name__in=collections))
    return user


def sources():
    return sorted(sorted(map(str, one.collections.all())) for one in Classifier.objects.all())


@pytest.mark.parametrize("reads", [[], ["ours"]], ids=["a visitor", "one grant of two"])
def test_proposals_are_the_same_whether_or_not_an_unreadable_collection_exists(library, reads):
    def story(hidden):
        if hidden:  # With no thesaurus, it is the first to use each descriptor.
            library.add(*CONTRARY[::-1], collection="theirs", public=False)
        library.add(*examples.labelled(60), {"id": "bare", "text": TROUBLED}, collection="reports")
        ours = examples.labelled(30, rename={"housing": "railways"})
        library.add(*ours, {"id": "memo", "text": TROUBLED}, collection="ours", public=False)
        client, ana = Client(), reader_of("ana", "ours")
        if reads:
            client.force_login(ana)
        reader_of("rui", "ours", "theirs")
        training.train(library.view)
        applying.classify(library.view)
        library.add({"id": "new", "text": f"{TROUBLED} A vineyard."}, collection="reports")
        text = f"{TROUBLED} {examples.text_on('wine', seed=999)} Project Kraken"
        proposals = Proposal.objects.filter(document__collection__name__in=["reports", *reads])
        return [
            said(client.post("/api/suggest", {"text": text}, "application/json")),
            said(client.post("/api/suggest", {"text": text, "thesaurus": "?"}, "application/json")),
            said(client.post("/suggest/", {"text": text})),
            sorted((one.document.key, str(one.concept), one.score) for one in proposals),
        ]

    without, beside = in_both_worlds(story)
    assert without == beside
    assert '"basis": "model"' in beside[0][1]
    assert {one[0] for one in beside[3]} >= {"bare", "new"}


def test_each_audience_keeps_one_model_and_its_precision(trained):
    trained.add(*CONTRARY, collection="theirs", public=False)
    training.train(trained.view, ["theirs"], precision=70)
    assert sources() == [["indexed"], ["theirs"]]
    for _again in range(2):
        training.train(trained.view)
        assert sources() == [["indexed"], ["indexed", "theirs"]]
    [fullest] = storage.fullest(trained.view, "en")
    assert fullest.documents == 180
    training.train(trained.view, ["indexed"])
    assert sources() == [["indexed"]] and Classifier.objects.get().precision == 90


def test_a_librarian_is_told_how_the_firms_know_how_can_serve_a_matter(trained):
    know_how = trained.add(*CONTRARY, collection="know-how", public=False)
    trained.add(*examples.labelled(20), collection="other", public=False)
    trained.add({"id": "memo", "text": TROUBLED}, collection="matter", public=False)
    team = reader_of("team", "matter")
    team.groups.add(reader_of("firm", "know-how").groups.get())

    def classify():
        training.train(trained.view)
        result = applying.classify(trained.view, ["matter"])
        [used] = result.classifiers
        return know_how.pk in used.sources, result.lines(trained.view)[2:]

    served, [advice] = classify()
    assert not served and "every group that reads “matter” as a reader of “know-how” too" in advice
    know_how.readers.add(Group.objects.get(name="team"))
    assert classify() == (True, [])


def test_a_few_tagged_documents_in_each_matter_cost_no_model_of_their_own(trained):
    def train_with(*matters):
        for name in matters:
            trained.add(*examples.labelled(8), collection=name, public=False)
            reader_of(name, name)
        return training.train(trained.view).notes

    assert train_with("a", "b") == ["Left out until they have 20 documents with descriptors: a, b."]
    assert sources() == [["indexed"]]
    assert train_with("c") == []
    assert sources() == [["a", "b", "c", "indexed"], ["indexed"]]
