"""Recommendations for a document, a draft, a research folder and an issue."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
from django.utils.translation import gettext as _

from clustering.rows import Integers
from clustering.space import Vectors, best, fit, grouping, unit, unit_rows
from legalsearch.citations.graph import graph_of
from legalsearch.citations.links import links_in
from legalsearch.errors import UserError
from legalsearch.index.cards import Card, card
from legalsearch.index.view import View
from legalsearch.related import association, ranking
from legalsearch.related.kinds import Kind
from legalsearch.related.landscape import Landscape, Name, entries
from legalsearch.related.laws import weigh_laws
from legalsearch.related.offers import Offer, Offering, Shelf, discusses, identity
from legalsearch.related.outlines import Outlines, Parts, outline
from legalsearch.related.reading import MOST_WORDS, read_document, read_draft
from legalsearch.text.guessing import guess_language

BEST_OVERALL = 10
LONGEST_DRAFT = 2_000_000  # characters
_MOST_ISSUES = 6
_REMARKED_ON = 100_000  # characters
_TABLE_LINE = re.compile(r"\.{6}[.\d,\s]*")  # leader dots and page numbers
_UNRELATED = 0.45  # the cosine under which two segments have nothing to do with each other
_SHARED_FIT = 0.47  # of a segment to an issue not its own, to count as raising it too
_SUBSTANTIAL = 0.1  # share of a document


@dataclass(frozen=True)
class Issue:
    name: Name
    passage: tuple[int, int] | None  # characters of the text that raises it
    shelves: list[Shelf]
    remark: str  # the laws of its passage and key phrases of the issue that this text dwells on

    @property
    def offers(self) -> list[Offer]:
        return [offer for shelf in self.shelves for offer in shelf.offers]


@dataclass(frozen=True)
class Related:
    issues: list[Issue]
    documents: list[Card]  # the best overall


@dataclass(frozen=True)
class Advice:
    """For a draft."""

    issues: list[Issue]  # each with only the documents that the draft does not cite
    cited: list[Card]
    missing: list[Offer]
    cut: bool  # whether the text was too long to be read to its end


@dataclass(frozen=True)
class Thread:
    """For a research folder."""

    issues: list[tuple[Name, int]]  # with how many of its documents raise each
    missing: list[Offer]
    heading: tuple[str, int] | None = None  # a tier that joins more of them than any one issue


def for_document(landscape: Landscape, row: int) -> Related:
    view = landscape.view
    cited_statute = landscape.kinds[row] == Kind.STATUTE and landscape.cited_counts[row] > 0
    if landscape.is_current(row):
        own = landscape.outline_of(row)
        parts = _read(landscape, row)[1] if cited_statute else None
    else:
        own, parts = _read(landscape, row)
        own = association.settle(landscape, own, landscape.kinds[own.rows])
    raised = _raised(own)
    if cited_statute and parts is not None:
        raised = _raised_by_citers(landscape, row, own, parts, raised)
    offering = Offering(landscape, row, entries(landscape.cites, row))
    issues = _issues(offering, raised, view.arrays.field_text(row, "text"))
    return Related(issues, _distinct(view, _best_overall(landscape, own, row), row))


def for_draft(landscape: Landscape, text: str, most: int = BEST_OVERALL) -> Advice:
    """Nothing of the text is stored."""
    if len(text) > LONGEST_DRAFT:
        raise UserError(_("The draft is longer than 2,000,000 characters. Check it in parts."))
    reading = read_draft(text, guess_language(text) or landscape.view.main_language)
    if not reading.sizes.any():
        raise UserError(_("The draft has no words to go by. Paste its text or choose a file."))
    nowhere = np.zeros(1, np.int64)
    own, _parts = outline(landscape.universe.space, [reading], nowhere, nowhere)
    own = replace(own, issues=association.associate(landscape, own, np.array([Kind.BRIEF])))
    view = landscape.view
    cited = list(dict.fromkeys(link.row for link in links_in(view, text)))
    known = np.union1d(np.array(cited, np.int64), graph_of(view).named_by(reading.cited_keys)[1])
    offering = Offering(landscape, excluded=known)
    found = ranking.around(landscape, own.segments, own.documents)
    missing = Offering(landscape, excluded=known).authorities(found, most)
    issues = _issues(offering, _raised(own), text, keep_bare=True)
    return Advice(
        issues, [card(view, row) for row in cited], missing, reading.spans.max() >= MOST_WORDS
    )


def for_folder(landscape: Landscape, saved: Sequence[int]) -> Thread:
    rows = np.array(sorted(set(filter(landscape.view.can_read, saved))), np.int64)
    rows = rows[landscape.place_of[rows] >= 0]
    if not len(rows):
        return Thread([], [])
    raising = landscape.treats[rows].sum(0)
    documents = landscape.outlines.documents.take(landscape.place_of[rows])
    middle = unit(documents.topics.sum(0, keepdims=True))
    # Documents on one question can stand in neighbouring issues, so nearness counts as well.
    segments, owners = landscape.segments_of(rows)
    centroids = landscape.universe.centroids
    raised = np.flatnonzero(raising)
    raised = raised[best(raising[raised] + centroids.topics[raised] @ middle[0], 30)]
    fits = fit(*centroids.take(raised).cosines(landscape.outlines.segments.take(segments)))
    near = (fits >= _SHARED_FIT) | (landscape.outlines.issues[segments] == raised[:, None])
    counts = np.array([len(np.unique(owners[one])) for one in near], np.int64)
    common = [
        (name, int(counts[at]))
        for at in np.argsort(-counts - raising[raised], kind="stable")
        if counts[at] >= min(2, len(rows)) and (name := landscape.name(int(raised[at])))
    ]
    whole = Vectors(
        middle, unit_rows(grouping(np.zeros(len(rows), np.int64), 1) @ documents.features)
    )
    subjects = documents.take(best(documents.topics @ middle[0], 12))
    found = ranking.around(landscape, subjects, whole, peers=rows)
    missing = Offering(landscape, excluded=rows, folder=rows).authorities(found, 8)
    most = max((count for _name, count in common), default=1)
    return Thread(common[:3], missing, _shared_tier(landscape, rows, most))


def _shared_tier(landscape: Landscape, rows: Integers, more_than: int) -> tuple[str, int] | None:
    """Cases on different questions of pre-emption still have pre-emption in common."""
    counts: Counter[str] = Counter()
    for row in rows.tolist():
        names = filter(None, map(landscape.name, entries(landscape.treats, row).tolist()))
        counts.update(sorted({tier for name in names for tier in name.tiers}))
    return next((one for one in counts.most_common(1) if one[1] > more_than), None)


def for_issue(landscape: Landscape, issue: int, most: int) -> list[Shelf]:
    centroid = landscape.universe.centroids.take([issue])
    return Offering(landscape).shelves(issue, centroid, most, most)


def neighbouring_issues(landscape: Landscape, issue: int) -> list[Name]:
    topics = landscape.universe.centroids.topics
    cosines = topics @ topics[issue]
    near = [int(other) for other in best(cosines, 20) if other != issue and cosines[other] > 0.5]
    return list(filter(None, map(landscape.name, near)))[:6]


Raised = dict[int, tuple[Vectors, Integers]]  # by issue: the text that raises it, and its passage


def _read(landscape: Landscape, row: int) -> tuple[Outlines, Parts]:
    reading = read_document(landscape.view, row)
    return outline(landscape.universe.space, [reading], np.array([row]), np.zeros(1, np.int64))


def _raised(own: Outlines) -> Raised:
    raised: Raised = {}
    for at in np.flatnonzero(own.issues >= 0).tolist():
        raised.setdefault(int(own.issues[at]), (own.segments.take([at]), own.passages[at]))
    return raised


def _raised_by_citers(
    landscape: Landscape, row: int, own: Outlines, parts: Parts, by_itself: Raised
) -> Raised:
    """A statute takes the issues of the passages that cite it, those of judgments above all."""
    segments = entries(landscape.citing_segments, row)
    citers = zip(
        landscape.outlines.issues[segments].tolist(),
        landscape.universe.segment_rows[segments].tolist(),
        strict=True,
    )
    support: Counter[int] = Counter()
    for issue, citer in set(citers):
        if issue >= 0:
            support[issue] += 1 if landscape.kinds[citer] == Kind.STATUTE else 10
    for issue in by_itself:
        support[issue] += 15
    raised: Raised = {}
    in_text = np.flatnonzero(parts.offsets[:, 1])
    for issue, _support in support.most_common(2 * _MOST_ISSUES):
        if issue in by_itself:
            raised[issue] = by_itself[issue]
        elif len(in_text) and row in ranking.authorities(landscape, issue):
            centroid = landscape.universe.centroids.take([issue])
            closest = in_text[parts.typicality(centroid.topics)[in_text].argmax()]
            raised[issue] = centroid, parts.offsets[closest]
    return raised


def _issues(offering: Offering, raised: Raised, text: str, keep_bare: bool = False) -> list[Issue]:
    issues: list[Issue] = []
    wording = " ".join(text[:_REMARKED_ON].casefold().split())
    for issue, (segment, passage) in raised.items():
        name = offering.landscape.name(issue)
        if name is None or len(issues) == _MOST_ISSUES:
            continue
        if (shelves := offering.shelves(issue, segment)) or keep_bare:
            remark = _remark(name, text[slice(*passage)], wording)
            issues.append(Issue(name, _shown(text, passage), shelves, remark))
    return issues


def _shown(text: str, passage: Integers) -> tuple[int, int] | None:
    """A brief's first passage can begin with the last lines of its table of authorities."""
    start, end = passage.tolist()
    after = max((line.end() for line in _TABLE_LINE.finditer(text, start, end)), default=start)
    return (after if after < (start + end) / 2 else start, end) if end else None


