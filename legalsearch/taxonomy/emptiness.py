"""Documents with next to no content: blank scans, cover notes and fax sheets."""

from functools import cache
from typing import NamedTuple

import numpy as np
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from clustering.rows import ranges
from legalsearch.index.arrays import TERM_BITS, Arrays, Rows
from legalsearch.index.lexicon import term
from legalsearch.taxonomy.phrases import body_spans
from legalsearch.text.stopwords import GENERIC_WORDS, is_stop_word, singular

_A_FEW_WORDS = 8
_LONGEST_COVER = 250  # words, with the letterhead and the confidentiality notice
_FEWEST_SIGNS = 2
_WORDS_A_SIGN = 35
_MOST_OTHER_WORDS = 25  # names and an address take about so many
_BATCH = 10_000

_SIGNS = {
    "en": """attached attachment cover enclosed enclosure enclosures facsimile fax fyi herewith
    kindly pages please recipient regards sender sheet sincerely faithfully thanks transmission
    transmittal""",
    "pt": """anexo anexos cumprimentos destinatario envia enviamos envio exmo exma fax junto paginas
    remetemos remetente remeto rosto telecopia""",
}
_COURTESIES = {
    "en": """addressee avenue call confidentiality contact delete destroy disclosure dissemination
    distribution email error file hesitate intended mail message notify original phone privilege
    prohibited received return road signature street suite telephone truly urgent""",
    "pt": """assunto atenciosamente avenida confidencial email engano melhores mensagem rua senhor
    senhora telefone urgente""",
}


class Empty(NamedTuple):
    row: int
    words: int
    reason: Promise


def find_empty(arrays: Arrays, rows: Rows) -> list[Empty]:
    """The shortest first. A short summary or statute is none of them: it says something."""
    spans = body_spans(arrays, rows)
    lengths = spans[:, 1] - spans[:, 0]
    is_sign = np.zeros(len(arrays.lexicon.terms), np.bool_)
    signs = (term(language, word) for language in _SIGNS for word in _SIGNS[language].split())
    is_sign[[arrays.lexicon.numbers[one] for one in signs if one in arrays.lexicon.numbers]] = True

    found = {at: _("Only a few words") for at in np.flatnonzero(lengths < _A_FEW_WORDS).tolist()}
    found |= dict.fromkeys(np.flatnonzero(lengths == 0).tolist(), _("No text"))
    short = np.flatnonzero((lengths >= _A_FEW_WORDS) & (lengths <= _LONGEST_COVER))
    for start in range(0, len(short), _BATCH):
        batch = short[start : start + _BATCH]
        signed = is_sign[arrays.tokens[ranges(*spans[batch].T)] & TERM_BITS]
        counts = np.bincount(np.repeat(batch, lengths[batch])[signed])
        for at in np.flatnonzero(counts >= _FEWEST_SIGNS).tolist():
            numbers = set((arrays.tokens[slice(*spans[at])] & TERM_BITS).tolist())
            others = [arrays.lexicon.terms[one] for one in numbers if not is_sign[one]]
            needed = max(_FEWEST_SIGNS, lengths[at] / _WORDS_A_SIGN)
            if len(numbers) - len(others) >= needed and _says_little(others):
                found[at] = _("A cover note or fax sheet")
    empty = (Empty(int(rows[at]), int(lengths[at]), reason) for at, reason in found.items())
    return sorted(empty, key=lambda one: (one.words, one.row))


def without_covers(arrays: Arrays, rows: Rows) -> Rows:
    """They have no subject. A document with no text stays, for its title may have one."""
    covers = [one.row for one in find_empty(arrays, rows) if one.words >= _A_FEW_WORDS]
    return rows[~np.isin(rows, covers)]


def _says_little(terms: list[str]) -> bool:
    telling = sum(
        not is_stop_word(word, language) and singular(word, language) not in _plain(language)
        for language, word in (one.split(":") for one in terms)
    )
    return telling <= _MOST_OTHER_WORDS


@cache
def _plain(language: str) -> frozenset[str]:
    return frozenset({*GENERIC_WORDS.get(language, ()), *_COURTESIES.get(language, "").split()})
