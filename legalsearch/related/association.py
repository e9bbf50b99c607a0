"""Giving each segment its issue, or none: no association is better than a wrong one."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from clustering.neighbours import nearest_centre, smooth
from clustering.rows import Integers
from clustering.space import Floats, Vectors, fit, grouping
from legalsearch.related.kinds import Kind
from legalsearch.related.landscape import Landscape
from legalsearch.related.outlines import Outlines
from legalsearch.related.reading import Block

# By topic, by wording, by descriptors, by the issues of what it cites, by its whole document.
PRIOR_WEIGHTS = np.array([1, 1.5, 0.4, 0.15, 0.2], np.float32)
LEAST_FIT = 0.36
_CANDIDATES = 5  # of each sort
_CHUNK = 1024


def least_fits(outlines: Outlines, kinds: Integers) -> Floats:
    """By segment. A side issue needs better proof, and a statute's fine print raises none."""
    minor = np.diff(outlines.owners, prepend=-1) == 0
    fine_print = minor & (outlines.shares < 0.3) & (kinds[outlines.owners] == Kind.STATUTE)
    return np.where(
        fine_print, np.inf, LEAST_FIT + 0.12 * minor * (1 - outlines.shares / 0.35).clip(0)
    )


def settle(landscape: Landscape, outlines: Outlines, kinds: Integers) -> Outlines:
    """Newcomers, given their issues and their place among the documents already there."""
    universe = landscape.universe
    cited = grouping(outlines.owners, len(outlines.rows)) @ landscape.resolve(outlines)
    links = (cited[:, np.where(landscape.live, universe.outlines.rows, 0)] > 0).astype(np.float32)
    points, cells = universe.outlines.documents.topics, universe.cells.among(landscape.live)
    topics, crowding = smooth(outlines.documents.topics, points, cells, links)
    return replace(
        outlines,
        issues=associate(landscape, outlines, kinds),
        documents=Vectors(topics, outlines.documents.features),
        crowding=crowding,
        cells=nearest_centre(topics, universe.centres),
    )


def associate(landscape: Landscape, outlines: Outlines, kinds: Integers) -> Integers:
    issues, owners = np.full(len(outlines.shares), -1), outlines.owners
    if not len(landscape.universe.centroids):
        return issues
    cites, briefs, least = (
        landscape.resolve(outlines),
        kinds == Kind.BRIEF,
        least_fits(outlines, kinds),
    )
    cited_cases = grouping(np.where(briefs[owners], owners, -1), len(briefs)) @ cites
    cited_issues = cited_cases.multiply(landscape.kinds == Kind.CASE).tocsr() @ landscape.treats
    for first in range(0, len(issues), _CHUNK):
        chosen = np.arange(first, min(first + _CHUNK, len(issues)))
        candidates, evidence = weigh_issues(landscape, outlines, chosen, cites[chosen])
        agreed = fit(evidence[..., 0], evidence[..., 1]) >= least[chosen, None]
        # A brief takes the issues of the cases it cites, where its own words agree.
        for at in np.flatnonzero(np.diff(cited_issues.indptr)[owners[chosen]]):
            agreed[at] &= np.isin(candidates[at], cited_issues[[owners[chosen[at]]]].indices)
        scores = np.where(agreed, evidence @ landscape.universe.association_weights, -np.inf)
        winners = candidates[np.arange(len(chosen)), scores.argmax(1)]
        issues[chosen] = np.where(agreed.any(1), winners, -1)
    return issues


def weigh_issues(
    landscape: Landscape, outlines: Outlines, chosen: Integers, cites: sparse.csr_array
) -> tuple[Integers, Floats]:
    """Segments × candidate issues, found by text, descriptors and citations; and their evidence."""
    centroids, vocabulary = landscape.universe.centroids, landscape.universe.space.vocabulary
    segments = outlines.segments.take(chosen)
    by_topic = segments.topics @ centroids.topics.T
    by_wording, by_descriptors = (
        (
            vocabulary.only(segments.features, blocks) @ landscape.universe.issues_by_feature
        ).toarray()
        for blocks in ([Block.WORDS, Block.PAIRS, Block.CITATIONS], [Block.DESCRIPTORS])
    )
    by_citations = (cites @ landscape.treats).toarray() / (
        np.diff(cites.indptr)[:, None] + np.float32(1)
    ).astype("f4")
    most = min(_CANDIDATES, len(centroids))
    candidates = np.hstack(
        [
            np.argpartition(-(by_topic + weight * other), most - 1)[:, :most]
            for other, weight in ((by_wording, 2), (by_descriptors, 4), (by_citations, 1))
        ]
    )
    wholes = outlines.documents.topics[outlines.owners[chosen]].astype(np.float32)
    columns = [
        *(
            np.take_along_axis(one, candidates, 1)
            for one in (by_topic, by_wording, by_descriptors, by_citations)
        ),
        np.einsum("st,sct->sc", wholes, centroids.topics[candidates]),
    ]
    return candidates, np.stack(columns, -1)
