import pytest

from legalsearch.classifier import applying, proposing, reviewing, sources, storage, training
from legalsearch.classifier.models import Classifier, Proposal
from legalsearch.documents.models import Descriptor
from legalsearch.documents.records import record_from
from legalsearch.documents.tagging import add_descriptor
from legalsearch.index import revisions
from legalsearch.thesaurus.models import Concept
from tests.classifier import examples
from tests.classifier.examples import TROUBLED, descriptors_of

DRONE = {"id": "drone", "title": "Unmanned aircraft", "text": "Rules for unmanned aircraft."}


def proposal(key, label):
    return Proposal.objects.get(document__key=key, concept__labels__text=label)


def test_new_documents_are_classified_as_they_are_loaded(trained):
    own = {"id": "own", "text": TROUBLED, "descriptors": ["wine"]}
    trained.add({"id": "new", "text": TROUBLED}, own, collection="new")
    assert descriptors_of("new") == {"fishing": "model"}
    assert descriptors_of("own") == {"wine": "file"}
    assert trained.find("descriptor(fishing) AND collection(new)") == {"new"}
    assert not trained.find("indexed(fishing) AND collection(new)")


def test_without_a_model_loading_proposes_nothing(indexed):
    indexed.add(DRONE)
    assert not Proposal.objects.exists()


def test_decisions_outlast_training_applying_and_reloading(trained):
    record = {"id": "new", "text": examples.text_on("wine", "fishing", "housing", seed=999) * 2}
    trained.add(record)
    reviewing.decide(trained.view, proposal("new", "wine"), "reject")
    applying.classify(trained.view)
    assert not Proposal.objects.filter(concept__labels__text="wine").exists()
    reviewing.decide(trained.view, proposal("new", "fishing"), "accept")
    training.train(trained.view)
    trained.add(record | {"text": examples.text_on("wine", "railways", seed=998)})
    assert descriptors_of("new") == {"fishing": "person", "railways": "model"}
    assert descriptors_of("new", rejected=True) == {"wine": "model"}


def test_the_model_never_learns_from_itself(trained):
    trained.add(
        *({"id": f"n{n}", "text": examples.text_on("wine", seed=n + 500)} for n in range(3))
    )
    reviewing.decide(trained.view, proposal("n0", "wine"), "accept")
    assert Descriptor.objects.filter(origin=Descriptor.Origin.MODEL).count() == 2
    assert training.train(trained.view).classifiers[0].documents == 121


def test_a_stricter_threshold_moves_descriptors_to_the_queue(trained):
    trained.add({"id": "new", "text": TROUBLED})
    Classifier.objects.update(curve=[])
    applying.classify(trained.view)
    assert not descriptors_of("new") and not trained.find("descriptor(fishing) AND id(new)")
    assert proposal("new", "fishing") in reviewing.queue(trained.view, "waiting")


def test_labels_are_applied_in_one_step_with_no_training_data(library, command):
    library.thesaurus(examples.thesaurus())
    library.add(DRONE, {"id": "other", "text": "Nothing of the kind."})
    assert "--labels" in command("apply")
    assert not descriptors_of("drone")
    command("apply", "--labels")
    command("apply")
    assert descriptors_of("drone") == {"unmanned aircraft": "model"}
    assert library.find("descriptor(unmanned aircraft)") == {"drone"}


def test_a_new_term_reaches_indexed_documents_and_outlasts_the_model(trained, command):
    trained.add(DRONE, DRONE | {"id": "indexed", "descriptors": ["wine"]}, DRONE | {"id": "no"})
    reviewing.decide(trained.view, proposal("no", "unmanned aircraft"), "reject")
    command("apply", "--term", "unmanned aircraft", "--labels")
    command("apply")
    assert trained.find("descriptor(unmanned aircraft)") == {"drone", "indexed"}


def test_a_model_replaces_labels_applied_wholesale_but_not_a_term_asked_for(indexed, command):
    indexed.add({"id": "new", "title": "Wine and housing", "text": TROUBLED})
    command("apply", "--term", "wine", "--labels")
    command("apply", "--labels")
    assert set(descriptors_of("new")) == {"wine", "housing"}
    command("train")
    command("apply")
    assert set(descriptors_of("new")) == {"wine", "fishing"}


def test_only_the_models_own_guesses_keep_a_persons_document_from_training(trained, command):
    trained.add({"id": "whole", "text": "Unmanned aircraft."}, {"id": "begun", "text": TROUBLED})
    rows = [trained.row("whole"), trained.row("begun")]
    add_descriptor(rows, trained.view.find_concepts("wine")[0])
    command("apply", "--term", "unmanned aircraft", "--labels")
    assert descriptors_of("whole") == {"wine": "person", "unmanned aircraft": "model"}
    assert sources.labelled(trained.view)[rows].tolist() == [True, False]


