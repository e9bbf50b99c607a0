"""Which documents to offer for a text: by fit, citations, recency and use."""

from dataclasses import dataclass

import numpy as np

from clustering.rows import Integers
from clustering.space import Floats, Vectors, best, fit
from legalsearch.index.arrays import Mask, Rows
from legalsearch.related.feedback import popularity
from legalsearch.related.landscape import Landscape, entries

# The best passage by topic and by wording, the whole document by topic, how much of the text's
# neighbourhood cites it, how much the library does, recency, that passage's share of it, and the
# whole document by wording.
PRIOR_WEIGHTS = np.array([1, 1.5, 0.5, 0.5, 0.03, 0.05, 0.2, 0.3], np.float32)
WHOLE_BY_TOPIC, CITED_COUNT = 2, 4  # places among them
_COMPARED = 900
_PEERS = 30
_MOST_MEMBERS = 200
_CROWDING = 0.4
_BRIEF_TEXT = 120  # features
_USE = 0.25
_FOCUS = 0.2  # for a document that is all about the issue, over one that touches on it
_SHORTLIST = 100
_LEAST_CITED_FIT = 0.3  # of a document that an issue's passages cite, to the issue


@dataclass(frozen=True)
class Candidates:
    rows: Rows
    evidence: Floats  # a row for each, as in PRIOR_WEIGHTS
    segments: Integers  # the best of each, or -1
    citing: Integers  # how many of the peers cite each

    @property
    def fits(self) -> Floats:
        return fit(self.evidence[:, 0], self.evidence[:, 1])

    def ranked(self, weights: Floats, allowed: Mask) -> Integers:
        """Places in `rows`, the best first."""
        places = np.flatnonzero(allowed)
        scores = self.evidence[places] @ weights
        shortlist = best(scores, _SHORTLIST)
        return places[_with_use(shortlist, scores[shortlist], self.rows[places[shortlist]])]


def nearest(landscape: Landscape, text: Vectors, most: int, before: int = 0) -> tuple[Rows, Floats]:
    """The documents most like one text, and how alike they are. The text may be among them."""
    outlines = landscape.outlines
    allowed = landscape.live
    if before:
        allowed = allowed & (landscape.view.arrays.date.take(outlines.rows, mode="clip") < before)
    places = landscape.universe.cells.around(text.topics[0], _COMPARED, allowed)
    by_topic, by_feature = outlines.documents.cosines_to(text, places)
    # A few lines have too little to tell their topics by, but every word of them counts.
    likeness = by_topic + (1.5 if text.features.nnz < _BRIEF_TEXT else 0.5) * by_feature
    order = best(likeness + _CROWDING * outlines.crowding[places], most)
    order = order[by_feature[order] > 0]
    return outlines.rows[places[order]], likeness[order]


def most_alike(landscape: Landscape, text: Vectors, row: int, most: int) -> Rows:
    """Like for like: a judgment's fellows are judgments, while there are any as close."""
    rows, likeness = nearest(landscape, text, _SHORTLIST)
    rows, likeness = rows[rows != row], likeness[rows != row]
    scores = likeness + _CROWDING * landscape.outlines.crowding[landscape.place_of[rows]]
    scores += 0.2 * (landscape.kinds[rows] == landscape.kinds[row]) * bool(row)
    return _with_use(rows, 3 * scores, rows)[:most]


def best_fitting(landscape: Landscape, segment: Vectors, row: int, most: int) -> Rows:
    """The documents with a segment most like this one."""
    rows = nearest(landscape, segment, 3 * _SHORTLIST)[0]
    rows = rows[rows != row]
    by_topic, by_feature, closest = _best_segments(landscape, rows, segment)
    scores = by_topic + 2 * by_feature + _FOCUS * _shares(landscape, closest)
    shortlist = best(scores, 3 * most)
    return _with_use(rows[shortlist], scores[shortlist], rows[shortlist])[:most]


def around(
    landscape: Landscape, segments: Vectors, whole: Vectors, row: int = 0, peers: Rows | None = None
) -> Candidates:
    """A text's nearest documents and what they cite: the authorities that it might rely on.

    If the text is the document at `row`, only what is older counts as near.
    """
    rows, likeness = nearest(landscape, whole, _SHORTLIST, landscape.view.arrays.date[row])
    rows, likeness = rows[rows != row], likeness[rows != row]
    citing, weights = rows[:_PEERS], _closeness(likeness[:_PEERS])
    if peers is not None:  # What a researcher chose counts as much as all that merely resembles it.
        citing = np.append(peers, citing)
        weights = np.append(np.full(len(peers), 1 / len(peers)), weights) / 2
    cited = landscape.cites[citing].tocoo()
    links = citing[cited.row], cited.col, weights[cited.row]
    return _weigh(landscape, np.union1d(rows, cited.col), links, segments, whole)


