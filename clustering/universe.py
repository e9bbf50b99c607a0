"""A universe of issues: clusters of the segments of many documents."""

import numpy as np
from scipy import sparse

from clustering import bisection
from clustering.neighbours import find_centres, nearest_centre
from clustering.rows import Integers
from clustering.segments import merge
from clustering.space import Floats, Vectors, fit, grouping, heaviest, unit

MOST_ISSUES = 5000
_CELL_SIZE = 800
_SAME_ISSUE = 0.72  # the similarity of two centroids
_CENTROID_FEATURES = 200


def find_issues(segments: Vectors) -> Integers:
    """Each segment's issue. The space is cut into cells, and each cell is bisected."""
    size = max(len(segments) ** 0.28, len(segments) / MOST_ISSUES)
    centres = find_centres(segments.topics, len(segments) // _CELL_SIZE + 1)
    cell_of = nearest_centre(segments.topics, centres)
    issues, count = np.zeros(len(segments), np.int64), 0
    for cell in np.unique(cell_of):
        members = np.flatnonzero(cell_of == cell)
        part = segments.take(members)
        both = sparse.hstack([sparse.csr_array(part.topics) * 0.4**0.5, part.features * 0.6**0.5])
        labels = bisection.cluster(both.tocsr(), int(len(members) / size) + 1, sweeps=3)
        issues[members] = count + labels
        count += int(labels.max()) + 1
    # A subject that lay across two cells, or fills a cell with near-copies, is one issue.
    middles = centroids(segments, issues)
    return merge(fit(*middles.cosines(middles)), _SAME_ISSUE)[issues]


def without_strays(segments: Vectors, issues: Integers, least_fits: Floats) -> Integers:
    """-1 for each segment that does not fit the rest of its issue: bisection places them all."""
    members = grouping(issues, int(issues.max()) + 1)
    topics = segments.topics.astype(np.float32)
    topic_sums, feature_sums = members @ topics, members @ segments.features
    by_topic = (topics * unit(topic_sums[issues] - topics)).sum(1)
    owners = np.repeat(issues, np.diff(segments.features.indptr))
    shared = segments.features.copy()
    feature_sums.sort_indices()
    shared.data *= feature_sums[owners, segments.features.indices]
    products, squares = shared.sum(1), feature_sums.power(2).sum(1)[issues]
    by_feature = (products - 1) / np.sqrt((squares - 2 * products + 1).clip(1e-3))
    return np.where(fit(by_topic, by_feature) >= least_fits, issues, -1)


def shared_by(issues: Integers, documents: Integers, fewest: int) -> Integers:
    """The issues numbered anew, with -1 for those that too few documents treat."""
    pairs = np.unique(np.column_stack([issues, documents])[issues >= 0], axis=0)
    kept = np.bincount(pairs[:, 0], minlength=issues.max(initial=0) + 1) >= fewest
    return np.where((issues >= 0) & kept[issues], np.cumsum(kept)[issues] - 1, -1)


def centroids(segments: Vectors, issues: Integers) -> Vectors:
    members = grouping(issues, int(issues.max(initial=-1)) + 1)
    return Vectors(
        unit(members @ segments.topics.astype(np.float32)),
        heaviest(members @ segments.features, _CENTROID_FEATURES),
    )
