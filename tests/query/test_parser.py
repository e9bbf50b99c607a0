# ruff: noqa: E501 (a table's rows are not wrapped)
import time

import pytest

from legalsearch.query import tree
from legalsearch.query.errors import LimitError, QueryError
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading
from legalsearch.query.walk import leaves, replace_descriptors


def rows(table):
    """`typed  =>  expected`, one a line."""
    return [tuple(map(str.strip, line.split("=>"))) for line in table.splitlines() if "=>" in line]


READINGS = rows("""
    Spaces, operators and their order
    negligence landlord OR lessor => (negligence AND (landlord OR lessor))
    search and seizure => (search AND seizure)
    pensions NOT military service => (pensions NOT (military AND service))
    (lease but not oil) and rent => ((lease NOT oil) AND rent)
    fraud NOT mail NOT wire => ((fraud NOT mail) NOT wire)
    fraud AND NOT mail AND wire => (fraud NOT (mail AND wire))
    NOT tax => (NOT tax)
    fee OR NOT tax => (fee OR (NOT tax))
    asylum -“border patrol” visa => ((asylum AND visa) NOT "border patrol")
    -title(roe) wade -(x y) => ((wade NOT title(roe)) NOT (x AND y))
    x and/or y | z => (x OR y OR z)
    AT&T 50% buy/sell x - y => ("at t" AND 50 AND "buy sell" AND x AND y)
    dolo E NÃO culpa => (dolo NOT culpa)
    vitamin E => (vitamin AND e)
    Exhibit E. Then => (exhibit AND e AND then)
    "but" NOT "or" => ("but" NOT "or")

    Connectors
    car truck /s accident & drunk! => (((car OR truck) /s accident) AND drunk!)
    (car truck) /p injury and jury trial => (((car OR truck) /p injury) AND jury AND trial)
    duty levy % import /3 fee charge => ((duty OR levy) NOT (import /3 (fee OR charge)))
    summary judgment w/5 material fact => ("summary judgment" /5 "material fact")
    (summary judgment) W/S fact => ("summary judgment" /s fact)
    x y w/5 z q /p r => (("x y" /5 "z q") /p r)
    #summary judgment near/5 fact => ((#summary +1 judgment) /5 fact)
    notice /25 tenant pre/3 evict! /p rent => ((notice /25 (tenant +3 evict!)) /p rent)
    waiver /s right +s counsel => (waiver /s (right +s counsel))
    v /p w +p x /s y /9 z => (v /p (w +p (x /s (y /9 z))))
    w /5 x /5 y +5 z => ((w /5 x) /5 (y +5 z))
    trust not w/2 deed => (trust NOT /2 deed)
    trust not /s deed => (trust NOT /s deed)
    x /s (y AND z) => ((x /s y) AND (x /s z))
    (x or (y and z)) /5 w => (((x OR y) /5 w) AND ((x OR z) /5 w))
    "border fence"~10 atleast3(#damage) => ((border /10 fence) AND atleast3(#damage))
    "long border fence"~3 => "long border fence"~3

    Words
    “Due Process” => "due process"
    good–will => good-will
    fraud—deceit => (fraud AND deceit)
    COVID-19 => "covid 19"
    A.I.D. => #aid
    wom?n bank*** why? => (wom?n AND bank*** AND why)
    "not or and" => "not or and"

    Ordinary sentences
    pensions not granted to civilians => (pensions AND "not" AND granted AND civilians)
    não cumprimento do contrato => (nao AND cumprimento AND contrato)
    what is the statute of limitations? => (statute AND limitations)
    the owner(s) and/or tenant did not pay => ((owner OR tenant) AND did AND "not" AND pay)
    IN custody => (in AND custody)
    to or from work => ((to OR from) AND work)
    to the => (to AND the)
    fraud but not the => (fraud NOT the)
    statute of limit! => (statute AND of AND limit!)

    Citations
    42 U.S.C. § 1983 /p immunity => ("42 usc 1983" /p immunity)
    "42 U. S. C. sec. 1983" => "42 usc 1983"
    410 U.S. 113 or 10b-5 or 2004/38/EC => ("410 us 113" OR "10b 5" OR "2004 38 ec")
    art. 483.º E dolo OU culpa NÃO seguro => (("art 483" AND (dolo OR culpa)) NOT seguro)
    artigo 483º, n.º 1 => "art 483 n 1"
    Article III standing => ("art iii" AND standing)
    section 1983 /s claim => ("§ 1983" /s claim)
    §552 (b)(6) => "§ 552 b 6"
    123 F. Supp. 2d 456 => "123 f supp 2d 456"
    [2031] EWHC 9999 (Ch) => "2031 ewhc 9999 ch"
    No. 2:19-cv-00019 => "2 19 cv 00019"
    Regulation (EC) No 1833/2006 => "regulation ec no 1833 2006"
    Fed. R. Civ. P. 12(b)(6) /p dismiss => ("fed r civ p 12 b 6" /p dismiss)
    Cal. Penal Code § 187 /s malice => ("cal penal code 187" /s malice)
    Pub. L. No. 94-553 => "pub l no 94 553"
    U.S. 1990 census => (us AND 1990 AND census)
    pena de 5 a 10 anos => (pena AND 5 AND 10 AND anos)
    1990 OR 1995 => (1990 OR 1995)

    Fields and dates
    ti(roe wade) da(aft 1970 and bef 1980) => (title(roe AND wade) AND date:[1971-01-01 TO 1979-12-31])
    descriptor(search and seizure) car /s trunk => (descriptor(search and seizure) AND (car /s trunk))
    título:roe wade => (title(roe) AND wade)
    court:"supreme court" => source("supreme court")
    desc:#"sea fish" => descriptor(#sea fish)
    issue(s) judge(scalia) => (issue AND judge AND scalia)
    title: roe => (title AND roe)
    lang(Portuguese or en) => (language(pt) OR language(en))
    date:1990..1995 => date:[1990-01-01 TO 1995-12-31]
    date:[* TO 1996-02] => date:[* TO 1996-02-29]
    date(25/12/1990) => date:[1990-12-25 TO 1990-12-25]
    date(12/25/1990) => date:[1990-12-25 TO 1990-12-25]
    any2(art "5" (x or y)) => any2(art "5" (x OR y))
    cites(@12) missing(date) missing(person) => (cites(@12) AND missing(date) AND missing AND person)
""")

