"""A ranking SVM: weights under which the wanted candidates of a query outscore the others."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from clustering.space import Floats

_PAIRS_A_QUERY = 40
_TRUSTED_QUERIES = 100  # with this many, the examples and the prior count equally


def learn_weights(queries: Iterable[tuple[Floats, NDArray[np.bool_]]], prior: Floats) -> Floats:
    """Each query gives a row of evidence for each candidate, and which of them were wanted.

    The result is on the scale of `prior`, and stays near it when examples are few. No evidence
    may count against a candidate: the examples are citations, and an odd habit of citing should
    not push a closer text down.
    """
    from sklearn.svm import LinearSVC

    random = np.random.default_rng(0)
    differences = [
        random.choice(evidence[wanted], _PAIRS_A_QUERY)
        - random.choice(evidence[~wanted], _PAIRS_A_QUERY)
        for evidence, wanted in queries
        if wanted.any() and not wanted.all()
    ]
    if not differences:
        return prior
    pairs = np.concatenate(differences)
    signs = np.resize([1, -1], len(pairs))
    machine = LinearSVC(C=1, fit_intercept=False, dual=False).fit(pairs * signs[:, None], signs)
    learnt = machine.coef_[0].clip(0)
    learnt *= prior.sum() / max(learnt.sum(), 1e-9)
    trust = len(differences) / (len(differences) + _TRUSTED_QUERIES)
    return (trust * learnt + (1 - trust) * prior).astype(np.float32)
