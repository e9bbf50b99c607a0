"""Imports a thesaurus file, or a newer release of one, keeping what was edited here."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from django.db.models import Q
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import files, releases, store
from legalsearch.thesaurus.adoption import find_adoptions, move_collections
from legalsearch.thesaurus.describing import describe, name_of, spell_loop
from legalsearch.thesaurus.models import Concept, Edit, Thesaurus
from legalsearch.thesaurus.resolving import free_name

# A file that lacks more than this share of the last release is an excerpt, and withdraws nothing.
_MOST_WITHDRAWN = 0.5


@dataclass
class ImportReport:
    thesaurus: Thesaurus  # unsaved after the dry run of a new one
    dry_run: bool
    concepts: int = 0
    adopted: int = 0
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> str:
        text = _(
            "%(name)s: %(concepts)d concepts read; "
            "%(added)d new, %(changed)d changed, %(withdrawn)d withdrawn."
        ) % {
            "name": self.thesaurus.name,
            "concepts": self.concepts,
            **{name: len(getattr(self, name)) for name in ("added", "changed", "withdrawn")},
        }
        if self.kept:
            text += " " + _("Concepts whose local edits are kept: %d.") % len(self.kept)
        if self.adopted:
            text += " " + _("Candidate terms adopted: %d.") % self.adopted
        return text + (" " + _("This was a dry run: nothing was saved.") if self.dry_run else "")

    def differences(self) -> list[tuple[str, list[str]]]:
        return [
            (_("Changed"), self.changed),
            (_("Withdrawn"), self.withdrawn),
            (_("Local edit kept"), self.kept),
            (_("New"), self.added),
        ]


def import_file(
    path: Path | str,
    name: str | None = None,
    progress: Progress = silent,
    *,
    dry_run: bool = False,
    is_sample: bool = False,
) -> ImportReport:
    """Updates the thesaurus so named, or the one that the file overlaps; else makes a new one."""
    try:
        with Path(path).open("rb") as stream:
            source = files.unpack(Path(path).name, stream)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    return import_source(source, name, progress, dry_run=dry_run, is_sample=is_sample)


def import_source(
    source: files.Source,
    name: str | None = None,
    progress: Progress = silent,
    *,
    dry_run: bool = False,
    is_sample: bool = False,
    user: int | None = None,
) -> ImportReport:
    from legalsearch.thesaurus import skos

    stage = _("Importing the thesaurus")
    progress(stage, 0, 2)
    vocabulary = skos.read(source)
    if not vocabulary.concepts:
        raise UserError(_("%s holds no concepts.") % source.name)
    progress(stage, 1, 2)
    if dry_run:
        report = _Import(source, vocabulary, name, is_sample, dry_run=True).report
    else:
        with revisions.write() as touched:
            work = _Import(source, vocabulary, name, is_sample, dry_run=False)
            work.save(user)
            report, touched.thesaurus = work.report, True
    progress(stage, 2, 2)
    return report


def _choose_thesaurus(vocabulary: f.Vocabulary, name: str | None, sample: bool) -> Thesaurus | None:
    thesauri = Thesaurus.objects.filter(is_sample=sample)
    if name and (named := thesauri.filter(name=name).first()):
        return named
    known = Concept.objects.filter(thesaurus__in=thesauri).exclude(status=Concept.Status.CANDIDATE)
    rows = known.values_list("thesaurus", "uri")
    overlap = Counter(number for number, uri in rows if uri in vocabulary.concepts)
    return thesauri.get(pk=overlap.most_common(1)[0][0]) if overlap else None


class _Import:
    """Works out the differences; `save` stores them."""

    def __init__(
        self,
        source: files.Source,
        vocabulary: f.Vocabulary,
        name: str | None,
        is_sample: bool,
        dry_run: bool,
    ) -> None:
        self.source, self.vocabulary = source, vocabulary
        found = _choose_thesaurus(vocabulary, name, is_sample)
        title = name or vocabulary.title or PurePath(source.name).stem
        self.thesaurus = found or Thesaurus(name=free_name(title), is_sample=is_sample)
        self.report = ImportReport(self.thesaurus, dry_run, len(vocabulary.concepts))
        self.report.warnings += vocabulary.warnings
        self._break_loops(vocabulary.concepts)
        self.adoption = find_adoptions({} if is_sample else vocabulary.concepts, found)
        self.report.adopted = len(self.adoption.uris)
        self.before = store.read(found.concepts.all()) if found else {}
        if self.adoption.uris:
            waiting = store.read(Concept.objects.filter(status=Concept.Status.CANDIDATE))
            self.before |= {key: waiting[key] for key in self.adoption.uris}
        self.keys = {
            uri: key
            for key, facts in self.before.items()
            if f.CANDIDATE not in facts and (uri := f.value(facts, "uri"))
        }
        self.new = [uri for uri in vocabulary.concepts if uri not in self.keys]
        self._number_new_concepts()
        self.after = dict(self.before)
        self.deleted: set[str] = set()
        self._combine(releases.released_facts(found) if found else {})
        self._report_changes()

    def save(self, user: int | None) -> None:
        thesaurus = self.thesaurus
        thesaurus.schemes = ({} if self.whole else thesaurus.schemes) | self.vocabulary.schemes
        thesaurus.save()
        store.write(f.differences(self.before, self.after), self.after)
        for numbers in store.batches(self.adoption.uris):
            Concept.objects.filter(pk__in=numbers).update(thesaurus=thesaurus)
        for numbers in store.batches(self.deleted):
            Concept.objects.filter(pk__in=numbers).delete()
        move_collections(self.adoption, thesaurus)
        releases.keep(thesaurus, self.source, self.vocabulary.concepts, self.whole)
        summary = _("Imported %s.") % self.source.name + " " + self.report.summary()
        Edit.objects.create(thesaurus=thesaurus, user_id=user, summary=summary)

    def _number_new_concepts(self) -> None:
        """A new concept takes over the row of its candidate, so that no document is rewritten."""
        for key, uri in self.adoption.uris.items():
            self.keys.setdefault(uri, key)
        rowless = [uri for uri in self.new if uri not in self.keys]
        if self.report.dry_run:
            self.keys |= {uri: uri for uri in rowless}
            return
        self.thesaurus.save()
        rows = Concept.objects.bulk_create(Concept(thesaurus=self.thesaurus) for _uri in rowless)
        self.keys |= {uri: str(row.pk) for uri, row in zip(rowless, rows, strict=True)}

    def _combine(self, released_by_uri: f.Facts) -> None:
        released = f.rekey(released_by_uri, dict(self._old_keys()))
        newer = f.rekey(self.vocabulary.concepts, self.keys)
        gone = released.keys() - newer.keys()
        self.whole = len(gone) <= _MOST_WITHDRAWN * len(released)
        fresh = {self.keys[uri] for uri in self.new}
        for key, facts in newer.items():
            local, base = set() if key in fresh else self.before[key], released.get(key, set())
            self.after[key] = f.keep_local_edits(base, local, facts)
            if self.after[key] != facts:
                self.report.kept.append(self._line(key, facts, self.after[key]))
        for key, uri in self.adoption.uris.items():
            if self.keys[uri] != key:
                self.after[key] = {f.MERGED, ("successor", "", self.keys[uri])}
        if not self.whole:
            warning = _(
                "The file is taken as an excerpt: the %d concepts it lacks stay as they are."
            )
            self.report.warnings.append(warning % len(gone))
        elif gone:
            self._withdraw(gone, released)
        f.mirror_related(self.before, self.after)
        f.hand_over_links(self.after)
        self._break_loops(self.after)

    def _old_keys(self) -> list[tuple[str, str]]:
        new = set(self.new)
        return [(uri, key) for uri, key in self.keys.items() if uri not in new]

    def _withdraw(self, gone: set[str], released: f.Facts) -> None:
        """What documents or local edits rely on is deprecated; the rest is deleted."""
        concepts = self.thesaurus.concepts
        needed = {
            str(number)
            for reason in (Q(uses__isnull=False), Q(edits__isnull=False))
            for number in concepts.filter(reason).values_list("pk", flat=True).distinct()
        }
        for key in self.after.keys() - gone:
            needed.update(other for kind, _tag, other in self.after[key] if kind in f.LINKS)
        for key in sorted(gone, key=int):
            name = name_of(self.before, key)
            if key in needed or self.before[key] != released[key]:
                if not f.value(self.after[key], "status"):
                    self.after[key] = self.after[key] | {f.DEPRECATED}
                name = _("%s (still in use here, so kept as deprecated)") % name
            else:
                self.deleted.add(key)
            self.report.withdrawn.append(name)

    def _break_loops(self, concepts: f.Facts) -> None:
        for loop in f.find_loops(concepts, concepts):
            concepts[loop[-2]] = concepts[loop[-2]] - {("broader", "", loop[-1])}
            warning = _("Loop: %(loop)s. “%(child)s” was not put under “%(parent)s”.")
            names = {"child": name_of(concepts, loop[-2]), "parent": name_of(concepts, loop[-1])}
            self.report.warnings.append(warning % {"loop": spell_loop(concepts, loop), **names})

    def _report_changes(self) -> None:
        self.report.added = [name_of(self.vocabulary.concepts, uri) for uri in self.new]
        for uri, key in self._old_keys():
            if uri in self.vocabulary.concepts and self.before[key] != self.after[key]:
                self.report.changed.append(self._line(key, self.before[key], self.after[key]))

    def _line(self, key: str, old: set[f.Fact], new: set[f.Fact]) -> str:
        phrases = describe(f.Change(old - new, new - old), lambda other: name_of(self.after, other))
        return f"{name_of(self.after, key)}: {'; '.join(phrases)}"
