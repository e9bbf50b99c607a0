"""The library as one viewer may see it at one revision. Every read goes through a view."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from legalsearch.documents.models import Collection, Descriptor
from legalsearch.errors import UserError
from legalsearch.index import frequencies, snapshot
from legalsearch.index.arrays import Mask
from legalsearch.index.engines.base import Hits
from legalsearch.index.planner import Planner
from legalsearch.query.tree import Node
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.models import Concept

T = TypeVar("T")
_CANDIDATE = Concept.Status.CANDIDATE.value


class View:
    def __init__(self, source: snapshot.Snapshot, collections: frozenset[int]) -> None:
        self.snapshot = source
        self.arrays = source.arrays
        self.atlas = source.atlas
        self.searcher = source.searcher
        self.collections = {pk: one for pk, one in source.collections.items() if pk in collections}
        self._viewer = collections

    def match(self, tree: Node) -> Hits:
        return self.searcher.match(Planner(self).plan(tree), self)

    def count(self, tree: Node) -> int:
        """The total of `match`, sooner."""
        return self.searcher.count(Planner(self).plan(tree), self)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        return self.snapshot.remember((self._viewer, key), compute)

    def can_read(self, row: int) -> bool:
        return 0 <= row < self.arrays.size and bool(self.visible[row])

    @cached_property
    def visible(self) -> Mask:
        return np.isin(self.arrays.collection, list(self.collections))

    @cached_property
    def total(self) -> int:
        return int(np.count_nonzero(self.visible))

    @cached_property
    def is_sample(self) -> bool:
        return any(collection.is_sample for collection in self.collections.values())

    @cached_property
    def main_language(self) -> str:
        """That of most documents."""
        codes = np.bincount(self.arrays.attributes["language"][self.visible])
        return self.arrays.values[int(codes.argmax())] if len(codes) else "en"

    @cached_property
    def varying_attributes(self) -> set[str]:
        """Those in which any two documents differ."""
        seen = {name: codes[self.visible] for name, codes in self.arrays.attributes.items()}
        return {name for name, codes in seen.items() if (codes != codes[:1]).any()}

    @cached_property
    def has_model_descriptors(self) -> bool:
        by_model = np.cumsum(self.arrays.tags["origin"] == Descriptor.Origin.MODEL)
        first, end = np.concatenate(([0], by_model))[self.arrays.tag_bounds[self.visible]].T
        return bool((end > first).any())

    @cached_property
    def concept_counts(self) -> NDArray[np.int64]:
        """By concept number: the documents that bear it or anything below it."""
        tagging = self.snapshot.tagging()
        seen = np.repeat(self.visible, np.diff(tagging.bounds))
        return np.bincount(tagging.concepts[seen], minlength=tagging.size)

    @cached_property
    def term_counts(self) -> NDArray[np.int64]:
        """By term number: the documents that hold it."""
        return frequencies.term_counts(self)

    def shows(self, number: int) -> bool:
        """A candidate term comes from documents, so it is as private as they are."""
        term = self.atlas.get(number)
        if term is None:
            return False
        return term.status != _CANDIDATE or bool(self.concept_counts[term.number])

    def find_concepts(self, text: str) -> list[int]:
        return [number for number in self.atlas.find(text) if self.shows(number)]

    def require_concepts(self, text: str) -> list[int]:
        """A mistyped label is an error. A stored concept that has since gone just finds nothing."""
        numbers = self.find_concepts(text)
        if numbers or text.startswith("@"):
            return numbers
        message = _("The thesaurus has no term “%(label)s”.") % {"label": text}
        if nearest := self._nearest_labels(text):
            message += " " + _("The nearest are: %(labels)s.") % {"labels": "; ".join(nearest)}
        raise UserError(message)

    def codes(self, attribute: str, value: str) -> list[int]:
        wanted = " ".join(value.split()).casefold()
        if attribute == "collection":
            return [pk for pk, one in self.collections.items() if one.name.casefold() == wanted]
        return self.arrays.value_codes.get(wanted, [])

    def _nearest_labels(self, text: str) -> list[str]:
        from rapidfuzz import fuzz, process

        labels = {
            label: label_key(label)
            for term in self.atlas.terms.values()
            if self.shows(term.number)
            for label in term.preferred.values()
        }
        nearest = process.extract(label_key(text), labels, scorer=fuzz.QRatio, score_cutoff=45)
        return [label for *_rest, label in nearest]


def readable_collections(user: Any) -> QuerySet[Collection]:
    if user.is_superuser:
        return Collection.objects.all()
    if not user.is_authenticated:
        return Collection.objects.filter(public=True)
    granted = Collection.objects.filter(readers__user=user)
    return Collection.objects.filter(Q(public=True) | Q(pk__in=granted))


def view_for(user: Any) -> View:
    source = snapshot.current()
    if user.is_authenticated:
        return view_of(source, readable_collections(user).values_list("pk", flat=True))
    return view_of(source, (pk for pk, one in source.collections.items() if one.public))


def view_of_everything() -> View:
    source = snapshot.current()
    return view_of(source, source.collections)


def view_of(source: snapshot.Snapshot, collections: Iterable[int]) -> View:
    viewer = frozenset(collections)
    return source.remember(viewer, lambda: View(source, viewer))
