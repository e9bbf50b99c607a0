import pytest

from legalsearch.text.forms import forms, inflections

SAME = {
    "en": """
        deposition/depositions liability/liabilities tax/taxes witness/witnesses attorney/attorneys
        child/children grandchild/grandchildren woman/women wife/wives basis/bases veto/vetoes
        memorandum/memoranda amicus/amici executrix/executrices person/people breach/breaches
        marlow/marlow's child/children's eu/eu's congress/congress's company's/companies
    """,
    "pt": """
        acao/acoes obrigacao/obrigacoes cidadao/cidadaos escrivao/escrivaes tribunal/tribunais
        imovel/imoveis civil/civis util/uteis bem/bens juiz/juizes credor/credores mes/meses
        lei/leis re/res reu/reus
    """,
}
APART = {
    "en": """
        cod/codes intern/international deposition/deposit plan/planes rat/rates new/news doe/does
        us/uses ga/gas it/it's drown/drowned 1990/1990s 10b/10bs care/caress
    """,
    "pt": "autor/autora mal/mais mao/maes contrato/contratar acao/acao's acao/accao",
    "fr": "contrat/contrats",
}


def pairs(table):
    return [(key, *pair.split("/")) for key, listed in table.items() for pair in listed.split()]


@pytest.mark.parametrize(("language", "one", "other"), pairs(SAME))
def test_forms_find_each_other(language, one, other):
    assert other in forms(one, language)
    assert one in forms(other, language)


@pytest.mark.parametrize(("language", "one", "other"), pairs(APART))
def test_other_words_stay_apart(language, one, other):
    assert other not in forms(one, language)
    assert one not in forms(other, language)


@pytest.mark.parametrize("language", ["en", "pt"])
def test_forms_are_symmetric(language):
    for word in {word for _language, *pair in pairs(SAME) + pairs(APART) for word in pair}:
        assert all(word in forms(form, language) for form in forms(word, language)), word


@pytest.mark.parametrize(
    ("language", "family"),
    [
        ("en", "drown drowns drowned drowning"),
        ("en", "swim swimming swam swum"),
        ("en", "terminate terminated terminating"),
        ("en", "deny denied denies denying"),
        ("en", "commit committed committing"),
        ("en", "die died dying"),
        ("pt", "afogar afogado afogada afogados afogamento"),
        ("pt", "despedir despedido despedimento"),
        ("pt", "trabalhador trabalhadora trabalhadores"),
    ],
)
def test_inflections_reach_the_whole_family(language, family):
    for word in family.split():
        assert inflections(word, language) >= set(family.split()), word


@pytest.mark.parametrize(
    "pair", ["rob/robed", "car/caring", "hop/hoped", "see/seed", "even/evening"]
)
def test_inflections_keep_other_words_apart(pair):
    one, other = pair.split("/")
    assert other not in inflections(one, "en")
    assert one not in inflections(other, "en")