def _remark(name: Name, passage: str, wording: str) -> str:
    """A name is that of a whole group of documents; these phrases say where this one stands."""
    said = str(name).casefold()
    phrases = [*weigh_laws(passage), *(phrase for phrase, _rows in name.phrases)]
    others = (one for one in phrases if " " in one and one.casefold() not in said)
    counts = Counter({phrase: wording.count(phrase.casefold()) for phrase in others})
    return discusses([phrase for phrase, count in counts.most_common(2) if count > 1])


def _best_overall(landscape: Landscape, own: Outlines, row: int) -> list[int]:
    """One blended list, unless the document joins unrelated subjects: then each has its turn."""
    topics = own.segments.topics
    strands: list[int] = []
    for at in np.flatnonzero(own.shares >= _SUBSTANTIAL).tolist():
        if (topics[strands] @ topics[at] < _UNRELATED).all():
            strands.append(at)
    lists = [ranking.most_alike(landscape, own.documents, row, 3 * BEST_OVERALL).tolist()]
    if len(strands) > 1:
        texts = (own.segments.take([at]) for at in strands)
        lists[:0] = [
            ranking.best_fitting(landscape, text, row, BEST_OVERALL).tolist() for text in texts
        ]
    return [one for turn in zip_longest(*lists) for one in turn if one]


def _distinct(view: View, rows: list[int], own: int) -> list[Card]:
    """The first ten, without repeats and without the document's own copies."""
    found = {identity(itself := card(view, own)): itself}
    for row in rows:
        if len(found) <= BEST_OVERALL:
            found.setdefault(identity(document := card(view, row)), document)
    return list(found.values())[1:]
