"""Loading files into a collection, with a report on each."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _

from legalsearch.documents.dates import DateOrder
from legalsearch.documents.identities import Identities
from legalsearch.documents.lookup import collections_called
from legalsearch.documents.metadata import Metadata
from legalsearch.documents.models import Collection
from legalsearch.documents.readers import tables
from legalsearch.documents.readers.base import Description, Options, Remark, SourceFile
from legalsearch.documents.reading import READERS, extension_of, read_file, why_unreadable
from legalsearch.documents.records import Record
from legalsearch.documents.report import FileReport, LoadReport
from legalsearch.documents.saving import Outcome, save_records
from legalsearch.documents.sources import Sources
from legalsearch.errors import UserError
from legalsearch.progress import Progress, silent
from legalsearch.text.guessing import guess_language

_RECORDS_BETWEEN_REPORTS = 200


def collection_named(name: str, **fields: Any) -> Collection:
    """The collection, or a new one with these fields that is saved with its first document."""
    name = name.strip()
    if not 0 < len(name) <= 100:
        raise UserError(_("The name of a collection has 1 to 100 characters."))
    same = [each for each in collections_called(name) if not each.is_sample]
    return same[0] if same else Collection(name=name, **fields)


def load(
    collection: Collection,
    sources: Sources,
    progress: Progress = silent,
    *,
    date_order: DateOrder | None = None,
    creator: Any = None,
) -> LoadReport:
    options = Options(date_order, collection.language)
    with closing(sources):
        return _Load(collection, sources, options, progress).run(creator)


class _Load:
    def __init__(
        self, collection: Collection, sources: Sources, options: Options, progress: Progress
    ) -> None:
        self._sources, self._options, self._progress = sources, options, progress
        self._report = LoadReport(collection)
        self._files: dict[str, FileReport] = {}
        self._identities = Identities(collection)
        self._metadata = Metadata(sources.files, collection)
        self._first_seen_in: dict[str, str] = {}
        self._bytes = sum(file.size for file in sources.files)
        self._bytes_done = 0
        self._stream: IO[bytes] = io.BytesIO()

    def run(self, creator: Any) -> LoadReport:
        report = self._report
        for file, reason in self._sources.refused:
            self._report_on(file).remark(Remark(reason))
        for file, reason in self._sources.skipped:
            self._report_on(file).remark(Remark(reason, is_problem=False))
        report.saved = save_records(
            report.collection, self._records(), self._progress, self._count, creator
        )
        report.vanished = self._identities.vanished(self._sources)
        return report

    def _report_on(self, file: SourceFile) -> FileReport:
        self._files[file.place] = FileReport(file.shown)
        self._report.files.append(self._files[file.place])
        return self._files[file.place]

    def _count(self, record: Record, outcome: Outcome) -> None:
        self._files[record.loaded_from].outcomes[outcome] += 1

    def _records(self) -> Iterator[Record]:
        # Tables go first, as any of them may be a sheet of metadata about the other files.
        files = self._sources.files
        for file in sorted(
            files, key=lambda each: extension_of(each.name) not in tables.EXTENSIONS
        ):
            report = self._report_on(file)
            if extension_of(file.name) in READERS:
                yield from self._records_in(file, report)
            else:
                # A photograph in a folder is no failure; one asked for by name is.
                report.remark(Remark(why_unreadable(file.name), is_problem=not file.folder))
            self._bytes_done += file.size
            self._progress(_("Reading"), self._bytes_done, self._bytes)
        for file in self._metadata.earlier_files():
            yield from self._records_in(file, self._report_on(file))

    def _records_in(self, file: SourceFile, report: FileReport) -> Iterator[Record]:
        number = 0
        watched = replace(file, open=self._watching(file.open))
        for number, entry in enumerate(read_file(watched, self._options), 1):
            if isinstance(entry, Remark):
                report.remark(entry)
            elif isinstance(entry, Description):
                try:
                    self._metadata.add(file, entry)
                    report.outcomes["described"] += 1
                except UserError as error:
                    report.remark(Remark(str(error), entry.place))
            else:
                self._place(file, entry, report)
                self._tell_language(entry)
                yield entry
            if number % _RECORDS_BETWEEN_REPORTS == 0:
                position = file.size if self._stream.closed else self._stream.tell()
                self._progress(_("Reading"), self._bytes_done + position, self._bytes)
        if not number:
            report.remark(Remark(_("it holds no documents")))

    def _watching(self, open_file: Callable[[], IO[bytes]]) -> Callable[[], IO[bytes]]:
        """Keeps the stream, whose position tells how far the reader is."""

        def opened() -> IO[bytes]:
            self._stream = open_file()
            return self._stream

        return opened

    def _place(self, file: SourceFile, record: Record, report: FileReport) -> None:
        record.loaded_from = file.place
        is_named_after_file = record.original and record.key == file.name.removesuffix(".gz")
        # A file of many records loads alike whether it or its folder is named.
        if record.original or "/" in file.name:
            record.folder = record.folder or file.folder
        if is_named_after_file and self._identities.name(file, record):
            message = _("a different file has this name, so its id is “%s”") % record.key
            report.remark(Remark(message, is_problem=False))
        self._metadata.apply(file, record, may_rename=bool(is_named_after_file))
        if earlier := self._first_seen_in.get(record.key):
            message = _("the id “%(id)s” was already used in %(file)s: the later record is kept")
            report.remark(Remark(message % {"id": record.key, "file": earlier}, is_problem=False))
        self._first_seen_in.setdefault(record.key, file.shown)

    def _tell_language(self, record: Record) -> None:
        """Word forms go by language, so the text outranks a default that it plainly contradicts."""
        if not record.language:
            record.language = guess_language(record.text)
            if record.language not in ("", self._options.language or settings.LANGUAGE_CODE):
                self._report.guessed[record.language] += 1
