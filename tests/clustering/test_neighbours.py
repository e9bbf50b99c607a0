import numpy as np

from clustering.neighbours import Cells
from clustering.space import unit


def clumps():
    random = np.random.default_rng(0)
    centres = random.normal(size=(50, 24))
    return unit(np.repeat(centres, 40, 0) + 0.4 * random.normal(size=(2000, 24))).astype("f4")


def test_searching_a_few_cells_finds_the_true_neighbours():
    points = clumps()
    found, cosines = Cells.over(points).neighbours(points, points, 10)
    exact = np.argsort(-points @ points.T)[:, :10]
    assert (
        np.mean([np.isin(one, other).mean() for one, other in zip(found, exact, strict=True)])
        > 0.98
    )
    assert (np.diff(cosines) <= 0).all()


def test_hidden_points_do_not_use_up_the_search():
    points = clumps()
    allowed = np.arange(2000) % 10 == 0
    around = Cells.over(points).around(points[1], 50, allowed)
    assert 50 <= len(around) < 100 and allowed[around].all() and 0 in around