def test_a_private_collections_candidate_terms_stay_within_its_readers(library):
    library.thesaurus(examples.thesaurus())
    records = examples.labelled(rename={"fishing": "Project Kraken"})
    library.add(*records, collection="secret", public=False)
    training.train(library.view)
    text = examples.text_on("fishing", "wine", seed=999) + " Project Kraken"
    library.add({"id": "open", "text": text}, collection="open")
    library.add({"id": "closed", "text": text}, collection="closed", public=False)
    applying.find_term(library.view, "Project Kraken", ["open"])
    told = applying.classify(library.view).lines(library.view)[-1]
    assert "“secret” was not used for “open”: nothing private" in told
    assert descriptors_of("open") == {}
    assert not Proposal.objects.filter(document__key="open", concept__status="candidate")
    assert "Project Kraken" in descriptors_of("closed")


def test_a_collection_with_no_thesaurus_takes_the_model_of_like_documents(trained):
    stars = [f"The comet passed the {word} nebula near Orion." for word in ("red", "blue") * 15]
    trained.add(
        *({"text": one, "descriptors": [one.split()[4]]} for one in stars), collection="sky"
    )
    training.train(trained.view)
    assert len(storage.usable(trained.view)) == 2
    trained.add({"id": "fish", "text": examples.text_on("fishing", seed=999)}, collection="a")
    trained.add({"id": "star", "text": stars[0]}, collection="b")
    assert ("fishing" in descriptors_of("fish"), "red" in descriptors_of("star")) == (True, True)


def merge(loser, survivor):
    with revisions.write() as touched:
        heir = Concept.objects.get(labels__text=survivor)
        Concept.objects.filter(labels__text=loser).update(status="merged", successor=heir)
        touched.thesaurus = True


def test_a_merge_does_not_bring_back_what_was_rejected(library, command):
    library.thesaurus(examples.thesaurus())
    library.add({"id": "new", "title": "Wine and housing", "text": "Nothing more."})
    command("apply")
    reviewing.decide(library.view, proposal("new", "wine"), "reject")
    merge("housing", "taxation")
    taxation = library.view.find_concepts("taxation")[0]
    assert reviewing.queue(library.view, "labels", concept=taxation).count() == 1
    merge("taxation", "wine")
    assert reviewing.apply_labels(library.view) == 0
    assert not library.find("descriptor(wine)")


@pytest.mark.parametrize(("rejected", "other"), [("wine", "fishing"), ("fishing", "wine")])
@pytest.mark.parametrize("merged_first", [True, False])
def test_a_rejection_covers_both_of_two_merged_concepts(trained, rejected, other, merged_first):
    trained.add({"id": "new", "text": examples.text_on("wine", "fishing", seed=999) * 2})
    assert set(descriptors_of("new")) == {"wine", "fishing"}
    if merged_first:
        merge(other, rejected)
    reviewing.decide(trained.view, proposal("new", rejected), "reject")
    if not merged_first:
        merge(other, rejected)
        applying.classify(trained.view)
    assert not descriptors_of("new")


def test_a_file_that_indexes_a_document_ends_the_models_guesses(trained, command):
    record = {"id": "new", "title": "Unmanned aircraft", "text": TROUBLED}
    trained.add(record)
    command("apply", "--term", "unmanned aircraft", "--labels")
    assert "fishing" in descriptors_of("new")
    trained.add(record | {"descriptors": ["wine"]})
    assert descriptors_of("new") == {"wine": "file", "unmanned aircraft": "model"}
    assert not trained.find("descriptor(fishing) AND id(new)")
    assert not Proposal.objects.filter(pinned=False).exists()


def test_a_deleted_models_descriptors_can_still_be_reviewed(trained):
    trained.add({"id": "new", "text": TROUBLED})
    Classifier.objects.all().delete()
    applying.classify(trained.view)
    assert list(reviewing.queue(trained.view, "applied")) == [proposal("new", "fishing")]


def test_an_undated_document_is_dated_by_its_heading(library):
    records = [
        {"id": "a", "text": "Regulation of 24 July 1985 amending that of 2 May 1970."},
        {"id": "b", "text": "Regulation of 24 July 1985", "date": "1990-01-02"},
        {"id": "c", "text": "No date here. " * 30 + "It was on 24 July 1985."},
    ]
    library.add(*records)
    stored = sources.words_of_rows(library.view, [library.row(key) for key in "abc"], "en")
    asked = proposing.words_of_records(list(map(record_from, records)), "en")
    assert stored.dates == asked.dates == [19850724, 19900102, 0]


def test_a_document_is_not_learnt_from_until_its_likely_proposals_are_judged(trained):
    Classifier.objects.update(curve=[])
    trained.add({"id": "new", "text": examples.text_on("wine", "fishing", seed=999) * 2})
    reviewing.decide(trained.view, proposal("new", "wine"), "accept")
    assert not sources.labelled(trained.view)[trained.row("new")]
    reviewing.decide(trained.view, proposal("new", "fishing"), "reject")
    assert sources.labelled(trained.view)[trained.row("new")]
