import numpy as np
import pytest

from clustering import measures
from clustering.rows import SparseRows


def test_entropy_and_purity():
    classes = list("aabb")
    assert (measures.entropy([0, 0, 1, 1], classes), measures.purity([0, 0, 1, 1], classes)) == (
        0,
        1,
    )
    assert measures.entropy([0, 1, 0, 1], classes) == pytest.approx(1)
    assert measures.entropy([0, 0, 0, 1], classes) == pytest.approx(0.75 * 0.918296)
    assert measures.purity([0, 0, 0, 1], classes) == 0.75
    assert measures.entropy([0, 1], ["a", "a"]) == 0


@pytest.mark.parametrize(("beta", "expected"), [(0.5, 5 / 6), (1, 2 / 3), (2, 5 / 9)])
def test_f_of_a_class_cut_in_half(beta, expected):
    assert measures.f_measure([0, 0, 1, 1], list("aaaa"), beta) == pytest.approx(expected)


def test_similarities_are_the_means_over_pairs():
    rows = SparseRows.of(np.random.default_rng(0).random((6, 4))).unit()
    cosines = rows.to_dense() @ rows.to_dense().T
    within, between = measures.similarities(rows, np.array([0, 0, 0, 1, 1, 2]))
    assert within == pytest.approx([cosines[[0, 0, 1], [1, 2, 2]].mean(), cosines[3, 4], 0], 1e-4)
    assert between[0] == pytest.approx(cosines[:3, 3:].mean(), 1e-4)
