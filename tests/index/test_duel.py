"""Random queries against a plain scan. Set LEGALSEARCH_TEST_ROUNDS to run each for longer."""

import os
from random import Random

import pytest

from legalsearch.errors import UserError
from legalsearch.index.highlights import marked_field
from legalsearch.index.planner import Planner
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading
from legalsearch.text.tokens import tokenise
from tests.naive import Scan, matches
from tests.query import chance

ROUNDS = range(int(os.environ.get("LEGALSEARCH_TEST_ROUNDS", "1")))


def fill(library, random):
    records = [chance.record(random, number) for number in range(40)]
    library.thesaurus(chance.THESAURUS)
    library.add(*records)
    return records


@pytest.mark.parametrize("seed", ROUNDS)
def test_engines_agree_with_a_plain_scan(library, every_engine, seed):
    random = Random(seed)
    records = fill(library, random)
    scan = Scan(records, chance.BROADER)
    telling = 0
    for _ in range(150):
        query = chance.query(random)
        expected, printed = scan.find(query), reading(query)
        assert library.find(query) == expected, printed
        reread = parse(printed).tree
        assert reread == query or library.find(reread) == expected, printed
        telling += 0 < len(expected) < len(records)
    assert telling > 75


@pytest.mark.parametrize("seed", ROUNDS)
def test_highlights_mark_the_words_that_matched_and_no_others(library, seed):
    random = Random(seed)
    records = fill(library, random)
    scan, view = Scan(records, chance.BROADER), library.view
    rows = {record["id"]: library.row(record["id"]) for record in records[:10]}
    for _ in range(100):
        query = chance.positional(random, depth=3)
        program = Planner(view).highlights(query)
        for key, row in rows.items():
            text, spans = marked_field(view.arrays, program, row, "text")
            starts = (len(text.encode()[:byte].decode()) for byte in tokenise([text]).starts)
            marked = {
                at for at, start in enumerate(starts) if any(a <= start < b for a, b in spans)
            }
            assert marked == set().union(*matches(query, scan.texts[key, "text"])), reading(query)


@pytest.mark.parametrize("seed", ROUNDS)
def test_any_string_gives_results_or_a_clear_error(library, seed):
    random = Random(seed)
    fill(library, random)
    view = library.view
    answered = 0
    for _ in range(2_000):
        text = chance.noise(random)
        try:
            hits = view.match(parse(text).tree)
            assert len(hits.page(0, 50)[0]) == hits.total, text
            answered += 1
        except UserError as error:
            assert str(error), text
    assert answered > 500
