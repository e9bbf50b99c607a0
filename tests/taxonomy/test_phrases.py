import pytest

from legalsearch.taxonomy.phrases import LONG_TEXT, body_spans, count_phrases


def read(library, *texts, least=1, **settings):
    library.add(*texts, **settings)
    arrays = library.view.arrays
    phrases = count_phrases(arrays, arrays.rows, body_spans(arrays, arrays.rows), least)
    names = phrases.names(list(range(phrases.counts.width)))
    return phrases, {name.text: number for number, name in names.items()}


def test_phrases_stop_at_stop_words_figures_and_punctuation(library):
    _, found = read(library, "The statute of limitations, tolling and the 3 easements. Fraud")
    assert set(found) == {
        *("statute", "limitations", "statute of limitations", "tolling", "easements", "Fraud")
    }


def test_forms_count_together_and_rare_phrases_go(library):
    texts = "A tax lien, and the tax liens.", "The tax lien on a yacht."
    phrases, found = read(library, *texts, least=2)
    assert set(found) == {"tax", "lien", "tax lien"}
    assert phrases.counts.to_dense()[:, found["tax lien"]].tolist() == [2, 1]


def test_a_long_text_holds_only_what_it_repeats(library):
    _, found = read(library, "An easement, a yacht, an easement. " + "It is so. " * LONG_TEXT)
    assert set(found) == {"easement"}


def test_many_phrases_outgrow_the_first_table(library):
    words = [f"z{one}{other}o" for one in "abcdefghij" for other in "abcdefghij"]
    phrases, _ = read(library, " ".join(words), " ".join(words))
    assert phrases.counts.width == 100 + 99 + 98
    assert (phrases.mentions == 2).all()


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("Under the due process clause it fails.", "due process clause", "process clause"),
        ("The district court saw a water right.", "water right", "district court"),
        ("On fish meal (Text with EEA relevance)", "fish meal", "EEA relevance"),
        ("The wines listed in the protected area.", "protected area", "wines listed"),
        ("JUSTICE HALE wrote on a water right.", "water right", "justice hale"),
        ("An amendment of the Fourth Amendment.", "Fourth Amendment", "Fourth"),
    ],
)
def test_whole_and_specific_phrases_make_labels(library, text, good, bad):
    phrases, found = read(library, text)
    assert phrases.merit[found[good]] > 0.5
    assert phrases.merit[found[bad]] == 0


def test_names_keep_their_accents_and_do_not_shout(library):
    texts = "ACIDENTE DE VIAÇÃO", "O acidente de viacao.", "Um acidente de viação."
    phrases, found = read(library, *texts, language="pt")
    number = found["acidente de viação"]
    assert phrases.names([number])[number].words == ("acidente", "de", "viacao")


def test_a_possessive_is_not_taken_for_an_accent(library):
    _, found = read(library, "The sovereign’s immunity.", "On sovereign immunity.")
    assert "sovereign immunity" in found


def test_letterheads_and_signatures_are_not_read(library):
    letter = "HALE & BROOK LLP\n12 Mill Lane\n\nThe easement\nof Alder Farm lapsed.\nRuth Hale"
    _, found = read(library, letter)
    assert {"easement", "Alder Farm"} <= set(found)
    assert not {"Hale", "HALE", "Mill Lane", "Ruth"} & set(found)


def test_a_text_wholly_in_capitals_is_read(library):
    _, found = read(library, "THE EASEMENT\nAND THE MORTGAGE")
    assert set(found) == {"easement", "mortgage"}
