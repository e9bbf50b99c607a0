"""The share of utterances that are read as they were meant, and the time that a turn takes."""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import harness

SETS = Path(__file__).with_name("utterance_sets")
NARROWING = ("refine", "restrict", "pick")


def conversations(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    for block in path.read_text().split("\n\n"):
        collection, *rows = block.strip().splitlines()
        if not collection.startswith("#"):
            yield collection, [[cell.strip() for cell in row.split("|")] for row in rows]


def load(data: Path, collection: str) -> None:
    if collection == "portugal":
        harness.command("thesaurus", "import", data / "portugal/descritores.ttl")
        harness.command("load", data / "portugal/stj-train.jsonl.gz", "--public")
    else:
        {"eurlex": harness.load_eurlex, "scotus": harness.load_scotus}[collection](data)


def hold(rows: list[list[str]], times: dict[str, list[float]]) -> Iterator[list[str]]:
    """Gives each utterance that was misread: in its act, or in the words that it added."""
    from dialogue.constraints import describe
    from dialogue.context import Constraint
    from dialogue.exchange import Outcome, hear
    from dialogue.ownership import Owner
    from dialogue.research import Research
    from dialogue.transcript import Transcript
    from dialogue.understanding.terms import stems
    from legalsearch.errors import UserError
    from legalsearch.index.view import view_of_everything

    view, research, step = view_of_everything(), Research(Owner()), None
    for said, kind, words in rows:
        known, started = set(research.steps), time.process_time()
        try:
            outcome = hear(view, research, step, said, True, "student")
        except UserError as error:
            outcome = Outcome(step, kind=str(error))
        heard = time.process_time()
        Transcript(view, research, outcome, "student").as_json()
        times["reading it"].append(1000 * (heard - started))
        times["answering"].append(1000 * (time.process_time() - heard))
        step = outcome.step
        added = research.acts[step.pk].add if step and step.pk not in known else ()
        read = " ".join(describe(view, Constraint(o.query, o.label, typed=o.typed)) for o in added)
        read_kind = "narrow" if outcome.kind in NARROWING else outcome.kind
        if read_kind != kind or (words != "*" and stems(read) != stems(words)):
            yield [said, f"{kind} {words}", f"{read_kind} {read}"]
    if research.conversation:
        research.conversation.delete()


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("collection", choices=["eurlex", "scotus", "portugal"])
    parser.add_argument("--sets", type=Path, nargs="+", help="other files of utterances")
    options = parser.parse_args()
    if harness.open_library(options.home):
        load(options.data, options.collection)
    from dialogue.understanding.cues import warm_up

    warm_up()
    times: dict[str, list[float]] = defaultdict(list)
    scores, misread = [], []
    for path in options.sets or sorted(SETS.iterdir()):
        held = [rows for name, rows in conversations(path) if name == options.collection]
        wrong = [row for rows in held for row in hold(rows, times)]
        total = sum(map(len, held))
        scores.append([path.stem, total, total - len(wrong)])
        misread += wrong
    harness.print_table(["Misread", "Meant", "Read"], misread)
    harness.print_table(["Set", "Utterances", "Read rightly"], scores)
    harness.print_table(
        ["Part", "Median CPU ms"], [[k, round(median(v))] for k, v in times.items()]
    )


if __name__ == "__main__":
    main()
