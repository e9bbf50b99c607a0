import numpy as np

from clustering.ranking import learn_weights

PRIOR = np.ones(3, np.float32)


def test_the_evidence_that_tells_gets_the_weight_and_none_counts_against():
    evidence = np.random.default_rng(0).random((400, 20, 3))
    weights = learn_weights(((one, one[:, 0] - one[:, 2] > 0.3) for one in evidence), PRIOR)
    assert weights[0] > 5 * weights[1] and weights[2] > 0


def test_without_examples_the_prior_holds():
    assert learn_weights([(np.ones((4, 3)), np.zeros(4, bool))], PRIOR) is PRIOR