ERRORS = rows("""
    (fraud OR deceit => error at 1: this parenthesis is never closed; try `(fraud OR deceit)`
    (fraud OR => error at 1: this parenthesis is never closed; try `(fraud)`
    fraud) deceit => error at 6: this parenthesis was never opened; try `fraud deceit`
    x "due process => error at 3: this quotation mark is never closed; try `x "due process"`
    fraud () => error at 7: these parentheses are empty; try `fraud`
    fraud date() => error at 7: this field is empty; try `fraud`
    contract /s => error at 10: `/s` needs something after it; try `contract`
    OR fraud => error at 1: `OR` needs something before it; try `fraud`
    and => error at 1: `and` needs something before it; try `"and"`
    x /n y => error at 3: put a number of words in place of the n; try `x /5 y`
    x /s -y => error at 6: an exclusion, a field or atleast cannot stand beside `/s`; try `x AND -y`
    x not +5 y => error at 3: NOT can stand only before a connector that ignores order; try `x NOT /5 y`
    title(text(x)) => error at 7: a field cannot stand inside another field
    date(3/4/1997) => error at 6: two readings; try `date(1997-03-04)` or `date(1997-04-03)`
    date(1990-02-30) => error at 6: there is no such date; try `date(1990-02)`
    date(25/4/97) => error at 6: a date needs a four-digit year; try `date(1997-04-25)` or `date(2097-04-25)`
    date:1995..1990 => error at 6: this range ends before it begins; try `date:1990..1995`
    date:[1990 TO 1995 => error at 6: this bracket is never closed; try `date:[1990 TO 1995]`
    ??? => error at 1: there is no word to search for
    co! => refused at 1: type at least 3 characters before `!`
    "big c*t" => refused at 6: type at least 2 characters before `*`
    x /256 y => refused at 4: this number must be from 1 to 255; try `x /255 y`
    atleast0(x) => refused at 8: this number must be from 1 to 255; try `atleast1(x)`
""")

