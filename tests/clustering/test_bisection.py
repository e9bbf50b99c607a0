import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

from clustering import measures, soft
from clustering.bisection import cluster
from clustering.estimators import Hierarchy, RepeatedBisection, SoftByCase, SoftBySegment
from clustering.hierarchy import grow
from clustering.rows import SparseRows, side_by_side, tfidf


def planted(subjects, each=20, noise=0.15):
    """Counts in which every subject has ten words of its own."""
    classes = np.repeat(np.arange(subjects), each)
    own = classes[:, None] == np.arange(10 * subjects) // 10
    return np.random.default_rng(1).poisson(np.where(own, 2, noise)), classes


def worth(dense, labels, criterion):
    groups = [dense[labels == one] for one in set(labels)]
    lengths = np.array([np.linalg.norm(group.sum(axis=0)) for group in groups])
    return lengths.sum() if criterion == "i2" else (lengths**2 / list(map(len, groups))).sum()


@pytest.mark.parametrize("criterion", ["i1", "i2"])
@pytest.mark.parametrize("subjects", [2, 5, 20])  # Twenty need a second block of lanes.
def test_planted_subjects_are_found(criterion, subjects):
    counts, classes = planted(subjects, noise=0.05)
    assert measures.purity(cluster(tfidf(counts), subjects, criterion=criterion), classes) == 1


@pytest.mark.parametrize("criterion", ["i1", "i2"])
def test_no_single_move_improves_the_result(criterion):
    rows = tfidf(planted(3, each=12, noise=1)[0])
    dense, labels = rows.to_dense().astype(float), cluster(rows, 5, criterion=criterion)
    reached = worth(dense, labels, criterion)
    for row in np.flatnonzero(np.bincount(labels)[labels] > 1):
        for other in range(5):
            moved = np.where(np.arange(len(labels)) == row, other, labels)
            assert worth(dense, moved, criterion) <= reached + 1e-4


def test_a_seed_fixes_the_result_and_the_largest_comes_first():
    rows = tfidf(planted(4, noise=1)[0])
    labels = cluster(rows, 7, seed=3)
    assert (labels == cluster(rows.to_scipy(), 7, seed=3)).all()
    assert (np.diff(np.bincount(labels)) <= 0).all()


@pytest.mark.parametrize("matrix", [np.zeros((6, 3)), np.ones((6, 3)), np.eye(6)])
@pytest.mark.parametrize("k", [1, 4, 6])
def test_no_cluster_is_empty_even_when_nothing_tells_rows_apart(matrix, k):
    assert set(cluster(SparseRows.of(matrix).unit(), k)) == set(range(k))


def test_bad_requests_are_refused():
    with pytest.raises(ValueError, match="at least 1"):
        cluster(np.eye(3), 0)
    with pytest.raises(ValueError, match="criterion"):
        cluster(np.eye(3), 2, criterion="h1")
    with pytest.raises(ValueError, match="finite"):
        cluster([[1, np.nan]], 1)
    with pytest.raises(ValueError, match="3 cannot fill 4"):
        RepeatedBisection(4).fit(np.eye(3))
    with pytest.raises(ValueError, match="owners"):
        SoftBySegment(2).fit(np.eye(3), owners=[0, 1, -1])
    with pytest.raises(ValueError, match="negative"):
        tfidf([[1, -1]])


def test_a_fraction_of_a_count_weighs_less_but_not_below_nothing():
    weights = tfidf([[0.1, 1, 3]]).data
    assert 0 < weights[0] < weights[1] < weights[2]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [RepeatedBisection(2), SoftByCase(2), Hierarchy((3,))])
def test_estimators_keep_scikit_learns_conventions(estimator):
    check_estimator(estimator)


def test_sparse_rows_agree_with_dense_arithmetic():
    dense = np.array([[0, 0, 0], [3, 0, 4], [0, 0, 0], [0, 2, 0], [0, 0, 0]], np.float32)
    rows = SparseRows.of(csr_array(dense))
    assert (rows.transposed().to_dense() == dense.T).all()
    assert (rows.take(np.array([3, 0, 1])).to_dense() == dense[[3, 0, 1]]).all()
    assert (rows.columns(np.array([False, True, True])).to_dense() == dense[:, 1:]).all()
    assert (side_by_side(rows, rows).to_dense() == np.hstack([dense, dense])).all()
    assert (np.vstack([part.to_dense() for part in rows.split(2)]) == dense).all()
    assert rows.unit().to_dense()[1] == pytest.approx([0.6, 0, 0.8])


def test_estimators_clone_and_predict():
    counts, classes = planted(3)
    rows = tfidf(counts)
    fitted = clone(RepeatedBisection(3, criterion="i1")).fit(rows)
    assert (fitted.predict(rows) == fitted.labels_).all()
    assert measures.purity(fitted.labels_, classes) == 1
    assert clone(SoftByCase(3, threshold=2)).get_params()["threshold"] == 2


def test_a_hierarchy_nests_and_leaves_small_or_tight_clusters_whole():
    rows = tfidf(planted(4)[0])
    fitted = Hierarchy((2, 2)).fit(rows)
    assert len(set(fitted.labels_)) == 4
    for branch in fitted.tree_.children:
        assert sorted(np.concatenate([one.members for one in branch.children])) == [*branch.members]
    assert len(grow(rows, (4, 2), leaf_size=15).descendants()) == 4
    assert len(grow(rows, (4, 2), tight=0.3).descendants()) == 4


def test_parts_of_one_subject_are_joined_at_the_top():
    counts, classes = planted(3)
    tops = grow(tfidf(counts), (7,), alike=0.55).children
    assert sorted(classes[one.members].tolist() for one in tops) == classes.reshape(3, -1).tolist()


def test_a_document_joins_the_clusters_of_its_segments():
    rows = np.eye(2)[[0, 1, 0, 0, 1]]
    fitted = SoftBySegment(2).fit(rows, owners=[0, 0, 1, 1, 2])
    assert fitted.memberships_.tolist() == [[True, True], [True, False], [False, True]]


def test_a_case_on_three_subjects_joins_the_tightest_other_first():
    subjects = np.repeat(np.arange(3), 20)
    dense = np.hstack([np.eye(3)[subjects], np.diag(subjects == 1)])  # The second is loose.
    dense[0, :3] = 1
    rows = SparseRows.of(dense).unit()
    assert soft.by_case(rows, subjects).sum(axis=1).tolist() == [3] + [1] * 59
    assert soft.by_case(rows, subjects, most=2)[0].tolist() == [True, False, True]
    assert soft.by_case(rows, subjects, threshold=10).sum() == 60
    assert SoftByCase(3).fit(rows).memberships_[0].all()
