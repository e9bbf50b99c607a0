"""Imports a thesaurus file, or a newer release of one, keeping what was edited here."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.saving import row_batches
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
            (_("Withdrawn, and kept as deprecated"), self.withdrawn),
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
    file = SourceFile.at(Path(path))
    return import_source(file, name, progress, dry_run=dry_run, is_sample=is_sample)


def import_source(
    file: SourceFile,
    name: str | None = None,
    progress: Progress = silent,
    *,
    dry_run: bool = False,
    is_sample: bool = False,
    user: int | None = None,
) -> ImportReport:
    """Updates the thesaurus so named, or the one that the file overlaps; else makes a new one."""
    stage = _("Importing the thesaurus")
    progress(stage, 0, 2)
    source = files.unpack(file)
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
        if found:
            self._settle_name(name)
        self._check_hierarchy()

        self.adoption = find_adoptions({} if is_sample else vocabulary.concepts, found)
        self.report.adopted = len(self.adoption.uris)
        self.before = store.read(found.concepts.all()) if found else {}
        self.known = {  # keys by URI
            uri: key
            for key, facts in self.before.items()
            if f.CANDIDATE not in facts and (uri := f.value(facts, "uri"))
        }
        if self.adoption.uris:
            waiting = store.read(Concept.objects.filter(status=Concept.Status.CANDIDATE))
            self.before |= {key: waiting[key] for key in self.adoption.uris}
        # A spreadsheet cannot hold all that SKOS does, so it edits a SKOS thesaurus.
        self.is_release = source.suffix in files.RDF_TYPES or not (
            found and releases.has_rdf(found)
        )
        self.whole = False
        self.keys = self._keys()
        self.after = dict(self.before)
        self._apply(releases.released_facts(found) if found and self.is_release else {})
        self._report_changes()
        self._report_clashes()

    def save(self, user: int | None) -> None:
        thesaurus = self.thesaurus
        thesaurus.schemes = ({} if self.whole else thesaurus.schemes) | self.vocabulary.schemes
        thesaurus.save()
        store.write(f.differences(self.before, self.after), self.after)
        for numbers in row_batches(map(int, self.adoption.uris)):
            Concept.objects.filter(pk__in=numbers).update(thesaurus=thesaurus)
        move_collections(self.adoption, thesaurus)
        if self.is_release:
            releases.keep(thesaurus, self.source, self.vocabulary.concepts, self.whole)
        summary = _("Imported %s.") % self.source.name + " " + self.report.summary()
        Edit.objects.create(thesaurus=thesaurus, user_id=user, summary=summary)

    def _settle_name(self, asked: str | None) -> None:
        thesaurus, title = self.thesaurus, self.vocabulary.title
        if asked and not targets.called(asked, [thesaurus]):
            warning = _("The file shares its URIs with “%s”, which it updates under that name.")
            self.report.warnings.append(warning % thesaurus.name)
        if not asked and title not in ("", thesaurus.name) and releases.lacks_title(thesaurus):
            thesaurus.name = free_name(title)

    def _check_hierarchy(self) -> None:
        self._break_loops(self.vocabulary.concepts)
        if f.depth(self.vocabulary.concepts) > files.MOST_LEVELS:
            reason = _("%(file)s is refused: its terms are nested more than %(limit)d levels deep.")
            raise UserError(reason % {"file": self.source.name, "limit": files.MOST_LEVELS})

    def _keys(self) -> dict[str, str]:
        """A new concept takes over the row of its candidate, so that no document is rewritten."""
        keys = dict(self.known)
        for key, uri in self.adoption.uris.items():
            keys.setdefault(uri, key)
        rowless = [uri for uri in self.vocabulary.concepts if uri not in keys]
        if self.report.dry_run:
            return keys | {uri: uri for uri in rowless}
        self.thesaurus.save()
        rows = Concept.objects.bulk_create(Concept(thesaurus=self.thesaurus) for _uri in rowless)
        return keys | {uri: str(row.pk) for uri, row in zip(rowless, rows, strict=True)}

    def _apply(self, released: f.Facts) -> None:
        newer = f.rekey(self.vocabulary.concepts, self.keys)
        if self.is_release:
            self._combine(f.rekey(released, self.known), newer)
        else:
            self._overwrite(newer)
        for key, uri in self.adoption.uris.items():
            if self.keys[uri] != key:
                self.after[key] = {f.MERGED, ("successor", "", self.keys[uri])}
        f.mirror_related(self.before, self.after)
        f.hand_over_links(self.after)
        self._break_loops(self.after)

    def _local(self, uri: str) -> set[f.Fact]:
        return self.before[self.known[uri]] if uri in self.known else set()

    def _combine(self, released: f.Facts, newer: f.Facts) -> None:
        edited = set(map(str, Edit.concepts.through.objects.values_list("concept", flat=True)))
        for uri in self.vocabulary.concepts:
            key, local = self.keys[uri], self._local(uri)
            # Of a concept that was withdrawn and returns, only the history tells of edits.
            base = released.get(key, set() if key in edited else local)
            self.after[key] = f.keep_local_edits(base, local, newer[key])
            if self.after[key] != newer[key]:
                self.report.kept.append(self._line(key, newer[key], self.after[key]))
        gone = released.keys() - newer.keys()
        self.whole = len(gone) <= _MOST_WITHDRAWN * len(released)
        if self.whole:
            self._withdraw(gone)
        else:
            warning = _(
                "The file is taken as an excerpt: the %d concepts it lacks stay as they are."
            )
            self.report.warnings.append(warning % len(gone))

    def _overwrite(self, newer: f.Facts) -> None:
        """What the sheet has a column for is as the sheet says; the rest stays."""
        for uri in self.vocabulary.concepts:
            key, local = self.keys[uri], self._local(uri)
            if f.MERGED in local:
                continue
            slots = self.vocabulary.stated.get(uri, set())
            rest = {fact for fact in local if fact[:2] not in slots or fact[0] == "uri"}
            filled = {fact[:2] for fact in rest if fact[0] in f.SINGLE}
            self.after[key] = rest | {fact for fact in newer[key] if fact[:2] not in filled}

    def _withdraw(self, gone: set[str]) -> None:
        """Deleting only the unused ones would tell which terms private documents bear."""
        for key in sorted(gone, key=int):
            if not f.value(self.after[key], "status"):
                self.after[key] = self.after[key] | {f.DEPRECATED}
            self.report.withdrawn.append(name_of(self.before, key))

    def _break_loops(self, concepts: f.Facts) -> None:
        for loop in f.find_loops(concepts, concepts):
            concepts[loop[-2]] = concepts[loop[-2]] - {("broader", "", loop[-1])}
            warning = _("Loop: %(loop)s. “%(child)s” was not put under “%(parent)s”.")
            names = {"child": name_of(concepts, loop[-2]), "parent": name_of(concepts, loop[-1])}
            self.report.warnings.append(
                warning % {"loop": spell_loop(loop, partial(name_of, concepts)), **names}
            )

    def _report_changes(self) -> None:
        concepts = self.vocabulary.concepts
        self.report.added = [name_of(concepts, uri) for uri in concepts if uri not in self.known]
        for uri, key in self.known.items():
            if uri in concepts and self.before[key] != self.after[key]:
                self.report.changed.append(self._line(key, self.before[key], self.after[key]))

    def _report_clashes(self) -> None:
        """A publisher's clashes are loaded, since documents may rely on both concepts."""
        labels = Counter(
            (language, text.casefold())
            for facts in self.after.values()
            if not f.value(facts, "status")
            for kind, language, text in facts
            if kind == "preferred" and is_spoken(language)
        )
        if shared := sorted({text for (_tag, text), count in labels.items() if count > 1}):
            warning = _("Preferred labels that several concepts share: %s")
            self.report.warnings.append(warning % Truncator("; ".join(shared)).chars(300))

    def _line(self, key: str, old: set[f.Fact], new: set[f.Fact]) -> str:
        phrases = describe(f.Change(old - new, new - old), lambda other: name_of(self.after, other))
        return f"{name_of(self.after, key)}: {'; '.join(phrases)}"
