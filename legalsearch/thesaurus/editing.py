"""A librarian's edits: checked, recorded in the history, and undoable."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from legalsearch.documents.models import Descriptor
from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import store
from legalsearch.thesaurus.describing import spell_loop, stored_name
from legalsearch.thesaurus.models import Concept, Edit, Label, Thesaurus


class Draft:
    """Changes to one concept and its neighbours. Nothing is stored outside `editing`."""

    def __init__(self, concept: Concept, others: Iterable[int] = ()) -> None:
        self.thesaurus, self.key = concept.thesaurus, str(concept.pk)
        labels = Label.objects.filter(concept__in=[concept.pk, *others])
        self.before = store.read(self.thesaurus.concepts.all(), labels)
        if self.key not in self.before:
            raise UserError(_("This concept no longer exists."))
        self.after = dict(self.before)
        self.summary = ""
        self.edit: Edit | None = None  # once stored, if anything changed

    @property
    def facts(self) -> set[f.Fact]:
        return self.after[self.key]

    def rewrite(self, facts: set[f.Fact]) -> None:
        """Replaces the labels, notes and links."""
        self._require_unmerged()
        if not f.values(facts, "preferred"):
            raise UserError(_("A concept needs a preferred label in at least one language."))
        old, new = self._name(), f.preferred_name(facts)
        self.summary = _("Edited “%s”") % new
        if not self.facts:
            self.summary = _("Added “%s”") % new
            facts = facts | self._inherited_schemes(facts) | {_new_uri()}
        elif old != new:
            self.summary = _("Renamed “%(old)s” to “%(new)s”") % {"old": old, "new": new}
        self.after[self.key] = facts

    def add_synonym(self, text: str, language: str) -> None:
        self._require_unmerged()
        self.after[self.key] = self.facts | {("alternative", language, f.tidy(text))}
        self.summary = _("Made “%(text)s” a synonym of “%(name)s”") % self._names(text=text)

    def accept(self) -> None:
        """Publishes a candidate, or takes a deprecated term back into use."""
        self._require_unmerged()
        self.summary = _("Accepted “%s”") % self._name()
        identity = set() if f.value(self.facts, "uri") else {_new_uri()}
        self.after[self.key] = f.without(self.facts, "status", "successor") | identity

    def move(self, parent: int | None, leaving: Iterable[int]) -> None:
        """Under `parent` instead of the broader terms in `leaving`."""
        self._require_unmerged()
        left = {("broader", "", str(number)) for number in leaving}
        joined = {("broader", "", str(parent))} if parent else set()
        self.after[self.key] = self.facts - left | joined
        if parent:
            self.summary = _("Moved “%(name)s” under “%(other)s”") % self._names(parent)
        else:
            self.summary = _("Took “%s” from under its broader terms") % self._name()

    def merge(self, survivor: int) -> None:
        self._require_unmerged()
        heir = self._successor(survivor, to_candidate=f.CANDIDATE in self.facts)
        self.summary = _("Merged “%(name)s” into “%(other)s”") % self._names(survivor)
        if heir in self.before:
            # The survivor cannot stand under what is below it, nor need it again under an ancestor.
            above = f.ancestors(self.before, heir)
            for parent in f.values(self.facts, "broader"):
                redundant = parent in above and self.key not in above
                if redundant or heir in f.ancestors(self.before, parent):
                    self.after[self.key] = self.facts - {("broader", "", parent)}
        elif self._is_linked():
            reason = _("“%(name)s” has links in its own thesaurus, and “%(other)s” is in another.")
            raise UserError(reason % self._names(survivor))
        marks = {f.MERGED, ("successor", "", heir)}
        self.after[self.key] = f.without(self.facts, "status", "successor") | marks
        f.hand_over_links(self.after)

    def deprecate(self, successor: int | None) -> None:
        self._require_unmerged()
        if f.CANDIDATE in self.facts:
            raise UserError(_("“%s” is a candidate: accept or merge it.") % self._name())
        marks, self.summary = {f.DEPRECATED}, _("Deprecated “%s”") % self._name()
        if successor:
            marks.add(("successor", "", self._successor(successor, to_candidate=False)))
            self.summary = _("Deprecated “%(name)s” for “%(other)s”") % self._names(successor)
        self.after[self.key] = f.without(self.facts, "status", "successor") | marks

    def check(self) -> dict[str, f.Change]:
        """The changes, or a refusal with its reason."""
        for key, change in f.differences(self.before, self.after).items():
            self._check_links(key, change)
        f.mirror_related(self.before, self.after)
        changes = f.differences(self.before, self.after)
        if loops := f.find_loops(self.after, changes):
            raise UserError(_("That would make a loop: %s.") % spell_loop(loops[0], stored_name))
        for key, change in changes.items():
            self._check_labels(key, change)
        return changes

    def _check_links(self, key: str, change: f.Change) -> None:
        for kind, _tag, other in change.added:
            if kind not in ("broader", "related"):
                continue
            if other not in self.after:
                reason = _("“%s” is not in this thesaurus, and links stay within one.")
            elif f.CANDIDATE in self.after[other] or f.CANDIDATE in self.after[key]:
                other = other if f.CANDIDATE in self.after[other] else key
                reason = _("“%s” is a candidate: accept it before linking it.")
            elif f.MERGED in self.after[other]:
                reason = _("“%s” has been merged into another concept.")
            elif other == key and kind == "related":
                reason = _("“%s” cannot be related to itself.")
            else:
                continue
            raise UserError(reason % stored_name(other))

    def _check_labels(self, key: str, change: f.Change) -> None:
        """Only accepted concepts can clash: naming a candidate might give away a private one."""
        if f.value(self.after[key], "status"):
            return
        fresh = self.after[key] if f.value(self.before[key], "status") else change.added
        for language, text in f.by_language(fresh, "preferred").items():
            rivals = Label.objects.filter(
                concept__thesaurus=self.thesaurus,
                concept__status=Concept.Status.ACCEPTED,
                kind=Label.Kind.PREFERRED,
            ).exclude(concept=int(key))
            rivals = rivals.filter(language__in=[language, ""]) if language else rivals
            for number, taken in rivals.values_list("concept", "text"):
                if taken.casefold() == text.casefold():
                    reason = _(
                        "“%(label)s” is already the preferred label of another concept "
                        "(@%(number)d). Merge the two, or tell them apart with a qualifier."
                    )
                    raise UserError(reason % {"label": taken, "number": number})

    def _successor(self, number: int, to_candidate: bool) -> str:
        other = Concept.objects.get(pk=number)
        if str(number) == self.key:
            raise UserError(_("“%s” cannot take its own place.") % self._name())
        if other.thesaurus.is_sample != self.thesaurus.is_sample:
            raise UserError(_("The sample's thesaurus is never mixed with another."))
        if other.status != Concept.Status.ACCEPTED and not (
            to_candidate and other.status == Concept.Status.CANDIDATE
        ):
            reason = _("“%(name)s” cannot be a successor: its status is “%(status)s”.")
            raise UserError(reason % {"name": other, "status": other.get_status_display()})
        return str(number)

    def _is_linked(self) -> bool:
        has_children = any(("broader", "", self.key) in facts for facts in self.before.values())
        return has_children or any(fact[0] in ("broader", "related") for fact in self.facts)

    def _inherited_schemes(self, facts: set[f.Fact]) -> set[f.Fact]:
        parents = (self.before.get(parent, set()) for parent in f.values(facts, "broader"))
        return {fact for parent in parents for fact in parent if fact[0] == "scheme"}

    def _require_unmerged(self) -> None:
        if f.MERGED in self.facts:
            raise UserError(_("“%s” has been merged into another concept.") % self._name())

    def _name(self) -> str:
        return stored_name(self.key)

    def _names(self, other: int | None = None, **more: str) -> dict[str, str]:
        return {"name": self._name(), "other": stored_name(str(other)) if other else "", **more}


@contextmanager
def editing(concept: Concept | Thesaurus, user: Any = None) -> Iterator[Draft]:
    """Stores what is done to the draft. Given a thesaurus, the draft is of a new concept in it."""
    with revisions.write() as touched:
        if isinstance(concept, Thesaurus):
            concept = concept.concepts.create()
        draft = Draft(concept)
        yield draft
        draft.edit = _store(draft, user)
        touched.thesaurus = draft.edit is not None


def undo(edit: Edit, user: Any = None) -> Edit | None:
    if not edit.changes:
        raise UserError(_("An import cannot be undone: import the earlier file instead."))
    with revisions.write() as touched:
        if Edit.objects.filter(undoes=edit).exists():
            raise UserError(_("This has been undone already."))
        numbers = [int(key) for key in edit.changes]
        concept = edit.concepts.filter(pk__in=numbers).first()
        if concept is None:
            raise UserError(_("This concept no longer exists."))
        draft = Draft(concept, numbers)
        for key, change in edit_changes(edit).items():
            draft.after[key] = _reverted(draft.before.get(key), key, change)
        _check_leftovers(draft)
        draft.summary = _("Undid: %s") % edit.summary
        undoing = _store(draft, user, undoes=edit)
        for number in numbers:
            if not draft.after[str(number)]:
                touched.descriptors += _delete(number, draft)
        touched.thesaurus = True
    return undoing


def edit_changes(edit: Edit) -> dict[str, f.Change]:
    return {
        key: f.Change(set(map(tuple, removed)), set(map(tuple, added)))
        for key, (removed, added) in edit.changes.items()
    }


def _reverted(facts: set[f.Fact] | None, key: str, change: f.Change) -> set[f.Fact]:
    rest = (facts or set()) - change.added
    refilled = {fact[:2] for fact in change.removed if fact[0] in f.SINGLE}
    was_created = not change.removed and f.values(change.added, "uri")
    if (
        facts is None
        or not change.added <= facts
        or f.MERGED in rest
        or any(fact[:2] in refilled for fact in rest)
        or (was_created and rest)
    ):
        reason = _("“%s” has been changed since. Undo the later change first.")
        raise UserError(reason % stored_name(key))
    return rest | change.removed


def _check_leftovers(draft: Draft) -> None:
    """Undoing can delete a concept, make it a candidate again or merge it anew."""
    for key, change in f.differences(draft.before, draft.after).items():
        facts = draft.after[key]
        links = ("broader", "related") if facts else f.LINKS
        if (not facts or {f.CANDIDATE, f.MERGED} & change.added) and any(
            (kind, "", key) in other or f.values(facts, kind)
            for kind in links
            for other in draft.after.values()
        ):
            reason = _("“%s” has been linked to other terms since. Undo that first.")
            raise UserError(reason % stored_name(key))
        for successor in f.values(change.added, "successor"):
            heirs = Concept.objects.filter(pk=int(successor))
            if f.MERGED in facts:
                heirs = heirs.exclude(status=Concept.Status.MERGED)
            if not heirs.exists():
                raise UserError(_("The successor of “%s” has gone since.") % stored_name(key))


def _delete(number: int, draft: Draft) -> list[int]:
    """Its documents get a candidate instead, since a refusal would tell of the private ones."""
    uses = Descriptor.objects.filter(concept=number)
    if rows := list(uses.values_list("document", flat=True)):
        labels = {fact for fact in draft.before[str(number)] if fact[0] == "preferred"}
        candidate = draft.thesaurus.concepts.create()
        added = {str(candidate.pk): labels | {f.CANDIDATE}}
        store.write(f.differences({}, added), added)
        uses.update(concept=candidate)
    Concept.objects.filter(pk=number).delete()
    return rows


def _store(draft: Draft, user: Any, undoes: Edit | None = None) -> Edit | None:
    changes = draft.check()
    if not changes:
        return None
    store.write(changes, draft.after)
    edit = Edit.objects.create(
        thesaurus=draft.thesaurus,
        user=user,
        summary=draft.summary,
        changes={key: [sorted(facts) for facts in change] for key, change in changes.items()},
        undoes=undoes,
    )
    heirs = {
        other
        for change in changes.values()
        for other in f.values(change.removed | change.added, "successor")
    }
    edit.concepts.set(Concept.objects.filter(pk__in=[int(key) for key in {*changes, *heirs}]))
    return edit


def _new_uri() -> f.Fact:
    return "uri", "", uuid.uuid4().urn
