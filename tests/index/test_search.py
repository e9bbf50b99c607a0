"""Ranking, paging and highlights, on every engine."""

import pytest

from dialogue.payload import literal_turn
from legalsearch.documents.deleting import delete_documents
from legalsearch.index.engines import embedded, tantivy
from legalsearch.index.highlights import marked_field

pytestmark = pytest.mark.usefixtures("every_engine")
FILLER = "The parties were heard at length on many other matters. "


def order(library, query, **options):
    return [one.card.id for one in literal_turn(library.view, query, **options).results]


def marks(library, query):
    text, spans = literal_turn(library.view, query).results[0].excerpt.snippet
    return [text[start:end] for start, end in spans]


def test_more_mentions_and_titles_and_headnotes_rank_higher(library):
    library.add(
        f"A lien. {FILLER}",
        f"A lien, a lien, a lien. {FILLER}",
        {"title": "Lien", "text": f"A lien. {FILLER}", "headnotes": ["Fees"]},
        {"title": "Fees", "text": f"A lien. {FILLER}", "headnotes": ["Lien"]},
        *[{"title": "Rent", "text": FILLER, "headnotes": ["Rent"]}] * 4,
    )
    assert order(library, "lien") == ["d3", "d4", "d2", "d1"]


def test_words_in_the_typed_order_come_first_then_those_close_together(library):
    library.add(
        f"A seizure. {FILLER * 9} A search.",
        f"The seizure followed a search. {FILLER * 9}",
        f"{FILLER * 30} An unlawful search and seizure.",
    )
    assert order(library, "search and seizure") == ["d3", "d2", "d1"]


def test_a_much_cited_document_wins_a_tie(library):
    library.add(
        {"text": "An easement.", "citation": "1 Ald. 1"},
        {"text": "An easement.", "citation": "2 Ald. 2"},
        *["See 2 Ald. 2."] * 3,
    )
    assert order(library, "easement") == ["d2", "d1"]


def test_the_opinion_of_the_court_comes_before_a_dissent_as_apt(library):
    library.add(
        f"Justice Hale, dissenting.\nAn easement. {FILLER}",
        f"Justice Hale delivered the opinion of the Court.\nAn easement. {FILLER}",
    )
    assert order(library, "easement") == ["d2", "d1"]


@pytest.mark.parametrize(
    "title",
    [
        "COMMISSION REGULATION (EEC) No 1840/93 of 8 July 1993 on fishing of cod off Spain",
        "2012/63/EU: Commission decision of 8 July 2012 — fishing of cod off Spain",
    ],
)
def test_an_eu_title_leads_with_its_subject_however_it_is_written(library, title):
    library.add({"title": title, "text": "Cod."})
    assert literal_turn(library.view, "cod").results[0].card.heading == "Fishing of cod off Spain"


@pytest.mark.parametrize("typed", ["410 U.S. 113", "Hale v. Brook"])
def test_a_typed_citation_or_name_puts_that_document_first(library, typed):
    citing = {
        "title": "Note on 410 U.S. 113 (Hale, Brook)",
        "text": "Hale v. Brook, 410 U.S. 113. " * 5,
    }
    library.add(citing, {"title": "HALE v. BROOK", "citation": "410 U.S. 113", "text": FILLER})
    assert order(library, typed) == ["d2", "d1"]


def test_an_act_is_found_by_a_number_that_its_text_lacks(library):
    title = "Council Regulation (EC) No 1833/2006 of 13 December 2006 on quince"
    library.add({"id": "32006R1833", "title": title, "text": "Quince."}, "Pears.")
    assert order(library, "32006R1833") == ["32006R1833"]


def test_pages_of_equal_scores_hold_each_hit_once_in_one_order(library):
    library.add(*["A trust deed."] * 130)
    paged = [one for at in range(0, 130, 20) for one in order(library, "trust deed", offset=at)]
    assert paged == order(library, "trust deed", limit=0) == [f"d{n}" for n in range(1, 131)]


