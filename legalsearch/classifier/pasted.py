"""Proposals for a text that is not in the library, for the page and the API alike."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from legalsearch.classifier import explaining, proposing, sources, wording
from legalsearch.classifier.algorithm.corpus import LONGEST_TEXT
from legalsearch.classifier.algorithm.reasons import Reasons
from legalsearch.classifier.proposing import Proposer, Suggestion
from legalsearch.documents.records import Record, language_code
from legalsearch.errors import UserError
from legalsearch.index.view import View


class Answer(NamedTuple):
    proposer: Proposer
    proposals: list[tuple[Suggestion, Reasons]]


def answer(
    view: View, text: str, title: str = "", language: str = "", thesaurus: str = ""
) -> Answer:
    if not (title + text).strip():
        raise UserError(_("There is no text to propose descriptors for."))
    if len(title) + len(text) > LONGEST_TEXT:
        limit = wording.counted(most=LONGEST_TEXT)
        raise UserError(_("The text is too long: give at most %(most)s characters.") % limit)
    record = Record("", text, title, language=language and language_code(language))
    chosen = sources.thesaurus_named(view, thesaurus)
    [(proposer, found)] = proposing.for_records(view, [record], chosen)
    found = found[: proposing.BEST]
    questions = [(title, text, one.term) for one in found]
    reasons = explaining.explain(view, proposer.language, questions, bool(proposer.classifier))
    return Answer(proposer, list(zip(found, reasons, strict=True)))
