import pytest

from legalsearch.text.tokens import PARAGRAPH, SENTENCE, tokenise, words_of


def marked(text):
    """The words, with | before a new sentence and ¶ before a new paragraph."""
    tokens = tokenise([text])
    signs = {0: "", SENTENCE: "| ", SENTENCE | PARAGRAPH: "¶ "}
    words = (
        signs[mark] + tokens.words[word]
        for word, mark in zip(tokens.ids, tokens.marks, strict=True)
    )
    return " ".join(words).removeprefix("¶ ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ação ﬁnal, Straße, Œuvre", "acao final strasse oeuvre"),
        ("Marlow’s Adm'r, the employers' 'duty'", "marlow's adm'r the employers duty"),
        ("42 U. S. C. §§1983, 42 U.S.C. § 1985", "42 usc § 1983 42 usc § 1985"),
        ("art. 483.º, n.ºs 1 e 2; artº 5º", "art 483 n 1 e 2 art 5"),
        ("good-will, AT&T, 2004/38/EC", "good will at t 2004 38 ec"),
        ("juris\u00addiction", "jurisdiction"),
        ("Smith v. J. Doe", "smith v j doe"),
        ("Articles 85 and 86", "articles 85 and 86"),
        ("", ""),
    ],
)
def test_words(text, words):
    assert words_of(text) == words.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw it. A defect? Yes! 20 did.", "we saw it | a defect | yes | 20 did"),
        ("He said “stop.” “Why?” she asked.", "he said stop | why she asked"),
        ("It rose by 1.5 per cent. and fell.", "it rose by 1 5 per cent and fell"),
        ("Acme Inc. (“Seller”) broke it.", "acme inc seller broke it"),
        ("John Q. Public v. Mr. Doe, No. 5", "john q public v mr doe no 5"),
        ("State ex rel. Doe, 9 Harv. L. Rev. 12", "state ex rel doe 9 harv l rev 12"),
        ("See 41 Ald. 212 and 93 S. Ct. 705.", "see 41 ald 212 and 93 s ct 705"),
        ("He was ill. The Ill. Court sat.", "he was ill | the ill court sat"),
        ("It is so (Stewart, J.). The case", "it is so stewart j | the case"),
        ("OJ L 158, 22. 6. 1991, p. 5. Next", "oj l 158 22 6 1991 p 5 | next"),
        ("See page 6. 1991 was worse.", "see page 6 | 1991 was worse"),
        ("O artº. 5, nºs. 1 e 2 do DL. 387. Assim", "o art 5 n 1 e 2 do dl 387 | assim"),
        ("Viola o art. 483.º. Assim", "viola o art 483 | assim"),
        ("a line that\nruns on", "a line that runs on"),
        ("a line that\r\nruns on", "a line that runs on"),
        ("a heading\nThen text", "a heading ¶ then text"),
        ("a list:\nfirst;\nsecond", "a list ¶ first ¶ second"),
        ("a list\n- first", "a list ¶ first"),
        ("one\n\ntwo", "one ¶ two"),
    ],
)
def test_sentences_and_paragraphs(text, expected):
    assert marked(text) == expected


def test_texts_in_one_batch_stay_apart():
    tokens = tokenise(["See U.", "", "S. law"])
    assert [tokens.words[word] for word in tokens.ids] == ["see", "u", "s", "law"]
    assert tokens.offsets.tolist() == [0, 2, 2, 4]
    assert tokens.marks[2] == SENTENCE | PARAGRAPH
