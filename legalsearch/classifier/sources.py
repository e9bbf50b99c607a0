"""What the classifier reads of the library: documents' words, their descriptors, and labels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from django.utils.translation import gettext as _

from legalsearch.classifier import reviewing
from legalsearch.classifier.algorithm.corpus import MOST_WORDS, Words
from legalsearch.classifier.algorithm.phrases import Label
from legalsearch.documents.dates import dates_in
from legalsearch.documents.models import Descriptor
from legalsearch.errors import UserError
from legalsearch.index.arrays import TERM_BITS, Mask, Rows
from legalsearch.index.lexicon import word_of
from legalsearch.index.view import View
from legalsearch.index.writer import date_number
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.atlas import Status, Term
from legalsearch.thesaurus.languages import primary
from legalsearch.thesaurus.models import Thesaurus

Origin = Descriptor.Origin

_HEADING = 200  # characters


def words_of_rows(view: View, rows: Sequence[int] | Rows, language: str) -> Words:
    arrays = view.arrays
    texts = [
        arrays.field_tokens(row, field)[:MOST_WORDS] for field in ("title", "text") for row in rows
    ]
    used = np.zeros(len(arrays.lexicon.terms), np.bool_)
    for text in texts:
        used[text & TERM_BITS] = True
    numbers = np.cumsum(used, dtype=np.uint32) - np.uint32(1)
    words = [word_of(arrays.lexicon.terms[term]) for term in np.flatnonzero(used).tolist()]
    texts = [numbers[text & TERM_BITS] | text & ~np.uint32(TERM_BITS) for text in texts]
    dates = [
        date or stated_date(arrays.field_text(row, "title"), arrays.field_text(row, "text"))
        for row, date in zip(rows, arrays.date[rows].tolist(), strict=True)
    ]
    return Words(words, texts, language, dates)


def stated_date(title: str, text: str) -> int:
    """For an undated document: the first date in its heading, as yyyymmdd, or else 0."""
    dates = dates_in(f"{title[:_HEADING]}\n{text[:_HEADING]}")
    return date_number(dates[0].date if dates else None)


def labelled(view: View) -> Mask:
    """By row: whether people have indexed the document.

    One that a person has only begun to review is not: the model's descriptors on it, applied or
    waiting, may be right, and learning from it would teach that they are wrong.
    """

    def has(origin: int) -> Mask:
        seen = np.concatenate([[0], np.cumsum(view.arrays.tags["origin"] == origin)])
        return seen[view.arrays.tag_bounds[:, 1]] > seen[view.arrays.tag_bounds[:, 0]]

    by_file, by_person = has(Origin.FILE), has(Origin.PERSON)
    if (by_person & ~by_file).any():
        by_person &= ~np.isin(np.arange(view.arrays.size), reviewing.half_reviewed(view))
    return view.visible & (by_file | by_person)


def given_by_people(view: View, row: int) -> list[Term]:
    start, end = view.arrays.tag_bounds[row]
    tags = view.arrays.tags[start:end].tolist()
    terms = (view.atlas.get(concept) for concept, origin in tags if origin != Origin.MODEL)
    return list({term.number: term for term in terms if term}.values())


def in_collections(view: View, names: Sequence[str]) -> Mask:
    """By row. No name means every collection that the viewer may read."""
    keys = {collection.name: key for key, collection in view.collections.items()}
    for name in names:
        if name not in keys:
            raise UserError(_("There is no collection named “%s”.") % name)
    return np.isin(view.arrays.collection, [keys[name] for name in names or keys])


def groups(view: View, chosen: Mask) -> Iterator[tuple[int, str, Rows]]:
    """The chosen rows, by collection and language."""
    arrays = view.arrays
    for key in view.collections:
        rows = np.flatnonzero(chosen & (arrays.collection == key))
        languages = arrays.attributes["language"][rows]
        for code in np.unique(languages).tolist():
            yield key, arrays.values[code], rows[languages == code]


def in_order(term: Term) -> tuple[str, int]:
    """A candidate's number depends on the collection that first used it, readable or not."""
    return label_key(term.label("")) if term.status == Status.CANDIDATE else "", term.number


def labels_in(term: Term, language: str) -> list[str]:
    return [label.text for label in labels_of([(0, term)], language)]


def labels_of(terms: Iterable[tuple[int, Term]], language: str) -> list[Label]:
    return [
        Label(output, text, at < len(term.preferred))
        for output, term in terms
        for at, (tag, text) in enumerate(term.labels())
        if primary(tag) in (language, "")
    ]


def thesaurus_named(view: View, name: str | None) -> int | None:
    """Among those of which the viewer sees a term: local terms may all be private."""
    if not name:
        return None
    shown = {term.thesaurus for term in view.atlas.terms.values() if view.shows(term.number)}
    names = dict(Thesaurus.objects.filter(pk__in=shown).values_list("name", "pk"))
    if name not in names:
        raise UserError(
            _("There is no thesaurus named “%(name)s”. There are: %(names)s.")
            % {"name": name, "names": "; ".join(sorted(names)) or _("none")}
        )
    return names[name]


def term_named(view: View, text: str) -> Term:
    numbers = view.require_concepts(text)
    if len(numbers) != 1:
        raise UserError(_("“%s” does not name one term: give its notation or URI.") % text)
    term = view.atlas.terms[numbers[0]]
    if term.status == Status.DEPRECATED:
        raise UserError(_("“%s” is deprecated, so it is given to no more documents.") % text)
    return term
