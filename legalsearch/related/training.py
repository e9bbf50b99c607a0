"""Learning both rankers from the library's own citations."""

from collections.abc import Iterator

import numpy as np

from clustering.ranking import learn_weights
from clustering.space import Floats, Vectors, Vocabulary, unit
from legalsearch.index.arrays import Mask
from legalsearch.related import association, ranking
from legalsearch.related.landscape import Landscape, entries
from legalsearch.related.reading import Block

_SEGMENTS = 3000
_DOCUMENTS = 600


def association_weights(landscape: Landscape) -> Floats:
    """Half of a passage's citations are hidden; the issues of those documents are the answers."""
    random = np.random.default_rng(0)
    citing = np.flatnonzero(np.diff(landscape.segment_cites.indptr) >= 2)
    chosen = random.permutation(citing)[:_SEGMENTS]
    if not len(chosen) or not len(landscape.universe.centroids):
        return association.PRIOR_WEIGHTS
    shown = landscape.segment_cites[chosen]
    hidden = shown.copy()
    shown.data[:] = random.random(shown.nnz) < 0.5
    hidden.data -= shown.data
    shown.eliminate_zeros()
    candidates, evidence = association.weigh_issues(landscape, landscape.outlines, chosen, shown)
    votes = np.take_along_axis((hidden @ landscape.treats).toarray(), candidates, 1)
    wanted = votes >= votes.max(1, keepdims=True).clip(1)
    return learn_weights(zip(evidence, wanted, strict=True), association.PRIOR_WEIGHTS)


def ranking_weights(landscape: Landscape) -> Floats:
    return learn_weights(_citing_documents(landscape), ranking.PRIOR_WEIGHTS)


def _citing_documents(landscape: Landscape) -> Iterator[tuple[Floats, Mask]]:
    """Among the earlier documents around one, the answers are those that it cites."""
    vocabulary = landscape.universe.space.vocabulary
    citing = np.flatnonzero((np.diff(landscape.cites.indptr) > 0) & (landscape.place_of >= 0))
    for row in np.random.default_rng(0).permutation(citing)[:_DOCUMENTS]:
        outline = landscape.outline_of(row)
        # Its citations, and the pull that they have had on its topics, would give the answers away.
        segments = _without_citations(vocabulary, outline.segments)
        topics = unit(outline.shares[None] @ segments.topics)
        whole = _without_citations(vocabulary, Vectors(topics, outline.documents.features))
        found = ranking.around(landscape, segments, whole, row)
        wanted = np.isin(found.rows, entries(landscape.cites, row))
        found.evidence[:, ranking.CITED_COUNT] = np.log1p(
            landscape.cited_counts[found.rows] - wanted
        )
        # What it cites has been moved towards it, so that nearness would teach nothing true.
        found.evidence[:, ranking.WHOLE_BY_TOPIC] = 0
        yield found.evidence[found.rows != row], wanted[found.rows != row]


def _without_citations(vocabulary: Vocabulary, texts: Vectors) -> Vectors:
    blocks = [block for block in Block if block != Block.CITATIONS]
    return Vectors(texts.topics, vocabulary.only(texts.features, blocks))
