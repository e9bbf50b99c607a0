"""The 57,000 EU acts of EURLEX57K, with EuroVoc."""

import os
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlsplit

import orjson
from django.conf import settings
from django.utils.translation import gettext as _

from legalsearch.documents.downloads.fetching import beside, obtain
from legalsearch.documents.loading import collection_named, load
from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.readers.publishers import EUROVOC as NAMESPACE
from legalsearch.documents.readers.unpacking import explaining_damage
from legalsearch.documents.reading import extension_of
from legalsearch.documents.report import LoadReport
from legalsearch.documents.sources import Sources
from legalsearch.errors import UserError
from legalsearch.progress import Progress
from legalsearch.thesaurus.importing import import_file, import_source
from legalsearch.thesaurus.models import Concept

ACTS = "https://archive.org/download/EURLEX57K/dataset.zip"
EUROVOC = (
    "https://op.europa.eu/o/opportal-service/euvoc-download-handler?cellarURI="
    "http%3A%2F%2Fpublications.europa.eu%2Fresource%2Fdistribution%2Feurovoc%2F20260708-0"
    "%2Fzip%2Fskos_core%2Feurovoc_in_skos_core_concepts.zip"
    "&fileName=eurovoc_in_skos_core_concepts.zip"
)
COLLECTION = "eurlex"
_LABELS = "eurovoc_concepts.jsonl"
_EXTENSIONS = (".zip", ".jsonl", ".json", ".ttl", ".rdf", ".nt", ".xml")


def download_eurlex(
    progress: Progress,
    acts: str | None = None,
    eurovoc: str | None = None,
    collection_name: str = COLLECTION,
) -> LoadReport:
    """Each source is an address or a path."""
    acts = acts or os.environ.get("LEGALSEARCH_EURLEX_SOURCE") or ACTS
    eurovoc = eurovoc or os.environ.get("LEGALSEARCH_EUROVOC_SOURCE") or EUROVOC
    collection = collection_named(collection_name, public=True, noun="EU acts")
    with TemporaryDirectory(dir=settings.HOME, prefix="download-") as temporary:
        folder = Path(temporary)
        sources = Sources.on_disk([obtain(acts, folder / _file_name(acts, "acts.zip"), progress)])
        labels = next((file for file in sources.files if file.path.name == _LABELS), None)
        # The folders "train", "dev" and "test" mean nothing to a researcher.
        sources.files = [replace(each, folder="") for each in sources.files if _holds_acts(each)]
        notes = []
        if sources.files:
            try:
                path = obtain(eurovoc, folder / _file_name(eurovoc, "eurovoc.zip"), progress)
                import_file(path, "EuroVoc", progress)
            except UserError as error:
                if _has_eurovoc():  # As a newer release, flat labels would wipe its hierarchy.
                    notes = [_("EuroVoc stays as it was imported before: %s") % error]
                else:
                    notes = [_("EuroVoc is missing: %s") % error]
                    notes.append(_use_flat_labels(labels, beside(acts, _LABELS), folder, progress))
        report = load(collection, sources, progress)
    report.notes += notes
    return report


def _file_name(source: str, usual: str) -> str:
    """Formats go by the extension, which an address may lack."""
    name = PurePosixPath(urlsplit(source).path).name
    return name if extension_of(name) in _EXTENSIONS else usual


def _holds_acts(file: SourceFile) -> bool:
    is_list_of_concepts = file.path.name in (_LABELS, "EURLEX57K.json")
    return extension_of(file.name) in (".json", ".jsonl") and not is_list_of_concepts


def _has_eurovoc() -> bool:
    return Concept.objects.filter(uri__startswith=NAMESPACE, broader__isnull=False).exists()


def _use_flat_labels(
    labels: SourceFile | None, source: str, folder: Path, progress: Progress
) -> str:
    """Imports them under EuroVoc's own URIs, so that the real thing can replace them."""
    try:
        labels = labels or Sources.on_disk([obtain(source, folder / _LABELS, progress)]).files[0]
        with explaining_damage():
            triples = _as_triples(labels.read())
        import_source(SourceFile.of("eurovoc-labels.nt", triples), "EuroVoc", progress)
    except UserError as error:
        return (
            _("So are its labels, and descriptors are bare numbers until it is imported: %s")
            % error
        )
    return _("Its labels are used without their hierarchy, until you import it or download again.")


def _as_triples(content: bytes) -> bytes:
    from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

    from legalsearch.thesaurus.skos import SKOS

    try:
        triples = [
            Triple(
                NamedNode(NAMESPACE + quote(str(concept["id"]))),
                NamedNode(SKOS + "prefLabel"),
                Literal(concept["title"], language="en"),
            )
            for concept in map(orjson.loads, filter(bytes.strip, content.splitlines()))
        ]
    except (ValueError, KeyError, TypeError):
        raise UserError(_("%s is not a list of ids and titles.") % _LABELS) from None
    return serialize(triples, format=RdfFormat.N_TRIPLES) or b""
