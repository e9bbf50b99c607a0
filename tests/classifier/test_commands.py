import io
import json

import pytest
from django.core.management import CommandError, call_command

from legalsearch.classifier import storage
from legalsearch.classifier.models import Classifier, Part
from legalsearch.documents.models import Collection
from legalsearch.index import revisions
from legalsearch.thesaurus.models import Concept, Label
from tests.classifier import examples
from tests.classifier.examples import TROUBLED


def labels(answer):
    return [one["label"] for one in answer["descriptors"]]


def test_suggest_prints_one_line_a_document(trained, suggest):
    fish, nothing = suggest(TROUBLED, "Zzz.")
    assert (fish["id"], nothing) == ("q0", {"id": "q1", "descriptors": []})
    best = fish["descriptors"][0]
    assert best.pop("score") > 0.8
    assert best == {
        "label": "fishing",
        "notation": "fis",
        "uri": "https://example.org/tests/fishing",
        "accepted": True,
        "basis": "model",
    }


def test_suggest_answers_the_good_records_and_names_the_bad(trained, tmp_path):
    path, output, errors = tmp_path / "asked.jsonl", io.StringIO(), io.StringIO()
    path.write_text('{"id": "a", "text": ""}\n{oops\n' + json.dumps({"id": "b", "text": TROUBLED}))
    with pytest.raises(CommandError, match="no line: 2"):
        call_command("classifier", "suggest", str(path), "--json", stdout=output, stderr=errors)
    assert json.loads(output.getvalue())["id"] == "b"
    assert "line 1: “text” is missing" in errors.getvalue() and "line 2" in errors.getvalue()


@pytest.mark.parametrize("filed_as", ["en", "es"])
def test_a_text_that_reads_as_portuguese_finds_the_model_that_knows_its_words(
    library, command, suggest, filed_as
):
    joining = " de la que se para por" * 3
    library.thesaurus(examples.thesaurus())
    library.add(
        *(
            one | {"text": one["text"] + joining, "language": filed_as}
            for one in examples.labelled()
        )
    )
    command("train")
    alike, foreign = suggest(
        examples.text_on("wine", seed=999) + joining, "O réu não pagou a renda do prédio ao autor."
    )
    assert (labels(alike)[0], labels(foreign)) == ("wine", [])


def test_a_reordered_thesaurus_with_a_term_gone_changes_nothing_else(trained, suggest):
    text = examples.text_on("wine", "housing", seed=999)
    [before] = suggest(text)
    trained.thesaurus(examples.thesaurus([s for s in reversed(examples.SUBJECTS) if s != "wine"]))
    assert "wine" in labels(before)
    kept = [one for one in before["descriptors"] if one["label"] != "wine"]
    assert suggest(text)[0]["descriptors"] == kept


def test_renames_and_merges_follow_the_concept(trained, suggest):
    with revisions.write() as touched:
        Label.objects.filter(text="fishing").update(text="sea fisheries")
        fishing = Concept.objects.get(notation="fis")
        Concept.objects.filter(notation="win").update(status="merged", successor=fishing)
        touched.thesaurus = True
    found = labels(suggest(examples.text_on("wine", "fishing"))[0])
    assert found[0] == "sea fisheries"
    assert "wine" not in found and len(found) == len(set(found))


def test_descriptors_that_the_thesaurus_lacks_get_one_summary(library, command, suggest):
    library.thesaurus(examples.thesaurus(["fishing", "wine", "pensions", "taxation"]))
    library.add(*examples.labelled())
    [summary] = [line for line in command("train").splitlines() if "lacks" in line]
    assert ": 2 (" in summary and "railways" in summary and "housing" in summary
    assert labels(suggest(TROUBLED)[0])[0] == "fishing"


def test_a_model_survives_the_import_of_its_thesaurus(library, command, suggest):
    library.add(*examples.labelled())
    command("train")
    library.thesaurus(examples.thesaurus())
    best = suggest(TROUBLED)[0]["descriptors"][0]
    assert (best["notation"], best["accepted"]) == ("fis", True)


