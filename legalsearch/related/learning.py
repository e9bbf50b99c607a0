"""Learning a universe of issues from what one view shows."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

import numpy as np
from django.utils.translation import gettext as _
from scipy import sparse

from clustering import universe as clusters
from clustering.neighbours import Cells, smooth
from clustering.rows import Integers, batches_of
from clustering.space import Space, Vectors, Vocabulary, heaviest
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.progress import Progress, silent
from legalsearch.related import association, ranking, training
from legalsearch.related.kinds import kinds_of
from legalsearch.related.labelling import label_issues, telling_spans
from legalsearch.related.landscape import Landscape
from legalsearch.related.outlines import Outlines, Parts, count_parts, outline
from legalsearch.related.reading import BLOCK_LENGTHS, MOST_WORDS, fingerprint, read_document
from legalsearch.related.universe import Universe

_WORDS_A_BATCH = 1_000_000
_WORDS_SAMPLED = 25_000_000  # to learn the vocabulary and the topics from
_TOPIC_FEATURES_A_DOCUMENT = 800


class TooLittle(Exception):
    """The documents share no words."""


def learn(view: View, rows: Rows, progress: Progress = silent) -> Universe:
    space = _learn_space(view, rows, progress)
    outlines, spans = _outline_all(view, space, rows, progress)
    stage = _("Finding issues")
    progress(stage, 0, 3)
    universe = _cluster(view, space, outlines)
    progress(stage, 1, 3)
    weights = training.association_weights(Landscape(view, universe))
    universe = _place(Landscape(view, replace(universe, association_weights=weights)))
    progress(stage, 2, 3)
    landscape = Landscape(view, universe)
    weights = training.ranking_weights(landscape)
    progress(stage, 3, 3)
    progress(_("Naming issues"), 0, 1)
    labels = label_issues(landscape, spans)
    return replace(universe, ranking_weights=weights, labels=labels)


def _outline_all(
    view: View, space: Space, rows: Rows, progress: Progress
) -> tuple[Outlines, Integers]:
    """With the spans from which their issues will be named."""
    batches, spans, count = [], [], 0
    for outlines, parts in read_outlines(view, space, rows, progress):
        batches.append(Outlines.stack([outlines]))
        spans.append(telling_spans(outlines, parts) + np.array([count, 0, 0]))
        count += len(outlines.shares)
    return Outlines.stack(batches), np.concatenate(spans)


def _cluster(view: View, space: Space, outlines: Outlines) -> Universe:
    """A first universe, with nothing yet learnt from citations and no names."""
    least_fits = association.least_fits(outlines, kinds_of(view.arrays)[outlines.rows])
    issues = clusters.find_issues(outlines.segments)
    issues = clusters.without_strays(outlines.segments, issues, least_fits)
    issues = clusters.shared_by(issues, outlines.owners, 2 if len(outlines.rows) < 1000 else 3)
    centroids = clusters.centroids(outlines.segments, issues)
    cells = Cells.over(outlines.documents.topics)
    return Universe(
        space=space,
        centres=cells.centres,
        centroids=centroids,
        numbers=_numbers(centroids),
        labels=[],
        association_weights=association.PRIOR_WEIGHTS,
        ranking_weights=ranking.PRIOR_WEIGHTS,
        outlines=replace(outlines, issues=issues, cells=cells.cell_of),
    )


def _place(landscape: Landscape) -> Universe:
    """Every document is given its issues as a newcomer would be, and moved to its neighbours."""
    universe, outlines = landscape.universe, landscape.outlines
    plain, cites = outlines.documents, landscape.cites[outlines.rows][:, outlines.rows]
    topics, crowding = smooth(plain.topics, plain.topics, universe.cells, cites + cites.T)
    cells = Cells.over(topics)
    placed = replace(
        outlines,
        issues=association.associate(landscape, outlines, landscape.kinds[outlines.rows]),
        documents=Vectors(topics.astype(np.float16), plain.features),
        crowding=crowding,
        cells=cells.cell_of,
    )
    return replace(universe, centres=cells.centres, outlines=placed)


def _learn_space(view: View, rows: Rows, progress: Progress) -> Space:
    sample = np.random.default_rng(0).permutation(rows)
    sample = np.sort(sample[np.cumsum(_lengths(view, sample)) <= _WORDS_SAMPLED])
    batches, done = [], 0
    for batch in _batches(view, sample):
        batches.append([read_document(view, row) for row in batch.tolist()])
        done += len(batch)
        progress(_("Learning the vocabulary"), done, len(sample))
    occurrences = (
        (
            np.repeat(np.arange(len(readings)), [len(one.keys) for one in readings]),
            np.concatenate([one.keys for one in readings]),
        )
        for readings in batches
    )
    vocabulary = Vocabulary.learn(occurrences, len(sample), BLOCK_LENGTHS)
    if not len(vocabulary.keys):
        raise TooLittle
    weighted = [
        heaviest(vocabulary.weigh(count_parts(vocabulary, readings)[1]), _TOPIC_FEATURES_A_DOCUMENT)
        for readings in batches
    ]
    return Space.learn(vocabulary, sparse.vstack(weighted, format="csr"))


def read_outlines(
    view: View, space: Space, rows: Rows, progress: Progress
) -> Iterator[tuple[Outlines, Parts]]:
    done = 0
    for batch in _batches(view, rows):
        readings = [read_document(view, row) for row in batch.tolist()]
        yield outline(space, readings, batch, np.array([fingerprint(view, row) for row in batch]))
        done += len(batch)
        progress(_("Dividing documents into issues"), done, len(rows))


def _lengths(view: View, rows: Rows) -> Integers:
    bounds = view.arrays.token_bounds
    return np.minimum(bounds[rows, -1] - bounds[rows, 0], MOST_WORDS)


def _batches(view: View, rows: Rows) -> list[Rows]:
    return batches_of(rows, _lengths(view, rows), _WORDS_A_BATCH)


def _numbers(centroids: Vectors) -> Integers:
    """Drawn from the issues themselves, as a counter would tell of other people's universes."""
    digests = (blake2b(topics.tobytes(), digest_size=5).digest() for topics in centroids.topics)
    return np.array([int.from_bytes(digest) for digest in digests], np.int64)
