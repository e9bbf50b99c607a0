from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from legalsearch.query import tree
from legalsearch.query.errors import QueryError
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading
from legalsearch.query.variants import parts
from legalsearch.query.walk import leaves
from legalsearch.query.words import read_words
from legalsearch.text.tokens import words_of
from tests.query import chance


def meaning(node):
    """Equal for trees that differ only in how a citation is spelt."""
    return [parts(leaf, "en") if isinstance(leaf, tree.Phrase) else leaf for leaf in leaves(node)]


def test_every_reading_mended_query_and_hint_can_be_typed_in():
    random = Random(1)
    for _ in range(5_000):
        text = chance.noise(random)
        try:
            parsed = parse(text)
        except QueryError as error:
            assert 1 <= error.position <= len(text), text
            offered = error.mended
        else:
            printed = reading(parsed.tree)
            assert reading(parse(printed).tree) == printed, text
            assert meaning(parse(printed).tree) == meaning(parsed.tree), text
            offered = [hint.query for hint in parsed.hints if hint.query]
        for query in offered:
            parse(query)


def test_the_words_of_a_query_are_the_tokenisers():
    random = Random(2)
    alphabet = [*"aasUUSSV....   11'’ºª§-_é½²٣İßﬁ中😀\u0301\u00ad\n\xa0", ". ", ". "]
    for _ in range(5_000):
        text = "".join(random.choices(alphabet, k=random.randint(1, 12)))
        words = " ".join(read_words(text, 0, len(text))).replace("-", " ")
        assert words.split() == words_of(text), text


@pytest.mark.parametrize(
    "make",
    [
        tree.Descriptor,
        lambda value: tree.Descriptor(value, narrower=False, by_people=True),
        lambda value: tree.Attribute("type", value),
        lambda value: tree.Attribute("folder", value),
        lambda value: tree.Attribute("language", value),
        lambda value: tree.Attribute("collection", value),
        lambda value: tree.Member("id", value),
        lambda value: tree.Member("issue", value),
    ],
)
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(value=some.lists(some.sampled_from([*'()"“”#=@ s,:[\\\né', " or ", "english"])).map("".join))
def test_any_value_survives_printing(make, value):
    node = tree.Not(make(value), make(value))
    assert parse(reading(node), trusted=True).tree == node
