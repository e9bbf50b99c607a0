"""Seeded random documents, queries and noise. Few words, so that most queries find something."""

from datetime import date

from legalsearch.query import tree
from legalsearch.query.tree import Phrase, Unit

BROADER = {"leases": "contracts", "subleases": "leases", "fraud": "torts"}
THESAURUS = "\n".join(
    f':{term} a skos:Concept ; skos:prefLabel "{term}"@en '
    + (f"; skos:broader :{BROADER[term]} ." if term in BROADER else ".")
    for term in ["contracts", "torts", *BROADER]
)
_DESCRIPTORS = ["contracts", "torts", *BROADER]
_WRITTEN = [
    *["cat", "cat", "cats", "dog", "dog", "dog's", "fee", "fee", "tax", "taxes", "taxed", "not"],
    *[
        "child",
        "children",
        "ação",
        "ações",
        "good",
        "will",
        "goodwill",
        "good-will",
        "cod",
        "codes",
    ],
    *["5", "No. 5", "§ 5", "section 5", "art. 5", "artigo 5.º", "7 U.S.C. § 5", "7 USC 5", "Inc."],
    *["7 U.S.C. §§ 3, 5", "Articles 3 and 5"],
]
_COMMON = ["cat", "dog", "fee", "tax"]
_ASKED = [
    *["cats", "dogs", "taxes", "child", "acao", "acoes", "good", "will", "goodwill", "good-will"],
    *["cod", "not", "5", "absent", "tax!", "ca*s", "do?s", "tax**", "chi*", "goo!", "good-wil!"],
]
_CITED = ["§ 5", "art 5", "7 usc 5", "7 usc § 5", "no 5", "fee 5", "fee no 5"]
_TYPES = ["Order", "Final order", "Decision"]
_DAYS = [date(year, month, 1) for year in (1969, 1990, 1991) for month in (1, 7)]


def record(random, number):
    def prose(most):
        text = ""
        for _word in range(random.randint(1, most)):
            gap = (
                random.choices([" ", ", ", ". ", ".\n", "\n"], [30, 3, 5, 2, 1])[0] if text else ""
            )
            word = random.choice(random.choice([_COMMON, _WRITTEN]))
            text += gap + (word[0].upper() + word[1:] if "." in gap else word)
        return text

    def line(most):
        return prose(most).replace("\n", " ")

    return {
        "id": f"d{number}",
        "text": prose(24),
        "title": line(4),
        "headnotes": [line(5) for _note in range(random.randint(0, 2))],
        "citation": random.choice(["", "7 U.S.C. § 5"]),
        "docket": random.choice(["", "", "No. 5"]),
        "source": line(2),
        "type": random.choice(_TYPES),
        "language": random.choice(["en", "en", "pt", "fr"]),
        "descriptors": random.sample(_DESCRIPTORS, random.randint(0, 2)),
    } | ({"date": random.choice(_DAYS).isoformat()} if random.random() < 0.8 else {})


def query(random, depth=3, in_field=False):
    def several():
        return tuple(query(random, depth - 1, in_field) for _ in range(random.randint(2, 3)))

    kinds = ["positional"] * 4 + ["atleast"] + ["and", "or", "not", "quorum"] * (depth > 0)
    match random.choice(kinds + ["field", "value"] * (not in_field)):
        case "positional":
            return positional(random, depth)
        case "atleast":
            counted = tree.any_of(*(_phrase(random) for _ in range(random.randint(1, 3))))
            return tree.AtLeast(random.randint(1, 4), counted)
        case "and":
            return tree.And(several())
        case "or":
            return tree.Or(several())
        case "quorum":
            return tree.Quorum(random.randint(1, 3), several())
        case "not":
            include, exclude, *_rest = several()
            return tree.Not(random.choice([include, include, tree.Everything()]), exclude)
        case "field":
            return tree.Field(random.choice(tree.TEXT_FIELDS), query(random, depth - 1, True))
    first, last = sorted(random.choices(_DAYS, k=2))
    return random.choice(
        [
            tree.Dates(random.choice([first, None]), random.choice([last, None])),
            tree.Descriptor(random.choice(_DESCRIPTORS), narrower=random.random() < 0.7),
            tree.Attribute("type", random.choice(_TYPES).lower()),
            tree.Attribute("language", random.choice(["en", "pt"])),
            tree.Member("id", f"d{random.randrange(9)}"),
        ]
    )


def _word(random):
    return random.choice(random.choice([_COMMON, _COMMON, _ASKED]))


def _phrase(random):
    exact = random.random() < 0.15
    if random.random() < 0.1:
        return Phrase(tuple(random.choice(_CITED).split()), exact)
    return Phrase(tuple(_word(random) for _ in range(random.choice([1, 1, 1, 1, 2, 2, 3]))), exact)


def positional(random, depth):
    kind = random.choice(["phrase", "phrase", "near", "near", "near", "or", "window"])
    if depth <= 0 or kind == "phrase":
        return _phrase(random)
    if kind == "window":
        words = [_word(random) for _ in range(random.randint(3, 4))]
        narrowest = len(words) - 1 + "".join(words).count("-")
        return tree.Window(tuple(Phrase((w,)) for w in words), narrowest + random.randint(0, 4))
    left, right = (positional(random, random.randrange(depth)) for _ in range(2))
    if kind == "or":
        return tree.Or((left, right))
    unit = random.choice([Unit.WORD, *Unit])
    ordered, negated = random.choice([(False, False), (False, False), (True, False), (False, True)])
    distance = random.randint(1, 6) if unit == Unit.WORD else 0
    return tree.Near(left, right, unit, distance, ordered, negated)


_PIECES = [
    *"""
    cat dog fee tax ação a the ou but and or not AND OR NOT E OU NÃO and/or /s /p +s +p /3 +2 w/5
    pre/2 near/4 w/s /0 /999 /n title( title: text( ti: date( date: date:[ descriptor( indexed(
    desc: lang( type(= source( collection( id( cites( citedby( @1 (s)
    missing(text) everything() atleast2( any2( titel(
    1990 1990-05 3/4/1997 0000 9999 aft bef TO .. U.S.C. S. Ct. F.3d art. n.º No. sec. [2023] (b)
    (EC) Regulation 5 42 10b-5 1/2/EC IV tax! ca*s do?s ** good-will ~2 's --
    """.split(),  # noqa: SIM905
    *'((()))""“”\'’-#!*?~&%|§:.,;[]=@/+\\<{^$_—–º½²٣İßﬁǅ中😀\u0301\u00ad\0\n\t\xa0',
]


def noise(random):
    """Pieces of the language and stray characters, in any order."""
    if random.random() < 0.1:
        return "".join(chr(random.randrange(0x3000)) for _ in range(random.randint(1, 12)))
    pieces = random.choices(
        random.choice([_PIECES, [*_PIECES[:22], "(", ")"]]), k=random.randint(1, 8)
    )
    text = "".join(piece + random.choice([" ", " ", " ", ""]) for piece in pieces)
    return text + ")" * (text.count("(") - text.count(")")) * random.randint(0, 1)
