"""Imports a thesaurus file, or a newer release of one, keeping what was edited here."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import files, releases, store, targets
from legalsearch.thesaurus.adoption import find_adoptions, move_collections
from legalsearch.thesaurus.describing import describe, name_of, spell_loop
from legalsearch.thesaurus.languages import is_spoken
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
    stage = _("Importing the thesaurus")
    progress(stage, 0, 2)
    vocabulary = _read(source, name, is_sample)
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


def _read(source: files.Source, name: str | None, is_sample: bool) -> f.Vocabulary:
    if source.suffix in files.RDF_TYPES:
        from legalsearch.thesaurus import skos

        return skos.read(source)
    from legalsearch.thesaurus import sheets

    vocabulary = sheets.read(source)
    thesaurus = targets.choose(vocabulary, name, is_sample)
    if thesaurus and (language := targets.main_language(thesaurus)):
        facts = (fact for facts in vocabulary.concepts.values() for fact in facts)
        # Columns that name no language are in that of the thesaurus they update.
        if not any(language for _kind, language, _text in facts):
            vocabulary = sheets.read(source, language)
    targets.identify(vocabulary, thesaurus)
    return vocabulary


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
        found = targets.choose(vocabulary, name, is_sample)
        title = name or vocabulary.title or PurePath(source.name).stem
        self.thesaurus = found or Thesaurus(name=free_name(title), is_sample=is_sample)
        self.report = ImportReport(self.thesaurus, dry_run, len(vocabulary.concepts))
        self.report.warnings += vocabulary.warnings
        if found and name and not targets.called(name, [found]):
            warning = _("The file shares its URIs with “%s”, which it updates under that name.")
            self.report.warnings.append(warning % found.name)
        is_titled_anew = found and not name and vocabulary.title not in ("", found.name)
        if found and is_titled_anew and releases.lacks_title(found):
            found.name = free_name(vocabulary.title)
        self._break_loops(vocabulary.concepts)
        if f.depth(vocabulary.concepts) > files.MOST_LEVELS:
            reason = _("%(file)s is refused: its terms are nested more than %(limit)d levels deep.")
            raise UserError(reason % {"file": source.name, "limit": files.MOST_LEVELS})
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
        # A spreadsheet cannot hold all that SKOS does, so it edits a SKOS thesaurus.
        is_sheet = source.suffix in files.TABLE_SUFFIXES
        self.is_release = not (is_sheet and found and releases.has_rdf(found))
        self.whole = False
        newer = f.rekey(vocabulary.concepts, self.keys)
        if self.is_release:
            self._combine(releases.released_facts(found) if found else {}, newer)
        else:
            self._overwrite(newer)
        for key, uri in self.adoption.uris.items():
            if self.keys[uri] != key:
                self.after[key] = {f.MERGED, ("successor", "", self.keys[uri])}
        f.mirror_related(self.before, self.after)
        f.hand_over_links(self.after)
        self._break_loops(self.after)
        self._report_changes()
        self._report_clashes()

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
        if self.is_release:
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

    def _combine(self, released_by_uri: f.Facts, newer: f.Facts) -> None:
        released = f.rekey(released_by_uri, dict(self._old_keys()))
        gone = released.keys() - newer.keys()
        self.whole = len(gone) <= _MOST_WITHDRAWN * len(released)
        fresh = {self.keys[uri] for uri in self.new}
        edited = set(map(str, Edit.concepts.through.objects.values_list("concept", flat=True)))
        for key, facts in newer.items():
            local = set() if key in fresh else self.before[key]
            # Of a concept that was withdrawn and returns, only the history tells of edits.
            base = released.get(key, set() if key in edited else local)
            self.after[key] = f.keep_local_edits(base, local, facts)
            if self.after[key] != facts:
                self.report.kept.append(self._line(key, facts, self.after[key]))
        if not self.whole:
            warning = _(
                "The file is taken as an excerpt: the %d concepts it lacks stay as they are."
            )
            self.report.warnings.append(warning % len(gone))
        elif gone:
            self._withdraw(gone, released, edited)

    def _overwrite(self, newer: f.Facts) -> None:
        """What the sheet has a column for is as the sheet says; the rest stays."""
        fresh = set(self.new)
        for uri in self.vocabulary.concepts:
            key = self.keys[uri]
            local = set() if uri in fresh else self.before[key]
            if f.MERGED in local:
                continue
            slots = self.vocabulary.stated.get(uri, set())
            rest = {fact for fact in local if fact[:2] not in slots or fact[0] == "uri"}
            filled = {fact[:2] for fact in rest if fact[0] in f.SINGLE}
            self.after[key] = rest | {fact for fact in newer[key] if fact[:2] not in filled}

    def _old_keys(self) -> list[tuple[str, str]]:
        new = set(self.new)
        return [(uri, key) for uri, key in self.keys.items() if uri not in new]

    def _withdraw(self, gone: set[str], released: f.Facts, edited: set[str]) -> None:
        """What documents or local edits rely on is deprecated; the rest is deleted."""
        used = self.thesaurus.concepts.filter(uses__isnull=False).distinct()
        needed = edited | set(map(str, used.values_list("pk", flat=True)))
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
            self.report.warnings.append(
                warning % {"loop": spell_loop(loop, partial(name_of, concepts)), **names}
            )

    def _report_changes(self) -> None:
        self.report.added = [name_of(self.vocabulary.concepts, uri) for uri in self.new]
        for uri, key in self._old_keys():
            if uri in self.vocabulary.concepts and self.before[key] != self.after[key]:
                self.report.changed.append(self._line(key, self.before[key], self.after[key]))

    def _report_clashes(self) -> None:
        """A publisher's clashes are loaded, since documents may rely on both concepts."""
        labels = Counter(
            (language, text.casefold())
            for key, facts in self.after.items()
            if key not in self.deleted and not f.value(facts, "status")
            for kind, language, text in facts
            if kind == "preferred" and is_spoken(language)
        )
        if shared := sorted({text for (_tag, text), count in labels.items() if count > 1}):
            warning = _("Preferred labels that several concepts share: %s")
            self.report.warnings.append(warning % Truncator("; ".join(shared)).chars(300))

    def _line(self, key: str, old: set[f.Fact], new: set[f.Fact]) -> str:
        phrases = describe(f.Change(old - new, new - old), lambda other: name_of(self.after, other))
        return f"{name_of(self.after, key)}: {'; '.join(phrases)}"
