import random

import pytest

from legalsearch.errors import UserError
from legalsearch.thesaurus import facts, store
from legalsearch.thesaurus.editing import Draft, editing, undo
from legalsearch.thesaurus.models import Concept, Edit
from legalsearch.thesaurus.previews import Shift, preview


@pytest.fixture(autouse=True)
def law(desk):
    return desk.load().thesaurus


def everything():
    return store.read(Concept.objects.all())


def edit(desk, label, action, *arguments):
    with editing(desk.concept(label)) as draft:
        getattr(draft, action)(*arguments)
    return draft.edit


def test_a_term_cannot_go_under_its_own_grandchild(desk):
    with pytest.raises(UserError, match="loop: civil law > contract > sale > civil law"):
        edit(desk, "civil law", "move", desk.number("sale"), [])


def test_a_clashing_preferred_label_is_refused(desk, law):
    before = everything()
    with pytest.raises(UserError, match="“tort” is already"), editing(law) as draft:
        draft.rewrite({("preferred", "en", "Tort")})
    assert everything() == before
    with editing(law) as draft:
        draft.rewrite({("preferred", "pt", "Tort")})
    assert draft.edit.summary == "Added “Tort”"


def test_merge_hands_over_documents_children_and_labels(desk, library):
    library.add({"descriptors": ["tort"]}, {"descriptors": ["sale"]})
    merging = edit(desk, "tort", "merge", desk.number("contract"))
    assert desk.linked("contract", "narrower") == ["lease", "negligence", "nuisance", "sale"]
    assert desk.linked("dismissal", "related") == ["contract"]
    assert library.find("descriptor(tort)") == library.find("descriptor(contract)") == {"d1", "d2"}
    undo(merging)
    assert library.find("descriptor(tort)") == {"d1"}


@pytest.mark.parametrize(
    ("merged", "survivor", "broader"),
    [
        ("sale", "civil law", []),
        ("contract", "sale", ["civil law"]),
        ("sale", "tort", ["civil law", "contract"]),
    ],
)
def test_where_the_survivor_stands(desk, merged, survivor, broader):
    edit(desk, merged, "merge", desk.number(survivor))
    assert desk.linked(survivor, "broader") == broader


def test_a_preview_tells_the_counts_that_follow(desk, library):
    library.add({"descriptors": ["sale"]}, {"descriptors": ["sale", "tort"]})
    draft = Draft(desk.concept("contract"))
    draft.move(desk.number("dismissal"), [desk.number("civil law")])
    seen = preview(library.view, draft)
    assert seen.total == 2
    assert seen.shifts == [
        Shift("civil law", 2, 1),
        Shift("dismissal", 0, 2),
        Shift("labour law", 0, 2),
    ]
    edit(desk, "contract", "move", desk.number("dismissal"), [desk.number("civil law")])
    for shift in seen.shifts:
        assert len(library.find(f"descriptor({shift.name})")) == shift.after


def test_undo_refuses_to_overwrite_a_later_edit(desk):
    first = edit(desk, "sale", "move", desk.number("tort"), [desk.number("contract")])
    second = edit(desk, "sale", "move", None, [desk.number("tort")])
    with pytest.raises(UserError, match="“sale” has been changed since"):
        undo(first)
    undo(second)
    undo(first)
    assert desk.linked("sale", "broader") == ["contract"]
    with pytest.raises(UserError, match="undone already"):
        undo(first)


def test_undo_deletes_a_new_concept_and_leaves_its_documents_a_candidate(desk, law, library):
    edits = []
    for label in ("loan", "gift"):
        with editing(law) as draft:
            draft.rewrite({("preferred", "en", label), ("related", "", str(desk.number("sale")))})
        edits.append(draft.edit)
    library.add({"descriptors": ["gift"]})
    undo(edits[0])
    assert desk.linked("sale", "related") == ["gift"]
    undo(edits[1])
    assert desk.linked("sale", "related") == []
    assert desk.term("gift").status == "candidate"
    assert library.find("descriptor(gift)") == {"d1"}


def random_edit(chance):
    one, other = chance.sample(list(Concept.objects.order_by("pk")), 2)
    with editing(one) as draft:
        chance.choice([
            lambda: draft.merge(other.pk),
            lambda: draft.move(other.pk, facts.values(draft.facts, "broader")),
            lambda: draft.deprecate(other.pk),
            lambda: draft.rewrite(draft.facts | {("related", "", str(other.pk))}),
            draft.accept,
        ])()  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_undone_backwards_leave_what_there_was(seed):
    chance, start = random.Random(seed), everything()
    for _ in range(25):
        try:
            random_edit(chance)
        except UserError:
            continue
    edits = list(Edit.objects.exclude(changes={}).order_by("-pk"))
    assert len(edits) > 3
    for each in edits:
        undo(each)
    assert everything() == start


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_any_order_leaves_a_sound_thesaurus(seed):
    chance = random.Random(seed)
    for _ in range(40):
        try:
            if chance.random() < 0.5:
                random_edit(chance)
            else:
                undo(chance.choice(Edit.objects.order_by("pk")))
        except UserError:
            continue
        concepts = everything()
        assert not facts.find_loops(concepts, concepts)
        for key, held in concepts.items():
            assert facts.MERGED not in concepts[facts.survivor(concepts, key)]
            assert all(("related", "", key) in concepts[o] for o in facts.values(held, "related"))
            for other in facts.values(held, "broader") + facts.values(held, "related"):
                assert facts.MERGED not in held | concepts[other]
