import numpy as np
import pytest
from django.contrib.auth.models import AnonymousUser

from clustering.candidates import IN_TITLE, Evidence
from clustering.rows import SparseRows
from clustering.rules import describe
from legalsearch.index import snapshot
from legalsearch.index.view import view_for
from legalsearch.query import tree
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading
from legalsearch.taxonomy import themes as module
from legalsearch.taxonomy.themes import SAMPLE_SIZE, themes
from tests.taxonomy.firm import FAX, SUBJECTS, papers


def scatter(view, query=None, asked=""):
    hits = view.match(query or tree.Everything())
    return themes(view, hits.sample(SAMPLE_SIZE), frozenset(asked.split()))


def test_each_subject_becomes_a_query_for_just_its_papers(library):
    library.add(*papers(3))
    found = {theme.label: theme for theme in scatter(library.view)}
    assert set(found) == {subject.capitalize() for subject in SUBJECTS}
    theme = found["Trade secret"]
    assert library.find(theme.tree) == {"trade1", "trade2", "trade3"}
    assert library.find(parse(reading(theme.tree)).tree) == library.find(theme.tree)
    assert set(theme.terms) & {"engineer", "competitor", "injunction"}


def test_a_theme_scatters_again_under_new_labels(library):
    kinds = ["A customer list is a trade secret.", "The yeast strain is a trade secret."]
    library.add(*papers(4, {"child": SUBJECTS["child custody"]}), *kinds * 2)
    again = scatter(library.view, tree.Phrase(("trade", "secret")), "trade secret")
    assert {one.label for one in again} == {"Customer list", "Yeast strain"}


def test_what_was_asked_is_no_label(library):
    library.add(*papers())
    labels = {theme.label for theme in scatter(library.view, asked="trade secrets")}
    assert "Trade secret" not in labels
    assert "Child custody" in labels


@pytest.mark.parametrize("budget", [1_000_000, 15_000])
def test_long_texts_that_mention_everything_are_still_divided(library, monkeypatch, budget):
    monkeypatch.setattr(module, "_MOST_WORDS_READ", budget)
    filler = "Nothing turns on a trade secret, child custody or a security deposit. "
    filler += "It is so. " * 450
    library.add(*({**one, "text": one["text"] * 4 + filler} for one in papers(4)))
    found = {theme.label: theme for theme in scatter(library.view)}
    assert library.find(found["Child custody"].tree) == {"child1", "child2", "child3", "child4"}


def test_titles_name_acts_and_boilerplate_does_not(library):
    subjects = ["export refunds on cane sugar", "fishing quotas for Baltic cod"]
    library.add(
        *(
            {
                "title": f"Regulation {number}/2001 on {subjects[number % 2]}"
                + " (Text with EEA relevance)" * (number % 2),
                "text": "Having regard to the opinion of the Standing Committee." * (number % 2),
            }
            for number in range(8)
        )
    )
    found = scatter(library.view)
    assert [len(library.find(theme.tree)) for theme in found] == [4, 4]
    for theme in found:
        assert theme.tree.name == "title"
        assert theme.label.lower() in " ".join(subjects).lower()


def test_stationery_drafts_and_fax_sheets_make_no_themes(library):
    signed = [
        {**one, "text": f"From: {name}\n{one['text']}\n{name}\nHale & Brook LLP"}
        for one, name in zip(papers(4), ["Ruth Hale", "Omar Brook"] * 6, strict=True)
    ]
    draft = "The piano is in the hall, and the key to the piano is with the porter. " * 2
    library.add(*signed, *[draft] * 4, *(f"{FAX} {number}" for number in range(4)))
    labels = {theme.label for theme in scatter(library.view)}
    assert labels == {subject.capitalize() for subject in SUBJECTS}


def test_copies_of_a_few_forms_are_divided_by_form(library):
    library.add(*[" ".join(sentences) for sentences in SUBJECTS.values()] * 4)
    assert [len(library.find(theme.tree)) for theme in scatter(library.view)] == [4, 4, 4]


def test_phrases_that_overlap_are_not_counted_as_two_uses():
    words = [("tax", "lien"), ("lien", "notice"), ("yacht",)]
    uses = [[1, 1, 0]] * 4 + [[1, 0, 0]] * 2 + [[0, 0, 1]] * 6
    bodies, levels = SparseRows.of(uses), np.array([IN_TITLE, 1, 2])
    merits = np.array([[0, 0, 0], [1, 0.3, 1], [1, 0.3, 1]], np.float32)
    evidence = Evidence(SparseRows.of(np.zeros((12, 3))), bodies, levels, merits)
    rules = describe(evidence, np.repeat([0, 1], [4, 8]), words.__getitem__, frozenset())
    assert [rule.times for rule in rules if 0 in rule.phrases] == [1]


def test_private_documents_change_nothing(library):
    public = library.add(*papers())
    before = scatter(view_for(AnonymousUser()))
    public.documents.all().delete()
    # Loaded first and in another order, they give every word another number.
    library.add(*papers(20)[::-1], collection="private", public=False)
    library.add(*papers())
    snapshot.rebuild()
    assert before
    assert scatter(view_for(AnonymousUser())) == before


@pytest.mark.parametrize(
    "texts",
    [
        ["The lease of a farm."] * 2,
        ["The lease of a farm."] * 9,
        ["It is so."] * 9,
        [{"title": "12"}] * 9,
        ["apple", "pear", "plum", "fig", "lime"],
    ],
)
def test_sets_that_cannot_be_divided_have_no_themes(library, texts):
    library.add(*texts)
    assert scatter(library.view) == []
