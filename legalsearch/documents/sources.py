"""Finding the files in folders, ZIP files and uploads, without reading them yet."""

import os
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.readers.unpacking import explaining_damage, members_of, open_member
from legalsearch.errors import UserError

UPLOADED = "upload:"  # begins the place of a file that is on no disk


class Sources:
    """The files that one load was given."""

    def __init__(self) -> None:
        self.files: list[SourceFile] = []
        self.containers: list[str] = []  # the places of the folders and ZIP files
        self.refused: list[tuple[SourceFile, str]] = []
        self.skipped: list[tuple[SourceFile, str]] = []
        # One at a time, since a folder may hold more ZIP files than a process may open.
        self._unpacking: tuple[SourceFile, IO[bytes], zipfile.ZipFile] | None = None

    @classmethod
    def on_disk(cls, paths: Iterable[Path]) -> "Sources":
        sources = cls()
        for path in paths:
            if path.is_dir():
                sources._add_folder(path)
            elif path.is_file():
                sources.add(_disk_file(path, path.name))
            else:
                raise UserError(_("There is no file or folder named %s.") % _printable(str(path)))
        # A file may be named twice, or be in a folder that was named too.
        sources.files = list({file.place: file for file in sources.files}.values())
        return sources

    def add(self, file: SourceFile) -> None:
        if file.extension != ".zip":
            self.files.append(file)
            return
        try:
            with explaining_damage():
                members = members_of(self._archive(file), file.size)
        except (UserError, ValueError) as error:
            self.refused.append((file, str(error)))
        else:
            self.containers.append(file.place)
            self.files += self._files_in(file, members)

    def close(self) -> None:
        if self._unpacking:
            self._unpacking[1].close()
            self._unpacking = None

    def _add_folder(self, root: Path) -> None:
        def unlisted(error: OSError) -> None:
            folder = _disk_file(Path(error.filename), "")
            self.refused.append((folder, _("it cannot be read (%s)") % error.strerror))

        whole = root.resolve()
        self.containers.append(_printable(whole.as_posix()))
        for folder, subfolders, names in os.walk(root, onerror=unlisted):
            subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
            links = [name for name in subfolders if Path(folder, name).is_symlink()]
            for path in (Path(folder, name) for name in sorted(names + links)):
                if _is_clutter(path.name):
                    continue
                name = path.relative_to(root)
                file = _disk_file(path, name.as_posix())
                if path.is_file() and path.resolve().is_relative_to(whole):
                    within = name.parent.as_posix() if name.parent.name else whole.name
                    self.add(replace(file, folder=_printable(within)))
                else:
                    self.skipped.append((file, _("it is a link out of the folder, or not a file")))

    def _files_in(
        self, archive: SourceFile, members: list[zipfile.ZipInfo]
    ) -> Iterator[SourceFile]:
        paths = {member: _member_path(member) for member in members}
        names = set(map(str, paths.values()))
        for member, path in sorted(paths.items(), key=lambda pair: pair[1]):
            if any(map(_is_clutter, path.parts)) or _repeats_a_case(path, names):
                continue
            yield SourceFile(
                # Within a folder, two ZIP files may well hold the same names.
                name=f"{archive.name}/{path}" if archive.folder else str(path),
                size=member.file_size,
                open=partial(self._open, archive, member),
                place=f"{archive.place}/{path}",
                shown=f"{archive.shown}/{path}",
                folder=str(path.parent) if path.parent.name else archive.path.stem,
            )

    def _open(self, archive: SourceFile, member: zipfile.ZipInfo) -> IO[bytes]:
        return open_member(self._archive(archive), member)

    def _archive(self, file: SourceFile) -> zipfile.ZipFile:
        if not self._unpacking or self._unpacking[0] is not file:
            self.close()
            stream = file.open()
            try:
                self._unpacking = (file, stream, zipfile.ZipFile(stream))
            except BaseException:
                stream.close()
                raise
        return self._unpacking[2]


def _disk_file(path: Path, name: str) -> SourceFile:
    return replace(
        SourceFile.at(path),
        name=unicodedata.normalize("NFC", _printable(name)),
        place=_printable(Path(os.path.realpath(path)).as_posix()),
        shown=_printable(str(path)),
    )


def _member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    """Only ever a name: nothing is unpacked to disk."""
    parts = unicodedata.normalize("NFC", member.filename).replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


def _printable(path: str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def _is_clutter(name: str) -> bool:
    """What operating systems and Office leave beside people's files."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _repeats_a_case(path: PurePosixPath, names: set[str]) -> bool:
    """A Caselaw Access Project volume has each case as JSON, as HTML and in a list."""
    volume = path.parent.parent
    if path.parent.name == "html":
        return str(volume / "json" / f"{path.stem}.json") in names
    return path.parent.name == "metadata" and path.name.endswith("Metadata.json")