def within(landscape: Landscape, issue: int, segment: Vectors, row: int = 0) -> Candidates:
    """An issue's documents, weighed for one segment. `row` is the segment's own document."""
    members = entries(landscape.members, issue)
    members = members[landscape.universe.segment_rows[members] != row]
    likeness = landscape.outlines.segments.topics[members].astype("f4") @ segment.topics[0]
    closest = best(likeness, _MOST_MEMBERS)
    members, likeness = members[closest], likeness[closest]
    peers = landscape.universe.segment_rows[members]
    cited = landscape.segment_cites[members].tocoo()
    links = peers[cited.row], cited.col, _closeness(likeness)[cited.row]
    rows = np.union1d(peers, authorities(landscape, issue))
    return _weigh(landscape, rows[rows != row], links, segment, segment)


def documents_of(landscape: Landscape, issue: int) -> Rows:
    own = landscape.universe.segment_rows[entries(landscape.members, issue)]
    return np.union1d(own, authorities(landscape, issue))


def authorities(landscape: Landscape, issue: int) -> Rows:
    """What several of the issue's documents cite in their passages on it, if it fits the issue."""
    if issue not in landscape.known_authorities:
        landscape.known_authorities[issue] = _find_authorities(landscape, issue)
    return landscape.known_authorities[issue]


def _find_authorities(landscape: Landscape, issue: int) -> Rows:
    members = entries(landscape.members, issue)
    cited = landscape.segment_cites[members].tocoo()
    citing = landscape.universe.segment_rows[members[cited.row]]
    rows, counts = np.unique(np.unique(citing << 32 | cited.col) & 0xFFFFFFFF, return_counts=True)
    rows = rows[counts >= 2]
    by_topic, by_feature, _ = _best_segments(
        landscape, rows, landscape.universe.centroids.take([issue])
    )
    # A statute seldom uses the words in which courts discuss it, so being relied on also counts.
    reliance = counts[counts >= 2] / (len(members) + 2)
    return rows[fit(by_topic, by_feature) + reliance / 2 >= _LEAST_CITED_FIT]


def _closeness(likeness: Floats) -> Floats:
    weights = np.exp(5 * likeness)
    return weights / weights.sum()


def _weigh(
    landscape: Landscape,
    rows: Rows,
    links: tuple[Rows, Rows, Floats],
    segments: Vectors,
    whole: Vectors,
) -> Candidates:
    rows = rows[landscape.place_of[rows] >= 0]
    by_topic, by_feature, closest = _best_segments(landscape, rows, segments)
    citing, cited, weights = links
    _, distinct = np.unique(citing << 32 | cited, return_index=True)
    size = len(landscape.visible)
    years = landscape.view.arrays.year[rows]
    # Legislation in force is often undated.
    ages = np.where(years > 0, years.max(initial=0) - years, 10)
    wholes = landscape.outlines.documents.cosines_to(whole, landscape.place_of[rows])
    columns = [
        by_topic,
        by_feature,
        wholes[0],
        np.sqrt(np.bincount(cited[distinct], weights[distinct], size)[rows]),
        np.log1p(landscape.cited_counts[rows]),
        np.exp(-ages / 10),
        _shares(landscape, closest),
        wholes[1],
    ]
    counts = np.bincount(cited[distinct], minlength=size)[rows]
    return Candidates(rows, np.column_stack(columns), closest, counts)


def _best_segments(
    landscape: Landscape, rows: Rows, texts: Vectors
) -> tuple[Floats, Floats, Integers]:
    """For each document, its segment that best fits any of the texts, and the two cosines."""
    found, closest = np.zeros((2, len(rows))), np.full(len(rows), -1)
    segments, owners = landscape.segments_of(rows)
    for number in range(len(texts)):
        text = texts if len(texts) == 1 else texts.take([number])
        cosines = np.array(landscape.outlines.segments.cosines_to(text, segments))
        order = np.argsort(-cosines.sum(0), kind="stable")
        places, firsts = np.unique(owners[order], return_index=True)
        better = cosines[:, order[firsts]].sum(0) > found[:, places].sum(0)
        places, chosen = places[better], order[firsts][better]
        found[:, places], closest[places] = cosines[:, chosen], segments[chosen]
    return found[0], found[1], closest


def _shares(landscape: Landscape, segments: Integers) -> Floats:
    """Of its document that each segment is; 0 for -1."""
    return landscape.outlines.shares[segments] * (segments >= 0)


def _with_use(items: Integers, scores: Floats, rows: Rows) -> Integers:
    return items[best(scores + _USE * np.array(popularity(rows.tolist())), len(items))]
