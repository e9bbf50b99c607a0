import numpy as np
from scipy import sparse

from clustering.space import Vectors, unit
from clustering.universe import find_issues, shared_by, without_strays


def vectors(rows):
    rows = unit(np.array(rows, np.float32))
    return Vectors(rows, sparse.csr_array(rows))


def test_near_copies_make_one_issue_however_many_they_are():
    subjects = np.repeat([0, 1, 2], [900, 30, 30])
    noise = 0.05 * np.random.default_rng(0).random((960, 3))
    issues = find_issues(vectors(np.eye(3)[subjects] + noise))
    assert len(set(issues)) == len(set(zip(issues, subjects, strict=True))) == 3


def test_a_segment_is_no_witness_to_its_own_fit():
    segments = vectors([[1, 0], [1, 0.1], [0, 1], [1, 1]])
    issues = without_strays(segments, np.array([0, 0, 0, 1]), np.full(4, 0.4))
    assert issues.tolist() == [0, 0, -1, -1]


def test_an_issue_needs_several_documents():
    issues, documents = np.array([0, 0, 1, 1, -1]), np.array([7, 7, 7, 8, 9])
    assert shared_by(issues, documents, 2).tolist() == [-1, -1, 0, 0, -1]