HINTS = rows("""
    pensions not granted => pensions NOT granted
    search and seizure => "search and seizure"
    vitamin E deficiency => "vitamin E deficiency"
    car truck /s accident => "car truck" /s accident
    summary judgment w/5 fact => (summary AND judgment) w/5 fact
    dolo ou culpa => dolo OU culpa
    titel(roe) => title(roe)
    title: roe => title:roe
    car/s accident => car /s accident
    fraud|deceit => fraud | deceit
    Directive 89/686/EEC /p helmet => 89/686/EEC /p helmet
""")


@pytest.mark.parametrize(("typed", "expected"), READINGS)
def test_reading(typed, expected):
    read = parse(typed).tree
    assert reading(read) == expected
    assert parse(expected).tree == read


@pytest.mark.parametrize(("typed", "message"), ERRORS)
def test_error(typed, message):
    with pytest.raises(QueryError) as raised:
        parse(typed)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("x y (z q) w/5 r", ["x y AND (z q) w/5 r"]),
        ("atleast3(due process)", ['atleast3("due process")', "atleast3(due OR process)"]),
    ],
)
def test_a_group_where_a_phrase_belongs_is_mended(typed, mended):
    with pytest.raises(QueryError) as raised:
        parse(typed)
    assert raised.value.mended == mended


@pytest.mark.parametrize(("typed", "offered"), HINTS)
def test_hint(typed, offered):
    assert [hint.query for hint in parse(typed).hints] == [offered]


@pytest.mark.parametrize("typed", ["landlord deposit", "petitioner(s)", '"x and y" /s z', "AT&T"])
def test_no_hint_where_nothing_is_in_doubt(typed):
    assert parse(typed).hints == []


def test_a_sentence_lists_its_fillers_and_keeps_them_for_ranking():
    parsed = parse("search and seizure of the car")
    assert parsed.plain
    assert parsed.set_aside == ["of", "the"]
    assert reading(parsed.typed_order) == '"search and seizure of the car"'


@pytest.mark.parametrize("typed", ['"x"', "(x)", "tax!", "#x", "x -y", "ti:x", "x /s y", "x OR y"])
def test_search_syntax_is_not_plain(typed):
    assert not parse(typed).plain


def test_an_empty_query_is_everything():
    assert parse("  ").tree == tree.Everything()
    assert parse(reading(tree.Everything())).tree == tree.Everything()


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("x" * 2_001, "2,000 characters"),
        ("(" * 21 + "x" + ")" * 21, "20 levels"),
        ("(" * 1_999, "20 levels"),
        ("NOT " * 400 + "x", "20 levels"),
        (" /s ".join("x" * 300), "20 levels"),
        (" /s ".join(["(x & y)"] * 20), "1000 terms"),
        ("z /s (" + " or ".join(["(x & y)"] * 100) + ")", "1000 terms"),
        ("aa" + "*a" * 40, "3 places"),
        ("aa*a*a-bb*b*b", "3 places"),
        ("x /" + "9" * 1_900 + " y", "1 to 255"),
    ],
    ids=lambda value: value[:14],
)
def test_past_a_limit_the_refusal_is_quick_and_names_it(typed, limit):
    began = time.process_time()
    with pytest.raises(LimitError, match=limit):
        parse(typed)
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    "typed",
    [
        "x" * 2_000,
        "(x y OR " * 19 + "(z" + ")" * 20,
        " NOT ".join(f"w{number}" for number in range(200)),
        "x " * 1_000,
    ],
    ids=lambda value: value[:14],
)
def test_up_to_the_limits_a_query_is_read_and_its_reading_can_be_stored(typed):
    read = parse(typed).tree
    assert parse(reading(read), trusted=True).tree == read


def test_leaves_can_leave_out_what_is_excluded():
    read = parse("(w not /5 x) title(y) NOT z").tree
    assert list(map(reading, leaves(read))) == ["w", "x", "y", "z"]
    assert list(map(reading, leaves(read, positive_only=True))) == ["w", "y"]


def test_descriptors_are_replaced_at_every_depth():
    read = parse("desc(one) OR any1(x desc(four)) NOT desc(three)").tree
    numbered = replace_descriptors(read, lambda found: tree.concept(len(found.term)))
    assert reading(numbered) == "((descriptor(@3) OR any1(x descriptor(@4))) NOT descriptor(@5))"
