"""Documents reduced to what recommending needs: a vector for each, and for each of its segments."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clustering.rows import Integers, offsets
from clustering.segments import segment, similarities
from clustering.space import Floats, Space, Vectors, Vocabulary, grouping, unit
from legalsearch.related.reading import Reading

_DOCUMENT_FEATURES = 200
_SEGMENT_FEATURES = 100
_SAME_ISSUE = 0.28  # the mean similarity at which parts stop merging
_LEAST_SHARE = 0.1
_MOST_SEGMENTS = 6
_LEAST_RELEVANCE = 0.3  # of a segment to its document; below it lie formalities
_CONTEXT = 0.5


@dataclass(frozen=True)
class Outlines:
    """Several documents. The segments of each lie together, the largest first."""

    rows: Integers  # 0 for a draft
    fingerprints: Integers
    documents: Vectors
    crowding: Floats  # the mean cosine to its ten nearest documents
    cells: Integers
    segment_counts: Integers

    segments: Vectors
    shares: Floats  # of its document
    issues: Integers  # -1 for none
    passages: Integers  # the first and end character of its most telling passage
    citation_counts: Integers

    cited_keys: Integers  # segment by segment

    @property
    def owners(self) -> Integers:
        """Each segment's document, as a place in `rows`."""
        return np.repeat(np.arange(len(self.rows)), self.segment_counts)

    @staticmethod
    def stack(batches: Sequence["Outlines"]) -> "Outlines":
        columns = ([getattr(batch, one.name) for batch in batches] for one in fields(Outlines))
        stacked: list[Any] = [
            Vectors.stack(column) if isinstance(column[0], Vectors) else np.concatenate(column)
            for column in columns
        ]
        return Outlines(*stacked)


@dataclass(frozen=True)
class Parts:
    """The titles, headnotes and passages behind outlines. They are never stored."""

    segments: Integers  # -1 for none
    topics: Floats
    sizes: Integers
    prose: Floats
    spans: Integers
    offsets: Integers

    def typicality(self, targets: Floats) -> Floats:
        """How well each part shows its target. A heading can match well and still say little."""
        return (self.topics * targets).sum(1) * self.prose * np.minimum(self.sizes / 40, 1) ** 0.25


