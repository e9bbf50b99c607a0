"""The universe as one viewer may see it: nothing here holds a deleted or unreadable document."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from django.urls import reverse
from numpy.typing import NDArray
from scipy import sparse

from clustering.rows import Integers, ranges
from clustering.space import grouping
from legalsearch.citations.graph import graph_of, readable
from legalsearch.index.arrays import Mask, Rows
from legalsearch.index.view import View
from legalsearch.related import storage
from legalsearch.related.kinds import kinds_of
from legalsearch.related.outlines import Outlines
from legalsearch.related.reading import fingerprint
from legalsearch.related.universe import Label, Universe
from legalsearch.thesaurus.atlas import Term

_QUALIFICATION = re.compile(r"\s*(?:[(;]|:\s)|,\s+(?:including|especially|except|other than)\b")


@dataclass(frozen=True)
class Name:
    number: int
    language: str
    tiers: list[str]
    phrases: list[tuple[str, set[int]]]  # key phrases, each with the rows that use it

    def __str__(self) -> str:
        return " › ".join(self.tiers)

    @property
    def query(self) -> str:
        return f"issue(@{self.number})"

    @property
    def url(self) -> str:
        return reverse("issue", args=[self.number])


class Landscape:
    def __init__(self, view: View, universe: Universe, among: Mask | None = None) -> None:
        """`among` narrows the view further, by row."""
        self.view, self.universe, self.outlines = view, universe, universe.outlines
        self.visible = view.visible if among is None else view.visible & among
        self.kinds = view.snapshot.remember(kinds_of, lambda: kinds_of(view.arrays))
        rows = self.outlines.rows
        seen = np.flatnonzero(self._sees(rows))
        self.place_of = np.full(view.arrays.size, -1)  # by row, in `outlines`
        np.maximum.at(self.place_of, rows[seen], seen)
        self.live = np.zeros(len(rows), np.bool_)  # by place
        self.live[self.place_of[self.place_of >= 0]] = True
        self.live_segments = np.repeat(self.live, self.outlines.segment_counts)
        self._names: dict[int, Name | None] = {}
        self.known_authorities: dict[int, Rows] = {}  # by issue

    @cached_property
    def members(self) -> sparse.csr_array:
        """Issues × their segments."""
        issues = np.where(self.live_segments, self.outlines.issues, -1)
        return grouping(issues, len(self.universe.centroids))

    @cached_property
    def treats(self) -> sparse.csr_array:
        """Rows × the issues of their own segments."""
        issues, segments = self.members.nonzero()
        shape = len(self.visible), len(self.universe.centroids)
        return _incidence(self.universe.segment_rows[segments], issues, shape)

    @cached_property
    def cites(self) -> sparse.csr_array:
        """Citing rows × cited rows."""
        citing, cited, _kinds = graph_of(self.view).links
        seen = self._sees(citing) & self._sees(cited)
        return _incidence(citing[seen], cited[seen], (len(self.visible),) * 2)

    @cached_property
    def cited_counts(self) -> NDArray[np.int64]:
        return np.bincount(self.cites.indices, minlength=len(self.visible))

    @cached_property
    def segment_cites(self) -> sparse.csr_array:
        """Segments × the rows that they cite."""
        return self.resolve(self.outlines, self.live_segments)

    @cached_property
    def citing_segments(self) -> sparse.csr_array:
        return self.segment_cites.T.tocsr()

    def resolve(self, outlines: Outlines, wanted: Mask | None = None) -> sparse.csr_array:
        """Keys are resolved only now, so it does not matter which document was loaded first."""
        count = len(outlines.shares)
        mentions, cited = graph_of(self.view).named_by(outlines.cited_keys)
        seen = self._sees(cited)
        segments = np.repeat(np.arange(count), outlines.citation_counts)[mentions[seen]]
        cited = cited[seen]
        # Where a file lists what it cites and the text does not, its main segment stands in.
        unheard = outlines.segment_counts > 0
        unheard[outlines.owners[segments]] = False
        silent = np.flatnonzero(unheard & self._sees(outlines.rows))
        places, listed = self.cites[outlines.rows[silent]].nonzero()
        firsts = np.cumsum(outlines.segment_counts) - outlines.segment_counts
        segments, cited = np.append(segments, firsts[silent[places]]), np.append(cited, listed)
        kept = outlines.rows[outlines.owners[segments]] != cited
        if wanted is not None:
            kept &= wanted[segments]
        return _incidence(segments[kept], cited[kept], (count, len(self.visible)))

    def is_current(self, row: int) -> bool:
        """Whether the universe holds the document as it now reads."""
        place = self.place_of[row]
        return bool(place >= 0 and self.outlines.fingerprints[place] == fingerprint(self.view, row))

    def segments_of(self, rows: Rows) -> tuple[Integers, Integers]:
        """The segments of these documents, and for each the document's place in `rows`."""
        places, bounds = self.place_of[rows], self.universe.segment_bounds
        counts = self.outlines.segment_counts[places] * (places >= 0)
        return ranges(bounds[places], bounds[places] + counts), np.repeat(
            np.arange(len(rows)), counts
        )

    def outline_of(self, row: int) -> Outlines:
        all_, place = self.outlines, self.place_of[row]
        one = slice(place, place + 1)
        first, end = self.universe.segment_bounds[place : place + 2]
        citations = slice(*self.universe.citation_bounds[[first, end]])
        return replace(
            all_,
            **{
                name: getattr(all_, name)[one]
                for name in ("rows", "fingerprints", "crowding", "cells", "segment_counts")
            },
            **{
                name: getattr(all_, name)[first:end]
                for name in ("shares", "issues", "passages", "citation_counts")
            },
            documents=all_.documents.take(one),
            segments=all_.segments.take(slice(first, end)),
            cited_keys=all_.cited_keys[citations],
        )

    def name(self, issue: int) -> Name | None:
        """None for a ragbag, and once the documents that gave the name have gone."""
        if issue not in self._names:
            label = self.universe.labels[issue] if len(entries(self.members, issue)) else None
            self._names[issue] = self._name(issue, label) if label else None
        return self._names[issue]

    def _name(self, issue: int, label: Label) -> Name | None:
        view = self.view
        phrases = [(text, set(filter(view.can_read, rows))) for text, rows in label["phrases"]]
        terms = (view.atlas.get(number) for number in label["headings"] if view.shows(number))
        tiers = [heading(term, label["language"]) for term in terms if term]
        tiers += [text for text, rows in phrases[: label["tiers"]] if rows]
        tiers = [tier[0].upper() + tier[1:] for tier in dict.fromkeys(tiers)]
        number = int(self.universe.numbers[issue])
        return (
            Name(number, label["language"], tiers, [one for one in phrases if one[1]])
            if tiers
            else None
        )

    def _sees(self, rows: NDArray[Any]) -> Mask:
        return readable(self.view, rows) & self.visible.take(rows, mode="clip")


def landscape_of(view: View) -> Landscape | None:
    """None until the viewer has a universe. Storing one raises the revision, and so renews this."""

    def survey() -> Landscape | None:
        loaded = storage.load(view.collections)
        return Landscape(view, loaded.universe) if loaded else None

    return view.remember(Landscape, survey)


def heading(term: Term, language: str) -> str:
    """Without the qualifications that some thesauri append."""
    label = term.label(language).strip()
    label = _QUALIFICATION.split(label)[0] or label
    return label.lower() if label.isupper() and len(label) > 4 else label


def entries(matrix: sparse.csr_array, row: int) -> Integers:
    """The columns of one row, far more cheaply than by slicing."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].astype(np.int64)


def _incidence(
    rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, ...]
) -> sparse.csr_array:
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
    matrix.data[:] = 1
    return matrix
