import time

import pytest

from legalsearch.citations import eu_acts
from legalsearch.citations.finding import find_citations, own_keys


def found(text, own_key=""):
    return [(text[start:end], key) for start, end, key in sorted(find_citations(text, own_key))]


@pytest.mark.parametrize(
    ("written", "own"),
    [
        ("410 U. S. 113", "410 U.S. 113"),
        ("410 US 113", "410 U.S. 113"),
        ("410\nU.S.\xa0113", "410 U.S. 113"),
        ("5 U.S. (1 Cranch) 137", "5 U.S. 137"),
        ("31 L.Ed.2d 263", "31 L. Ed. 2d 263"),
        ("12 F. Supp. 2d 3", "12 F.Supp.2d 3"),
        ("2 B. & C. 302", "2 B & C 302"),
        ("41 Ald. 212", "41 Ald. 212"),
        ("[2009] VHC 114", "[2009] VHC 114"),
        ("[2023] EWHC 3367", "[2023] EWHC 3367 (Ch)"),
        ("[1990] 2 A.C. 605", "[1990] 2 AC 605"),
        ("2019 SCC 65", "2019 SCC 65"),
        ("12 Ald. Code § 204", "12 Ald. Code sec. 204"),
        ("42 USC 1983", "42 U.S.C. § 1983"),
        ("42 U.S.C.A. §1983", "42 U.S.C. § 1983"),
        ("42 U.S.C. s 1983", "42 U.S.C. § 1983"),
        ("42 U. S. C. § 2000e–2", "42 U.S.C. § 2000e-2"),
        ("29 C.F.R. § 1604.11", "29 CFR 1604.11"),
        ("section 552(b) of title 5", "5 U.S.C. § 552"),
    ],
)
def test_a_spelling_meets_the_documents_own_citation(written, own):
    assert found(f"See {written}, at 9.") == [(written, own_keys([own])[0][0])]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("41 U.S. 113", "410 U.S. 113"),
        ("410 U.S. 11", "410 U.S. 113"),
        ("12 F.2d 3", "12 F. 23"),
        ("42 U.S.C. § 2000e", "42 U.S.C. § 2000e-2"),
        ("12 Ald. Code § 2-204", "12 Ald. Code § 2204"),
        ("42 U.S. 1983", "42 U.S.C. § 1983"),
        ("Decision No 280/2004/EC", "Decision 2004/280/EC"),
        ("Directive 2004/38/EC", "Decision 2004/38/EC"),
    ],
)
def test_different_citations_stay_apart(one, other):
    [(_, key)], [(_, other_key)] = found(one), found(other)
    assert key != other_key


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Regulation (EC) No 1833/2006", ["R 2006/1833"]),
        ("REGULATION ( EEC ) NO 950/68", ["R 1968/950"]),
        ("Regulation No 136/66/EEC", ["R 1966/136"]),
        ("Regulation (EU) 2015/2", ["R 2015/2"]),
        ("Regulation (EU) 2015/2010", ["R 2015/2010"]),
        ("Regulation (EU) No 2016/679", ["R 2016/679"]),  # a common slip
        ("Regulation (EC) No 2015/2006", ["R 2006/2015"]),
        ("Regulation (EEC) No 2019/93", ["R 1993/2019"]),
        ("Regulamento (CE) n.º 1833/2006", ["R 2006/1833"]),
        ("Directive 89/686/EEC", ["L 1989/686"]),
        ("Directives 69/169/EEC (1) and 77/800/EEC", ["L 1969/169", "L 1977/800"]),
        ("Regulations (EEC) No 1/90, (EC) No 2/95", ["R 1990/1", "R 1995/2"]),
        ("Regulation (EEC) No 1/90 and 1990/91 prices", ["R 1990/1"]),
        ("Decision (EU) 2015/529", ["D 2015/529"]),
        ("Decision No 1/95 of the Association Council", []),
        ("of 12 December 2006 and 3 MAY 1980", []),
        ("in 1973 See 410 U.S. 113", ["1973see410", "410us113"]),
        ("410 U.S., at 153", []),
        ("412\nUS 99 and 57,3 US 88", []),  # cells of a table
        ("42 U.S.C. §§ 1981(a), 1983 and 28 U.S.C. § 1", ["42usc1981", "42usc1983", "28usc1"]),
        ("42 U.S.C. §§ 1981-1983", ["42usc1981"]),
    ],
)
def test_what_a_text_cites(text, keys):
    assert [key for _, key in found(text)] == keys


def test_this_title_is_the_citing_sections_own():
    assert found("under section 322 of this title", "11usc1101")[0][1] == "11usc322"
    assert found("under section 322 of this title") == []


@pytest.mark.parametrize(
    ("key", "title", "identity"),
    [
        ("x", "Council Directive 82/443/EEC of 1982", ("L 1982/443", "Directive 82/443/EEC")),
        ("x", "80/12/ECSC: Commission Decision of 1980", ("D 1980/12", "Decision 80/12/ECSC")),
        ("x", "COUNCIL REGULATION (EEC) NO 9/76 on", ("R 1976/9", "Regulation (EEC) No 9/76")),
        ("31992D0013", "Decision amending Decision 90/505/EEC", ("D 1992/13", "Decision 92/13")),
        ("32002R0038", "Regulation (EC) No 38/2001", ("R 2002/38", "Regulation No 38/2002")),
        ("31998D0807(01)", "Council Decision appointing a member", None),
        ("x", "Corrigendum to Regulation (EC) No 1/2006", None),
    ],
)
def test_which_act_a_document_is(key, title, identity):
    assert eu_acts.identity(key, title) == identity


@pytest.mark.parametrize(
    ("rest", "changes"),
    [
        ("amending Directive 90/1/EEC", {"L 1990/1": False}),
        ("amending Annex I to Council Directive 90/1/EEC", {"L 1990/1": False}),
        ("amending, as regards Greece, Directive 90/1/EEC", {"L 1990/1": False}),
        ("on hats and repealing Directives 90/1 and 90/2", {"L 1990/1": True, "L 1990/2": True}),
        (
            "amending Directive 90/1 on hats and Directive 90/2",
            {"L 1990/1": False, "L 1990/2": False},
        ),
        (
            "amending Directive 90/1 and repealing Directive 90/2",
            {"L 1990/1": False, "L 1990/2": True},
        ),
        ("amending Directive 90/1 on the application of Directive 90/2", {"L 1990/1": False}),
        ("derogating from Directive 90/1 amending Directive 90/2", {}),
        ("amending the areas within the meaning of Directive 90/1", {}),
    ],
)
def test_what_a_title_amends_or_repeals(rest, changes):
    assert dict(eu_acts.changes(f"Directive 99/9/EC of 1 May 1999 {rest}")) == changes


@pytest.mark.parametrize("unit", ["1 A ", "1 Aa.", "9", "Regulation (EC, ", "1 U.S.C. §§ 1, ", " "])
def test_time_grows_only_with_the_length(unit):
    started = time.process_time()
    find_citations("1 " + unit * 20_000)
    assert time.process_time() - started < 2
