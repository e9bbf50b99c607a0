import datetime

import pytest

from legalsearch.documents.dates import parse_date
from legalsearch.documents.records import record_from
from legalsearch.errors import UserError


@pytest.mark.parametrize(
    ("written", "date", "precision"),
    [
        ("2020-03-04", "2020-03-04", 0),
        ("2020-03-04T23:00:00-05:00", "2020-03-04", 0),
        ("2020/3/4", "2020-03-04", 0),
        ("20200304", "2020-03-04", 0),
        ("2020-03", "2020-03-01", 1),
        ("March 2020", "2020-03-01", 1),
        ("2020", "2020-01-01", 2),
        ("Wednesday, 4th March 2020", "2020-03-04", 0),
        ("Sept. 4, 2020", "2020-09-04", 0),
        ("4 de março de 2020", "2020-03-04", 0),
        ("14/03/2020", "2020-03-14", 0),
        ("3/14/2020", "2020-03-14", 0),
        ("03.03.2020", "2020-03-03", 0),
    ],
)
def test_dates(written, date, precision):
    assert parse_date(written) == (datetime.date.fromisoformat(date), precision)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "must be an object"),
        ({"text": "x"}, "“id” is missing"),
        ({"id": "a"}, "“text” is missing"),
        ({"id": "a", "text": " "}, "“text” is missing"),
        ({"id": "a" * 501, "text": "x"}, "longer than 500"),
        ({"id": True, "text": "x"}, "“id” must be text"),
        ({"id": "a", "text": "\ud800"}, "not valid UTF-8"),
        ({"id": "a", "text": "x", "descriptors": [["b"]]}, "“descriptors” must be text"),
        ({"id": "a", "text": "x", "date": "2020-02-30"}, "does not exist"),
        ({"id": "a", "text": "x", "date": "01/02/2020"}, "day or its month first"),
        ({"id": "a", "text": "x", "date": "1/2/20"}, "cannot be read"),
        ({"id": "a", "text": "x", "language": "gibberish"}, "is unknown"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(record, cause):
    with pytest.raises(UserError, match=cause):
        record_from(record)


@pytest.mark.parametrize("written", ["pt", "pt-BR", "PT_pt", "por", "Portuguese", "Português"])
def test_languages(written):
    assert record_from({"id": 1, "text": "x", "language": written}).language == "pt"


def test_only_web_addresses_become_links_and_nothing_is_dropped():
    record = record_from({"id": 7, "text": "a\r\nb\0", "url": "javascript:x()", "panel": ["c\0"]})
    assert (record.key, record.text, record.url) == ("7", "a\nb", "")
    assert record.extra == {"url": "javascript:x()", "panel": ["c"]}
