from argparse import ArgumentParser
from typing import Any

from legalsearch.documents.downloads import caselaw, eurlex
from legalsearch.documents.management.reporting import print_report
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars


class Command(LibraryCommand):
    help = "Fetch public law and load it into a public collection."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)
        acts = kinds.add_parser("eurlex", help="57,000 EU acts (EURLEX57K), with EuroVoc")
        acts.add_argument("--source", metavar="URL_OR_PATH", help="dataset.zip, or its folder")
        acts.add_argument("--eurovoc", metavar="URL_OR_PATH", help="EuroVoc in SKOS, or its ZIP")
        acts.add_argument("--collection", default=eurlex.COLLECTION, metavar="NAME")
        cases = kinds.add_parser("caselaw", help="US cases, from the Caselaw Access Project")
        cases.add_argument("reporter", metavar="REPORTER", help="such as us, f2d or alaska")
        cases.add_argument("volumes", nargs="+", metavar="VOLUMES", help="such as 1-3,7, or all")
        cases.add_argument("--source", metavar="URL_OR_PATH", help="a mirror of static.case.law")
        cases.add_argument("--collection", default=caselaw.COLLECTION, metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        source, name = options["source"], options["collection"]
        with ProgressBars() as progress:
            if options["kind"] == "eurlex":
                report = eurlex.download_eurlex(progress, source, options["eurovoc"], name)
            else:
                reporter, volumes = options["reporter"], ",".join(options["volumes"])
                report = caselaw.download_caselaw(progress, reporter, volumes, source, name)
        print_report(self, report)
