"""Volumes of US reporters, from the Caselaw Access Project."""

import os
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import orjson
from django.conf import settings
from django.utils.translation import gettext as _

from legalsearch.documents.downloads.fetching import obtain
from legalsearch.documents.loading import collection_named, load
from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.report import LoadReport
from legalsearch.documents.sources import Sources
from legalsearch.errors import UserError
from legalsearch.progress import Progress

SOURCE = "https://static.case.law"
COLLECTION = "caselaw"


def download_caselaw(
    progress: Progress,
    reporter: str,
    volumes: str,
    source: str | None = None,
    collection_name: str = COLLECTION,
) -> LoadReport:
    """`source` is an address or a folder, laid out as static.case.law is."""
    source = source or os.environ.get("LEGALSEARCH_CASELAW_SOURCE") or SOURCE
    slug = reporter_slug(reporter)
    base = f"{source.rstrip('/')}/{slug}"
    collection = collection_named(collection_name, public=True, noun="US cases")
    with TemporaryDirectory(dir=settings.HOME, prefix="download-") as temporary:
        chosen = choose_volumes(volumes, _published(base, reporter, Path(temporary), progress))
        sources = Sources()
        for volume in chosen:
            name = f"{quote(volume, safe='')}.zip"
            known_as: dict[str, Any] = {
                "place": f"caselaw:{slug}/{name}",
                "shown": f"{slug}/{name}",
            }
            try:
                path = obtain(f"{base}/{name}", Path(temporary, name), progress)
            except UserError as error:
                sources.refused.append((replace(SourceFile.of(name, b""), **known_as), str(error)))
            else:
                sources.add(replace(SourceFile.at(path), **known_as))
        # Every volume keeps its cases in a folder called "json", which would make a poor column.
        cases = (file for file in sources.files if file.extension == ".json")
        sources.files = [replace(file, folder="") for file in cases]
        return load(collection, sources, progress)


def reporter_slug(reporter: str) -> str:
    """“U.S.” as “us”, and “F. Supp. 2d” as “f-supp-2d”."""
    return re.sub(r"[^a-z0-9]+", "-", re.sub(r"[.'’]", "", reporter.lower())).strip("-")


def choose_volumes(wanted: str, published: list[tuple[str, str]]) -> list[str]:
    """The folders of “all” or “1-3,7”, given each volume's number and folder."""
    chosen = []
    for part in wanted.replace(",", " ").split():
        span = re.fullmatch(r"(\d{1,9})[-–](\d{1,9})", part)
        numbers = range(int(span[1]), int(span[2]) + 1) if span else ()
        found = [
            folder
            for number, folder in published
            if part in ("all", number, folder) or (number.isdecimal() and int(number) in numbers)
        ]
        if not found:
            known = sorted((number for number, _folder in published), key=lambda n: (len(n), n))
            raise UserError(
                _("There is no volume %(volume)s: this reporter has %(first)s to %(last)s.")
                % {"volume": part, "first": known[0], "last": known[-1]}
            )
        chosen += found
    return list(dict.fromkeys(chosen))


def _published(base: str, reporter: str, folder: Path, progress: Progress) -> list[tuple[str, str]]:
    name = "VolumesMetadata.json"
    try:
        listed = orjson.loads(obtain(f"{base}/{name}", folder / name, progress).read_bytes())
        volumes = [
            (str(each["volume_number"]), str(each.get("volume_folder") or each["volume_number"]))
            for each in listed
        ]
    except UserError as error:
        raise UserError(
            _("The volumes of “%(reporter)s” cannot be listed: %(reason)s")
            % {"reporter": reporter, "reason": error}
        ) from None
    except (ValueError, KeyError, TypeError):
        volumes = []
    if not volumes:
        raise UserError(_("%s lists no volumes.") % f"{base}/{name}")
    return volumes
