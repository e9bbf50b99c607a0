import numpy as np

from clustering.segments import segment


def alike(*subjects):
    return np.where(np.equal.outer(subjects, subjects), 0.8, 0.0)


def test_the_threshold_decides_how_many_segments_there_are():
    similarity, sizes = alike(1, 2, 1, 3, 1, 2), np.ones(6)
    assert segment(similarity, sizes, 6, 0.3, 0, 6).tolist() == [0, 1, 0, 2, 0, 1]
    assert segment(similarity + 0.1, sizes, 6, 0.05, 0, 6).tolist() == [0] * 6


def test_an_aside_joins_what_it_resembles_or_is_left_out():
    similarity = alike(1, 2, 3)
    similarity[0, 1] = similarity[1, 0] = 0.2
    assert segment(similarity, np.array([20.0, 1, 1]), 3, 0.3, 0.1, 6).tolist() == [0, 0, -1]


def test_passages_follow_the_headnotes():
    assert segment(alike(1, 2, 2, 2, 1), np.ones(5), 2, 0.3, 0, 6).tolist() == [1, 0, 0, 0, 1]