def count_parts(
    vocabulary: Vocabulary, readings: Sequence[Reading]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The features of every part, and of every whole document."""
    bounds = _part_bounds(readings)
    keys = _joined(readings, "keys")
    counts = vocabulary.count(_renumbered(readings, "parts"), keys, int(bounds[-1]))
    documents = np.repeat(np.arange(len(readings)), np.diff(bounds))
    return counts, grouping(documents, len(readings)) @ counts


def outline(
    space: Space, readings: Sequence[Reading], rows: Integers, fingerprints: Integers
) -> tuple[Outlines, Parts]:
    """Segments the documents. They have as yet no issues and no place among their neighbours."""
    counts, whole = count_parts(space.vocabulary, readings)
    documents = space.vectors(whole, _DOCUMENT_FEATURES)
    vectors = space.vectors(counts, _SEGMENT_FEATURES)
    bounds = _part_bounds(readings)
    # Weighed by their rarity, the words of a closing formula count for little.
    masses = counts @ space.vocabulary.weights * _joined(readings, "prose") + 1e-6
    segment_of, segment_counts = np.full(bounds[-1], -1), []
    shares: list[float] = []
    for number, similarity in enumerate(similarities(vectors, bounds)):
        body = slice(bounds[number] + 1, bounds[number + 1])
        found = _segment(
            readings[number],
            similarity[1:, 1:],
            masses[body],
            vectors.topics[body],
            documents.topics[number],
        )
        segment_of[body] = np.where(found >= 0, found + len(shares), -1)
        segment_counts.append(found.max(initial=-1) + 1)
        shares += list(np.bincount(found + 1, masses[body])[1:] / masses[body].sum())
        if segment_counts[-1] == 1:
            segment_of[bounds[number]] = len(shares) - 1

    segments = space.vectors(grouping(segment_of, len(shares)) @ counts, _SEGMENT_FEATURES)
    # A passage on "the warrant" means more for standing in a judgment on car searches.
    context = np.repeat(documents.topics, segment_counts, axis=0)
    agreement = (segments.topics * context).sum(1, keepdims=True).clip(0)
    segments = Vectors(unit(segments.topics + _CONTEXT * agreement**2 * context), segments.features)

    of_parts = (_joined(readings, name) for name in ("sizes", "prose", "spans", "offsets"))
    parts = Parts(segment_of, vectors.topics, *of_parts)
    citing, keys = _renumbered(readings, "citing_parts"), _joined(readings, "cited_keys")
    mentions = np.unique(
        np.column_stack([segment_of[citing], keys])[segment_of[citing] >= 0], axis=0
    )
    return Outlines(
        rows=rows,
        fingerprints=fingerprints,
        documents=documents,
        crowding=np.zeros(len(rows), np.float32),
        cells=np.zeros(len(rows), np.int64),
        segment_counts=np.array(segment_counts, np.int64),
        segments=segments,
        shares=np.array(shares, np.float32),
        issues=np.full(len(shares), -1),
        passages=_key_passages(parts, bounds, segments.topics),
        citation_counts=np.bincount(mentions[:, 0], minlength=len(shares)),
        cited_keys=mentions[:, 1],
    ), parts


def _part_bounds(readings: Sequence[Reading]) -> Integers:
    return offsets(np.array([len(reading.sizes) for reading in readings]))


def _joined(readings: Sequence[Reading], name: str) -> NDArray[Any]:
    return np.concatenate([getattr(reading, name) for reading in readings])


def _renumbered(readings: Sequence[Reading], name: str) -> Integers:
    """Numbers of parts, counted on through all the readings."""
    lengths = [len(getattr(reading, name)) for reading in readings]
    return _joined(readings, name) + np.repeat(_part_bounds(readings)[:-1], lengths)


def _segment(
    reading: Reading, similarity: Floats, masses: Floats, topics: Floats, whole: Floats
) -> Integers:
    if not len(masses) or not whole.any():
        return np.full(len(masses), -1)
    # One headnote says nothing of how many issues there are.
    leading = reading.headnotes if reading.headnotes > 1 else len(masses)
    # An editor gave each headnote its place, however little of the text it takes up.
    least_share = 0 if reading.headnotes > 1 else _LEAST_SHARE
    # All through a long opinion on one dispute the same words recur, whatever the question.
    threshold = np.clip(similarity.mean(), _SAME_ISSUE, 0.4) if leading > 25 else _SAME_ISSUE
    found = segment(similarity, masses, leading, float(threshold), least_share, _MOST_SEGMENTS)
    members = found == np.arange(found.max() + 1)[:, None]
    relevance = unit((members * masses) @ topics) @ whole
    kept = relevance >= min(_LEAST_RELEVANCE, relevance.max())
    return np.where((found >= 0) & kept[found], np.cumsum(kept)[found] - 1, -1)


def _key_passages(parts: Parts, bounds: Integers, targets: Floats) -> Integers:
    passages = np.zeros((len(targets), 2), np.int64)
    if len(targets):
        # Footnotes come last, and the discussion that they hang from is the better place to start.
        lateness = parts.offsets[:, 0] / np.repeat(
            np.maximum.reduceat(parts.offsets[:, 1], bounds[:-1]).clip(1), np.diff(bounds)
        )
        order = np.argsort(
            parts.typicality(targets[parts.segments]) * (1 - 0.25 * lateness**2), kind="stable"
        )
        order = order[(parts.segments[order] >= 0) & (parts.offsets[order, 1] > 0)][::-1]
        segments, firsts = np.unique(parts.segments[order], return_index=True)
        passages[segments] = parts.offsets[order[firsts]]
    return passages
