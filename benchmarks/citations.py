"""How many citations are found from the text alone, and what they and the typing aids cost."""

import gzip
import random
import re
import time
from collections import Counter
from pathlib import Path

import orjson

from benchmarks import harness


def records(path: Path) -> list[dict]:
    with gzip.open(path) as lines:
        return [orjson.loads(line) for line in lines]


def load(data: Path, opinions: list[dict]) -> None:
    from legalsearch.documents.models import Collection
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records

    harness.load_eurlex(data)
    withheld = (record_from({**opinion, "cites": []}) for opinion in opinions)
    save_records(Collection(name="scotus", public=True), withheld)


def recovery(view, opinions: list[dict]) -> None:
    from legalsearch.citations.links import cites, links_in

    arrays = view.arrays
    rows = {arrays.field_text(row, "id"): row for row in arrays.rows.tolist()}
    given = {(rows[one["id"]], rows[cited]) for one in opinions for cited in one.get("cites", [])}
    found = {(rows[one["id"]], cited) for one in opinions for cited in cites(view, rows[one["id"]])}

    def party_is_named(row: int, cited: int) -> bool:
        """Evidence that owes nothing to the citation's numbers."""
        text = arrays.field_text(row, "text")
        names = set(re.findall(r"\w{4,}", arrays.field_text(cited, "title").lower()))
        return any(
            names
            & set(re.findall(r"\w+", text[max(link.start - 150, 0) : link.start].lower()))
            - {"united", "states"}
            for link in links_in(view, text, row)
            if link.row == cited
        )

    further = found - given
    harness.print_table(
        ["Given", "Found again", "Further links", "Of those, with a party named just before"],
        [[len(given), len(given & found), len(further), sum(party_is_named(*p) for p in further)]],
    )


def case_names(view, opinions: list[dict]) -> None:
    """Names as the opinions cite them, typed alone. The citation after each says what is meant."""
    from legalsearch.citations.typed import named_rows

    name = r"[A-Z][\w.'’-]*(?: (?:of |& )?[A-Z][\w.'’-]*){0,4}"
    cited = re.compile(rf"(?:[Ss]ee|[Ii]n|;) ({name} v\. {name}), (\d+ U\. ?S\. \d+)")
    cases = sorted({found.groups() for one in opinions for found in cited.finditer(one["text"])})
    outcomes = Counter()
    for case, citation in random.Random(1).sample(cases, 3_000):
        meant, named = set(named_rows(view, citation)), set(named_rows(view, case))
        outcome = "the case" if meant & named else "another" if named else "nothing"
        outcomes["held" if meant else "not held", outcome] += 1
    rows = [[*kind, count] for kind, count in sorted(outcomes.items())]
    harness.print_table(["The case is", "Its name finds", "Names"], rows)


def loading(view) -> None:
    from legalsearch.citations.graph import graph_of
    from legalsearch.citations.storing import store_keys
    from legalsearch.documents.models import Document
    from legalsearch.index import revisions

    table = []
    citing, cited, _kinds = graph_of(view).links
    for collection in view.collections.values():
        documents = list(Document.objects.filter(collection=collection))
        wall, cpu = time.perf_counter(), time.process_time()
        for start in range(0, len(documents), 900):
            with revisions.write():
                store_keys(documents[start : start + 900])
        seconds = time.perf_counter() - wall, time.process_time() - cpu
        own = view.arrays.collection[citing] == collection.pk
        years = view.arrays.year[citing[own]], view.arrays.year[cited[own]]
        later = int(((years[1] > years[0] + 1) & (years[0] > 0)).sum())
        table.append([collection.name, int(own.sum()), later, *seconds])
    harness.print_table(["Collection", "Links", "To 2+ years later", "Seconds", "CPU"], table)


def spelling(view) -> None:
    """One random slip in each of 300 words that ten or more documents hold."""
    from legalsearch.index import aids
    from legalsearch.query.tree import Phrase

    terms = zip(view.arrays.lexicon.terms, view.term_counts, strict=True)
    words = sorted(name[3:] for name, count in terms if count >= 10 and name[3:].isalpha())
    chance = random.Random(1)
    chosen = chance.sample([word for word in words if len(word) >= 6], 300)
    mended = 0
    for word in chosen:
        at, letter = chance.randrange(1, len(word) - 1), chance.choice("abcdefghilmnoprstu")
        pair = word[at : at + 2]
        slip = chance.choice([pair[1], pair[::-1], letter + pair, letter + pair[1]])
        typed = word[:at] + slip + word[at + 2 :]
        mended += (aids.did_you_mean(view, typed, Phrase((typed,))) or typed) == word
    harness.print_table(["Misspelt words", "Mended"], [[len(chosen), mended]])


def calls(view) -> None:
    from legalsearch.citations import graph, links, styles, typed
    from legalsearch.index import aids
    from legalsearch.query.tree import Phrase

    def cold_counts() -> None:
        graph._newest = graph.Graph.empty()
        view.snapshot._remembered.clear()
        links.cited_counts(view)

    most_cited = int(links.cited_counts(view).argmax())
    longest = int((view.arrays.text_bounds[:, -1] - view.arrays.text_bounds[:, 0]).argmax())
    text = view.arrays.field_text(longest, "text")
    timed = {
        "Citation counts, cold": cold_counts,
        "Cited by, for the most cited": lambda: links.cited_by(view, most_cited),
        "Links in the longest text": lambda: links.links_in(view, text, longest),
        "A byline": lambda: styles.short_citation(view, most_cited),
        "A line that names nothing": lambda: typed.named_rows(view, "state aid to fisheries"),
        "A typed citation": lambda: typed.named_rows(view, "Regulation (EC) No 1833/2006"),
        "A typed case name": lambda: typed.named_rows(view, "United States v. Lopez"),
        "Completing a term": lambda: aids.complete_terms(view, "fish", "en"),
        "Completing a common title": lambda: aids.complete_titles(view, "commission reg"),
        "Completing a rare title": lambda: aids.complete_titles(view, "daubert v mer"),
        "Did you mean": lambda: aids.did_you_mean(view, "neglegence", Phrase(("neglegence",))),
    }
    harness.print_table(
        ["Call", "ms"], [[name, harness.milliseconds(f)] for name, f in timed.items()]
    )


def main() -> None:
    options = harness.arguments(__doc__).parse_args()
    opinions = records(options.data / "scotus/opinions.jsonl.gz")
    if harness.open_library(options.home):
        load(options.data, opinions)
    from legalsearch.index.view import view_of_everything

    loading(view_of_everything())
    view = view_of_everything()
    recovery(view, opinions)
    case_names(view, opinions)
    spelling(view)
    calls(view)


if __name__ == "__main__":
    main()
