import numpy as np
import pytest

from clustering.groups import STRICTLY_DISJOINT, Goal, Incidence, Merits, choose_groups, spread_of


def choose(documents, goal=Goal(), barred=(), order=None, inherited=()):  # noqa: B008
    labels = np.array([label for one in documents for label in one], np.int32)
    bounds = np.cumsum([0, *map(len, documents)])
    size = int(labels.max(initial=0)) + 1
    allowed = ~np.isin(np.arange(size), barred)
    merits = Merits(allowed, np.zeros(size), np.full(size, 0.1))
    incidence = Incidence(bounds, labels, ~np.isin(labels, inherited))
    rows = np.arange(len(documents)) if order is None else order
    return choose_groups(spread_of(incidence, rows, size), merits, goal)


def random_documents(seed, count=400):
    random = np.random.default_rng(seed)
    return [set(random.zipf(1.4, random.integers(0, 5)) % 60) for _ in range(count)]


@pytest.mark.parametrize("documents", [[], [[]], [[], [], []], [[1], [2], [3]], [[1]] * 5])
def test_nothing_to_divide_gives_no_groups(documents):
    assert len(choose(documents).labels) == 0


def test_a_label_on_nearly_all_and_a_barred_one_are_passed_over():
    documents = [[0, 1, 3]] * 5 + [[0, 2]] * 4 + [[4]]
    assert choose(documents, barred=[1]).labels.tolist() == [3, 2]


def test_an_assigned_label_beats_its_ancestor_of_the_same_size():
    documents = [[0, 1]] * 4 + [[2]] * 4
    assert sorted(choose(documents, inherited=[0]).labels) == [1, 2]


def test_revising_replaces_a_large_label_that_blocks_better_ones():
    documents = [[0, 1 + n % 5] for n in range(55)] + [[1 + n % 5] for n in range(20)] + [[6]] * 25
    greedy = choose(documents, Goal(revisions=0))
    revised = choose(documents)
    assert 0 in greedy.labels
    assert (sorted(revised.labels), revised.covered) == ([1, 2, 3, 4, 5, 6], 100)


@pytest.mark.parametrize("seed", range(8))
def test_sizes_and_cover_are_true_in_any_order(seed):
    documents = random_documents(seed)
    groups = choose(documents)
    shuffled = choose(documents, order=np.random.default_rng(seed).permutation(len(documents)))
    assert groups.labels.tolist() == shuffled.labels.tolist()
    assert 2 <= len(groups.labels) <= 20
    assert groups.sizes.tolist() == [sum(one in d for d in documents) for one in groups.labels]
    assert groups.covered == sum(bool(d & set(groups.labels)) for d in documents)


@pytest.mark.parametrize("seed", range(8))
def test_strictly_disjoint_groups_share_nothing(seed):
    groups = choose(random_documents(seed), Goal(overlap_cost=STRICTLY_DISJOINT))
    assert groups.covered == groups.sizes.sum() > 0
