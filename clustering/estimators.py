"""The clustering methods as scikit-learn estimators. They expect tf-idf rows of unit length."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from clustering import soft
from clustering.bisection import Criterion, centres, cluster
from clustering.hierarchy import grow
from clustering.rows import Integers, SparseRows


class _Clusterer(ClusterMixin, BaseEstimator):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _rows(self, X: Any, *, fitting: bool = True) -> SparseRows:
        matrix = X.to_scipy() if isinstance(X, SparseRows) else X
        return SparseRows.of(validate_data(self, matrix, accept_sparse="csr", reset=fitting))


class RepeatedBisection(_Clusterer):
    """Fitting sets `labels_` and `cluster_centers_`, which have unit length."""

    def __init__(
        self, n_clusters: int = 8, *, criterion: Criterion = "i2", random_state: int | None = 0
    ) -> None:
        self.n_clusters = n_clusters
        self.criterion = criterion
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        check_scalar(self.n_clusters, "n_clusters", Integral, min_val=1)
        rows = self._rows(X)
        if rows.height < self.n_clusters:
            raise ValueError(f"n_samples={rows.height} cannot fill {self.n_clusters} clusters.")
        self.labels_ = cluster(
            rows, self.n_clusters, criterion=self.criterion, seed=self.random_state
        )
        self.cluster_centers_ = centres(rows, self.labels_, self.n_clusters).T
        return self

    def predict(self, X: Any) -> Integers:
        check_is_fitted(self)
        return (self._rows(X, fitting=False).to_scipy() @ self.cluster_centers_.T).argmax(axis=1)


class SoftBySegment(RepeatedBisection):
    """Clusters headnotes or passages. `memberships_` is documents × clusters."""

    def fit(self, X: Any, y: None = None, *, owners: ArrayLike | None = None) -> Self:
        """`owners` numbers the document of each row; without it each row is a document."""
        super().fit(X)
        documents = np.arange(len(self.labels_)) if owners is None else owners
        check_consistent_length(self.labels_, documents)
        self.memberships_ = soft.by_segment(self.labels_, documents)
        return self


class SoftByCase(RepeatedBisection):
    """Clusters whole documents, then lets each join more: see `soft.by_case`."""

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        threshold: float = 3.0,
        max_memberships: int = 3,
        criterion: Criterion = "i2",
        random_state: int | None = 0,
    ) -> None:
        super().__init__(n_clusters, criterion=criterion, random_state=random_state)
        self.threshold = threshold
        self.max_memberships = max_memberships

    def fit(self, X: Any, y: None = None) -> Self:
        super().fit(X)
        rows = self._rows(X, fitting=False)
        self.memberships_ = soft.by_case(rows, self.labels_, self.threshold, self.max_memberships)
        return self


class Hierarchy(_Clusterer):
    """Fitting sets `tree_`, a `hierarchy.Branch`, and `labels_`, each row's leaf."""

    def __init__(
        self,
        branching: Sequence[int] = (8, 8),
        *,
        leaf_size: int = 1,
        criterion: Criterion = "i2",
        random_state: int | None = 0,
    ) -> None:
        self.branching = branching
        self.leaf_size = leaf_size
        self.criterion = criterion
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        check_scalar(self.leaf_size, "leaf_size", Integral, min_val=1)
        self.tree_ = grow(
            self._rows(X),
            self.branching,
            leaf_size=self.leaf_size,
            criterion=self.criterion,
            seed=self.random_state,
        )
        self.labels_ = np.zeros(len(self.tree_.members), np.int64)
        for number, leaf in enumerate(one for one in self.tree_.descendants() if not one.children):
            self.labels_[leaf.members] = number
        return self
