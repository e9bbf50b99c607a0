import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from legalsearch.classifier import (
    applying,
    evaluation,
    proposing,
    reviewing,
    sources,
    storage,
    training,
    wording,
)
from legalsearch.classifier.models import PRECISIONS, Classifier
from legalsearch.documents.readers.base import Options, Remark, SourceFile
from legalsearch.documents.reading import located, read_file
from legalsearch.documents.records import Record
from legalsearch.errors import UserError
from legalsearch.index.view import View, view_of_everything
from legalsearch.management.base import LibraryCommand
from legalsearch.progress import ProgressBars

_UNTRAINED = "No model is trained yet: run “classifier train”."


def percent(text: str) -> int:
    """90, 90% and 0.9 are the same precision."""
    number = float(text.removesuffix("%"))
    number = round(number * 100 if number < 1 else number, 6)
    if number not in PRECISIONS:
        raise ArgumentTypeError(f"give a whole percentage from {PRECISIONS[0]} to {PRECISIONS[-1]}")
    return int(number)


class Command(LibraryCommand):
    help = "Learns descriptors from labelled documents and proposes them for the rest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        train = actions.add_parser("train", help="Learn from the documents that people indexed.")
        suggest = actions.add_parser("suggest", help="Print the best ten for a file's documents.")
        apply = actions.add_parser("apply", help="Classify the library's unlabelled documents.")
        evaluate = actions.add_parser(
            "evaluate", help="Measure on held-out documents, or on a labelled file or collection."
        )
        suggest.add_argument("file", type=Path, metavar="FILE")
        suggest.add_argument("--json", action="store_true", help="One JSON object a document.")
        evaluate.add_argument("file", type=Path, metavar="FILE", nargs="?")
        for action in train, apply, evaluate:
            action.add_argument(
                "--collection",
                action="append",
                default=[],
                metavar="NAME",
                help="Only this collection. May be repeated.",
            )
        for action in train, apply:
            action.add_argument(
                "--precision",
                type=percent,
                metavar="PERCENT",
                help="How many applied descriptors must be right. It is kept, and starts at 90.",
            )
        for action in suggest, apply, evaluate:
            action.add_argument(
                "--thesaurus", metavar="NAME", help="For documents whose collection names none."
            )
        apply.add_argument(
            "--labels", action="store_true", help="Also apply the thesaurus labels that are found."
        )
        apply.add_argument(
            "--term", metavar="LABEL", help="Look only for this term's labels, in every document."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        view = view_of_everything()
        if options["action"] != "train" and storage.readable(view) != storage.usable(view):
            self.stderr.write("A model made by another version is not used: train again.")
        for line in getattr(self, options["action"])(view, **options):
            self.stdout.write(line)

    def train(
        self, view: View, collection: list[str], precision: int | None, **_: Any
    ) -> Iterable[str]:
        with ProgressBars() as progress:
            trained = training.train(view, collection, precision, progress)
        yield from trained.lines(view)
        yield from _offers(trained.classifiers)
        if (view.visible & ~sources.labelled(view)).any():
            yield "“classifier apply” classifies the documents that have no descriptors."

    def suggest(self, view: View, file: Path, thesaurus: str, **options: Any) -> Iterable[str]:
        records, problems = _read(file)
        for problem in problems:
            self.stderr.write(problem)
        answers = proposing.for_records(view, records, sources.thesaurus_named(view, thesaurus))
        for proposer in dict.fromkeys(proposer for proposer, _ in answers):
            self.stderr.write(_basis(view, proposer), str)
        for record, (proposer, found) in zip(records, answers, strict=True):
            best = [one.as_json(proposer.language) for one in found[: proposing.BEST]]
            if options["json"]:
                yield json.dumps({"id": record.key, "descriptors": best}, ensure_ascii=False)
            else:
                shown = (
                    f"{one['label']} {one['score']:.2f}{'*' * one['accepted']}" for one in best
                )
                yield f"{record.key}\t{'; '.join(shown)}"
        if problems:
            raise UserError(
                f"Records that could not be read, and so have no line: {len(problems)}."
            )

    def apply(self, view: View, collection: list[str], **options: Any) -> Iterable[str]:
        sources.in_collections(view, collection)  # A mistyped name must not change the precision.
        thesaurus, concept = sources.thesaurus_named(view, options["thesaurus"]), None
        if options["precision"]:
            _set_precision(view, collection, thesaurus, options["precision"])
        with ProgressBars() as progress:
            if options["term"]:
                concept, labels = applying.find_term(view, options["term"], collection, progress)
                lines = [f"Documents that hold its labels and lack it: {labels:,}."]
            else:
                result = applying.classify(view, collection, thesaurus, progress)
                lines, labels = [*result.lines(view), *_offers(result.classifiers)], result.by_label
                if result.documents and not result.classifiers:
                    lines.append("No model fits them, so only thesaurus labels were looked for.")
            if options["labels"]:
                applied = reviewing.apply_labels(view, collection, concept, progress)
                lines.append(f"Labels applied, and so no longer waiting: {applied:,}.")
            elif labels:
                lines.append(f"Add --labels to apply the {labels:,} found by their labels alone.")
        return lines

    def evaluate(
        self, view: View, file: Path | None, collection: list[str], thesaurus: str, **_: Any
    ) -> Iterable[str]:
        if file and collection:
            raise UserError("Give a file or --collection, not both.")
        if file:
            records, problems = _read(file)
            if problems:
                raise UserError(problems[0])
            result = evaluation.of_records(view, records, sources.thesaurus_named(view, thesaurus))
        elif collection:
            with ProgressBars() as progress:
                result = evaluation.of_collections(view, collection, progress)
        else:
            return _held_out(view)
        return [f"{measure}: {value}" for measure, value in result.rows] + result.notes


def _read(path: Path) -> tuple[list[Record], list[str]]:
    """The file's documents, and what is wrong with the rest of it."""
    try:
        entries = list(read_file(SourceFile.of(path.name, path.read_bytes()), Options()))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    records = [one for one in entries if isinstance(one, Record)]
    problems = [
        located(path.name, one) for one in entries if isinstance(one, Remark) and one.is_problem
    ]
    if not records:
        raise UserError(next(iter(problems), f"{path.name}: it holds no documents"))
    return records, problems


def _basis(view: View, proposer: proposing.Proposer) -> str:
    if proposer.classifier:
        return wording.introduction(view, proposer.classifier)
    if not view.atlas.terms:
        raise UserError("There is no thesaurus: import one, or load documents with descriptors.")
    language = wording.language_name(proposer.language)
    return f"No model is trained for {language}, so these are thesaurus labels found in the text."


def _set_precision(view: View, names: list[str], thesaurus: int | None, precision: int) -> None:
    """Of the models that these collections use, or of every model."""
    if not (classifiers := storage.usable(view)):
        raise UserError(_UNTRAINED)
    if names:
        proposers = (
            proposing.for_collection(view, key, rows, language, thesaurus)
            for key, language, rows in sources.groups(view, sources.in_collections(view, names))
        )
        classifiers = [proposer.classifier for proposer in proposers if proposer.classifier]
    Classifier.objects.filter(pk__in=[one.pk for one in classifiers]).update(precision=precision)


def _offers(classifiers: Iterable[Classifier]) -> Iterable[str]:
    for precision in sorted(
        {lower.precision for lower in map(wording.offer, classifiers) if lower}
    ):
        yield f"To lower the precision: “classifier apply --precision {precision}”."


def _held_out(view: View) -> Iterable[str]:
    if not (classifiers := storage.usable(view)):
        raise UserError(_UNTRAINED)
    for one in classifiers:
        yield f"{wording.name_of(view, one)}: {one.documents:,} documents, each held out in turn."
        yield f"nDCG@5 {one.ndcg:.3f}, micro-F1 {one.f1:.3f}. {wording.trade_off(one)}"
        yield "Precision  Recall  Threshold"
        for point in wording.round_points(one):
            row = f"{point.precision:8}%  {point.recall:6.1%}  {point.threshold:9.3f}"
            yield row + "  (chosen)" * (point.precision == one.precision)
