"""Other accepted spellings of a folded word."""

import re

# Portugal's reform dropped a silent c or p: acção, excepção, óptimo, peremptório.
_SILENT = re.compile(r"(?<=[aeiou])[cp](?=t|c[aeio])")
_ONCE_SILENT = re.compile(r"(?<=[aeio])(?=t[aeiour]|c(?:ao|oes|ion))")
# These keep the letter, and without it are other words.
_SOUNDED = re.compile(
    r"(?:facto|pact[oa]|apt[oa]|rapt[oa]|repto|capta|captar|opta|ficta)(?:s|ses)?"
)
_NASALS = (("peremp", "peren"), ("assump", "assun"), ("sumpt", "sunt"))

_ISE = re.compile(r"(?<=[a-z]{3}[iy])[sz](?=(?:e[dsr]?|ers|ing|ations?|ational|able)$)")
_OUR = re.compile(
    "(lab|col|fav|hon|harb|neighb|behavi|flav|endeav|vap|od|hum|rum|arm|demean)o(u?)r"
    "(?=(?:s|ed|ing|ers?|abl[ey]|hoods?|al)?$)"
)
_PREFIXED = re.compile(
    r"(anti|non|semi|multi|counter|cross|quasi|(?:pre|re|de)(?=e[mnxlsv])"
    r"|co(?=op|or|own|consp|defend))([a-z]{3,})"
)
_PAIRS = """
    judgement/judgment acknowledgement/acknowledgment wilful/willful wilfully/willfully
    marihuana/marijuana defence/defense offence/offense licence/license pretence/pretense
    centre/center fibre/fiber litre/liter metre/meter programme/program cheque/check tyre/tire
    instalment/installment fulfil/fulfill enrolment/enrollment sulphur/sulfur aluminium/aluminum
    foetus/fetus employe/employee cancelled/canceled labelling/labeling counselling/counseling
    1st/first 2nd/second 3rd/third 4th/fourth 5th/fifth 6th/sixth 7th/seventh 8th/eighth 9th/ninth
    10th/tenth 11th/eleventh 12th/twelfth 13th/thirteenth 14th/fourteenth 15th/fifteenth
"""
_OTHER = {
    one + ending: other + ending
    for pair in _PAIRS.split()
    for one, other in (pair.split("/"), pair.split("/")[::-1])
    for ending in ("", "s")
    # Nobody who types these means the other.
    if one not in ("employee", "check", "tire") and not other[0].isdigit()
}


def portuguese(word: str) -> set[str]:
    """The word as written on the other side of the reform, among strings that are no words."""
    found = {word.replace(*way) for pair in _NASALS for way in (pair, pair[::-1])}
    if not _SOUNDED.fullmatch(word):
        found |= {word[: at.start()] + word[at.end() :] for at in _SILENT.finditer(word)}
    for at in _ONCE_SILENT.finditer(word):
        older = (word[: at.start()] + letter + word[at.start() :] for letter in "cp")
        found |= {one for one in older if not _SOUNDED.fullmatch(one)}
    return found - {word}


def english(word: str) -> str | None:
    """British for American and back, a prefix with its hyphen, or an ordinal in letters."""
    if word in _OTHER:
        return _OTHER[word]
    if found := _ISE.search(word):
        return word[: found.start()] + "sz"[found[0] == "s"] + word[found.end() :]
    if found := _OUR.search(word):
        return word[: found.start(2)] + "u" * (not found[2]) + word[found.end(2) :]
    if found := _PREFIXED.fullmatch(word):
        return f"{found[1]}-{found[2]}"
    return None
