"""The files that a thesaurus was imported from."""

import zlib
from pathlib import PurePath

import orjson

from legalsearch.thesaurus import files
from legalsearch.thesaurus.facts import Facts
from legalsearch.thesaurus.models import Thesaurus


def keep(thesaurus: Thesaurus, source: files.Source, concepts: Facts, whole: bool) -> None:
    """A whole release replaces the earlier ones; an excerpt is laid over them."""
    if whole:
        thesaurus.releases.all().delete()
    media_type = files.RDF_TYPES.get(source.suffix, "")
    thesaurus.releases.create(
        file_name=source.name,
        media_type=media_type,
        facts=zlib.compress(orjson.dumps(concepts, default=list), 1),
        content=zlib.compress(source.content if media_type else b"", 1),
    )


def has_rdf(thesaurus: Thesaurus) -> bool:
    return thesaurus.releases.exclude(media_type="").exists()


def lacks_title(thesaurus: Thesaurus) -> bool:
    """Whether it is called after its file."""
    names = thesaurus.releases.values_list("file_name", flat=True)
    return any(PurePath(name).stem == thesaurus.name for name in names)


def released_facts(thesaurus: Thesaurus, only_rdf: bool = False) -> Facts:
    """By URI, what the publisher last said of each concept."""
    concepts: Facts = {}
    releases = thesaurus.releases.exclude(media_type="") if only_rdf else thesaurus.releases.all()
    for packed in releases.order_by("pk").values_list("facts", flat=True):
        stored = orjson.loads(zlib.decompress(packed))
        concepts |= {uri: set(map(tuple, facts)) for uri, facts in stored.items()}
    return concepts


def rdf_sources(thesaurus: Thesaurus) -> list[files.Source]:
    """Newest first."""
    releases = thesaurus.releases.exclude(media_type="").order_by("-pk")
    return [files.Source(each.file_name, zlib.decompress(each.content)) for each in releases]