def test_date_order_covers_all_hits_and_leaves_the_undated_last(library):
    dates = ["1990-01-01", None, "2001-05-05", "1971-02-02"]
    library.add(*({"text": "rent " * (5 - at), "date": one} for at, one in enumerate(dates)))
    assert order(library, "rent", order="newest") == ["d3", "d1", "d4", "d2"]
    assert order(library, "rent", order="oldest") == ["d4", "d1", "d3", "d2"]


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        (
            '"statute of frauds"',
            "Of course the Statute of Frauds is of use.",
            ["Statute of Frauds"],
        ),
        ("design /s defect", "A design. The design had a defect. A defect.", ["design", "defect"]),
        ("obrigação", "É ação. As OBRIGAÇÕES vencem.", ["OBRIGAÇÕES"]),
        ("lien NOT title(fee)", "A lien for a fee.", ["lien"]),
        ("42 USC 1983", "Under 42 U. S. C. § 1983, not in 1983.", ["42 U. S. C. § 1983"]),
        ("trust not /2 deed", "A trust deed was made. Later the trust failed.", ["trust"]),
    ],
)
def test_only_what_matched_is_marked(library, query, text, marked):
    library.add({"text": text, "language": "pt" if "ç" in text else "en"})
    assert marks(library, query) == marked
    turn = literal_turn(library.view, query)
    whole, spans = marked_field(library.view.arrays, turn.search.program, library.row("d1"), "text")
    assert [whole[start:end] for start, end in spans] == marked


@pytest.mark.parametrize(
    ("text", "snippet"),
    [
        ("“Águas\u00a0 \n do rio” é um lien.", "“Águas do rio” é um lien."),
        ("(A lien é\tdue.)", "(A lien é due.)"),
        (f"{'é' * 200} lien {'é' * 200}", f"{'é' * 200} lien {'é' * 127}"),
    ],
)
def test_a_snippet_is_one_line_with_its_punctuation_and_marks_count_characters(
    library, text, snippet
):
    library.add({"title": "Águas: lien", "text": text})
    result = literal_turn(library.view, "lien").results[0]
    at = snippet.index("lien")
    assert result.excerpt.snippet == (snippet, [(at, at + 4)])
    assert result.heading.spans == [(7, 11)]


def test_a_word_too_long_to_measure_is_cut_between_characters(library):
    word = "é" * 200
    library.add(*[f"The {word} is a lien."] * 9, *["A fee is a lien."] * 9)
    turn = literal_turn(library.view, "lien OR ééé!")
    assert turn.reply  # It names the themes.
    for text, spans in (result.excerpt.snippet for result in turn.results):
        assert text[slice(*spans[-1])] == "lien"


def test_the_snippet_is_the_best_passage_of_a_long_text(library):
    best = "(4) The waiver of counsel was not knowing."
    library.add(f"A waiver. {FILLER * 4000}\n{best}\n{FILLER * 4000} Counsel rose.")
    assert (
        literal_turn(library.view, "waiver counsel")
        .results[0]
        .excerpt.snippet.text.startswith(best)
    )


def test_many_connectors_in_one_huge_paragraph_finish(library):
    library.add("alpha beta gamma " * 20_000 + "delta")
    assert order(library, "alpha /p beta /p gamma /p delta") == ["d1"]


def test_the_snippet_passes_over_a_repeated_title(library):
    title = "Regulation on certain categories of horizontal State aid"
    text = f"14.5.1998 EN Official Journal of the Communities L 142/1\n{title}\n{FILLER * 5}"
    library.add({"title": title, "text": f"{text}State aid must be notified."})
    [result] = literal_turn(library.view, '"state aid"').results
    assert result.excerpt.snippet.text == "State aid must be notified."


def test_the_snippet_shows_the_words_asked_for_last(library):
    library.add(f"A pension for service, a pension for service. {FILLER * 9}She was swimming.")
    assert marks(library, '"pension for service" swimming') == ["swimming"]


@pytest.mark.parametrize("query", ["lien", "lien fee", "lien NOT fee", "lien date:2001..2003"])
def test_many_hits_are_found_and_ranked_as_few_are(library, monkeypatch, query):
    texts = (f"{'lien ' * (1 + n % 7)}{'fee ' * (n % 3)}{'x ' * (n % 31)}" for n in range(230))
    library.add(*({"text": text, "date": str(2000 + len(text) % 5)} for text in texts), "fee")
    delete_documents([library.row("d52")])

    def pages():
        return [order(library, query, offset=at) for at in (0, 100, 120, 200)]

    expected = pages(), order(library, query, limit=0)
    monkeypatch.setattr(tantivy, "_MANY", 1)
    monkeypatch.setattr(embedded, "_SCORED_AT_FIRST", 130)
    assert (pages(), order(library, query, limit=0)) == expected