def test_labels_speak_for_unused_and_new_concepts(trained, suggest):
    new = ':bees a skos:Concept ; skos:prefLabel "bee keeping"@en .'
    trained.thesaurus(examples.thesaurus(extra=new))
    [answer] = suggest(f"{TROUBLED} An unmanned aircraft saw it. So much for bee keeping.")
    assert {"fishing", "unmanned aircraft", "bee keeping"} <= set(labels(answer))
    assert [one["label"] for one in answer["descriptors"] if one["accepted"]] == ["fishing"]


def test_one_model_for_each_language_from_several_collections(indexed, command, suggest):
    indexed.add(*examples.labelled(30), collection="more")
    swapped = examples.labelled(60, {"fishing": "wine", "wine": "fishing"})
    indexed.add(*({**one, "language": "pt"} for one in swapped), collection="outra")
    indexed.add({"text": "Wein", "language": "de", "descriptors": ["wine"]}, collection="andere")
    assert "andere (German): training needs 20 documents" in command("train")
    assert [(one.language, one.documents) for one in Classifier.objects.all()] == [
        ("en", 150),
        ("pt", 60),
    ]
    answers = suggest({"text": TROUBLED, "language": "pt"}, TROUBLED)
    assert [labels(answer)[0] for answer in answers] == ["wine", "fishing"]


@pytest.mark.parametrize(
    ("documents", "reason"),
    [
        (["No descriptors."], "nothing to learn from"),
        (examples.labelled(19), "needs 20 documents with descriptors, and found 19"),
        ([{"text": f"w{n}", "descriptors": [f"term {n}"]} for n in range(25)], "too few"),
    ],
)
def test_training_says_why_it_cannot(library, command, documents, reason):
    library.add(*documents)
    with pytest.raises(CommandError, match=reason):
        command("train")


def test_a_precision_out_of_reach_is_said_and_never_lowered(library, command, suggest):
    records = examples.labelled()
    for noisy in records[::3]:
        noisy["descriptors"] = ["other"]
    library.add(*records)
    said = command("train", "--precision", "99%")
    assert "does not reach 99%" in said and "classifier apply --precision" in said
    assert not any(one["accepted"] for one in suggest(TROUBLED)[0]["descriptors"])
    command("apply", "--precision", "0.55")
    command("train")
    assert Classifier.objects.get().precision == 55
    assert suggest(examples.text_on("fishing", seed=999))[0]["descriptors"][0]["accepted"]


def test_the_old_model_serves_when_storing_a_new_one_fails(trained, command, suggest, monkeypatch):
    before = suggest(TROUBLED)
    with monkeypatch.context() as patch:
        patch.setattr(Part, "save", lambda *args, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            command("train")
    storage.load.cache_clear()
    assert suggest(TROUBLED) == before
    command("train")
    assert Classifier.objects.count() == 1


def test_a_model_goes_with_the_collection_it_learnt_from(trained):
    Collection.objects.get(name="indexed").delete()
    assert not Part.objects.exists()


def test_evaluate(trained, command, tmp_path):
    assert "(chosen)" in command("evaluate")
    assert "flatter" in command("evaluate", "--collection", "indexed")
    path = tmp_path / "checked.jsonl"
    record = {"id": "a", "text": TROUBLED, "descriptors": ["fis", "whaling"]}
    path.write_text(json.dumps(record))
    said = command("evaluate", path)
    assert "are right: 100.0%" in said and "are applied: 50.0%" in said and "missed: 1" in said


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["suggest", "absent.jsonl"], "absent.jsonl: No such file"),
        (["train", "--collection", "absent"], "no collection named “absent”"),
        (["apply", "--thesaurus", "absent"], "no thesaurus named “absent”"),
        (["apply", "--term", "absent"], "no term “absent”"),
        (["apply", "--precision", "100"], "from 50 to 99"),
        (["apply", "--precision", "80"], "No model is trained"),
        (["evaluate"], "No model is trained"),
    ],
)
def test_refusals_name_the_cause(library, command, words, reason):
    library.add("Some text.")
    with pytest.raises(CommandError, match=reason):
        command(*words)
