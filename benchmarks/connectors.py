"""The time of a whole turn for every class of operator, common words included."""

from statistics import median

from benchmarks import harness

# Each class has a query of ordinary words, then one of very common ones.
QUERIES = {
    "eurlex": {
        "word": ["tobacco", "commission"],
        "AND": ["wine label", "commission regulation"],
        "OR": ["cod OR herring", "regulation OR decision"],
        "NOT": ["sugar NOT beet", "NOT commission"],
        "phrase": ['"state aid"', '"having regard to the treaty"'],
        "wildcard": ["terminat!", "com!"],
        "inner wildcard": ["labe**ing", "re*tion"],
        "exact form": ["#quotas", '#"member states"'],
        "citation": ["1833/2006", "article 1"],
        "/n": ["import /5 licence", "commission /10 regulation"],
        "+n": ["export +3 refund", "the +2 of"],
        "not /n": ["aid not /2 state", "regulation not /3 commission"],
        "window": ['"milk powder skimmed"~3', '"european official journal"~8'],
        "/s": ["cod /s quota", "commission /s regulation"],
        "+s": ["duty +s steel", "member +s state"],
        "/p": ["dumping /p injury", "the /p of"],
        "+p": ["vaccin! +p swine", "article +p regulation"],
        "nested": ["(cod herring) /5 fish! /p baltic", "the /s of /s to /p regulation"],
        "atleast": ["atleast5(butter)", "atleast20(regulation)"],
        "field and date": ["title(wine) da(aft 1999)", "text(the) date:1990..2010"],
        "descriptor": ["descriptor(State aid) coal", "descriptor(trade policy) the /s of"],
    },
    "scotus": {
        "word": ["asylum", "court"],
        "AND": ["search and seizure", "court state"],
        "OR": ["landlord OR lessor", "court OR state"],
        "NOT": ["fraud NOT mail", "NOT court"],
        "phrase": ['"probable cause"', '"of the court"'],
        "wildcard": ["negligen!", "con!"],
        "inner wildcard": ["wom*n", "re*ing"],
        "exact form": ["#damages", '#"united states"'],
        "citation": ["410 U.S. 113", "42 U.S.C. § 1983"],
        "/n": ["summary judgment w/5 material fact", "court /10 state"],
        "+n": ["tenant +3 evict!", "the +2 of"],
        "not /n": ["trust not /2 deed", "court not /3 supreme"],
        "window": ['"warrant search vehicle"~10', '"the of court"~8'],
        "/s": ["design /s defect", "court /s state"],
        "+s": ["right +s counsel", "the +s court"],
        "/p": ["42 U.S.C. § 1983 /p immunity", "court /p state"],
        "+p": ["miranda +p waiver", "state +p law"],
        "nested": ["waiver /s right +s counsel", "the /s of /s to /p court"],
        "atleast": ["atleast10(arbitration)", "atleast50(court)"],
        "field and date": ["ti(california) da(bef 1990)", "text(the) date:1980..2010"],
        "descriptor": ["descriptor(habeas corpus) default", "descriptor(Civil Rights) the /s of"],
    },
}


def main() -> None:
    options = harness.arguments(__doc__).parse_args()
    if harness.open_library(options.home):
        harness.load_eurlex(options.data)
        harness.load_scotus(options.data)
    from django.test import Client

    from dialogue.constraints import choice_of

    client = Client(headers={"host": "localhost"})

    def turn(collection: str, query: str) -> None:
        asked = {"q": query, "choose": choice_of(f"collection({collection})")}
        response = client.get("/api/search", asked)
        assert response.status_code == 200, response.content

    times = {
        (kind, collection): [
            harness.milliseconds(lambda c=collection, q=q: turn(c, q), 3) for q in pair
        ]
        for collection, kinds in QUERIES.items()
        for kind, pair in kinds.items()
    }
    harness.print_table(
        [
            "Milliseconds",
            *(f"{name}, {words} words" for name in QUERIES for words in ("ordinary", "common")),
        ],
        (
            [kind, *(round(one) for name in QUERIES for one in times[kind, name])]
            for kind in QUERIES["eurlex"]
        ),
    )
    everything = [one for pair in times.values() for one in pair]
    print(f"\nMedian {median(everything):.0f} ms, worst {max(everything):.0f} ms")


if __name__ == "__main__":
    main()
