"""What the help page teaches. The tests run every example."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Example(NamedTuple):
    query: str
    meaning: "StrOrPromise"


class Section(NamedTuple):
    slug: str
    title: "StrOrPromise"
    note: "StrOrPromise"
    examples: tuple[Example, ...]


_BY_TERM = Example("descriptor(pensions)", _("Indexed under this term or a narrower one"))
SECTIONS = (
    Section(
        "words",
        _("Words and phrases"),
        _("A word finds its plural and possessive too, whatever the capitals and accents."),
        (
            Example(gettext_noop("landlord deposit"), _("Both words, anywhere in the document")),
            Example(gettext_noop('"due process"'), _("These words, in this order")),
            Example(gettext_noop("#damages"), _("Only this form, not “damage”")),
            Example(gettext_noop("terminat!"), _("Any ending: terminate, terminated, termination")),
            Example(gettext_noop("wom?n"), _("Any one letter. A * stands for any number of them")),
            Example(gettext_noop("good-will"), _("With a hyphen, with a space, or as one word")),
            Example(gettext_noop("atleast3(negligence)"), _("The word three times or more")),
        ),
    ),
    Section(
        "operators",
        _("Either, both, not"),
        _("OR binds first, then the connectors, then AND, then NOT. Parentheses override that."),
        (
            Example(
                gettext_noop("negligence landlord OR lessor"),
                _("Negligence, and either of the others"),
            ),
            Example(
                gettext_noop("pension NOT military"),
                _("Leaves out what follows. Write NOT in capitals"),
            ),
            Example(
                gettext_noop('asylum -"border patrol" visa'),
                _("Leaves out only what the minus touches"),
            ),
            Example("dolo OU culpa NÃO seguro", _("In Portuguese: E, OU and NÃO, in capitals")),
        ),
    ),
    Section(
        "connectors",
        _("Words close together"),
        _("Westlaw and Lexis connectors both work, and a space means what it means there."),
        (
            Example(gettext_noop("design /s defect"), _("In one sentence")),
            Example(gettext_noop("warrant /p vehicle"), _("In one paragraph")),
            Example(gettext_noop("notice /5 tenant"), _("Within five words, in either order")),
            Example(
                gettext_noop("right +3 counsel"),
                _("Within three words, in this order. Also +s, +p and pre/3"),
            ),
            Example(
                gettext_noop("trust not w/2 deed"),
                _("“Trust” somewhere with no “deed” within two words"),
            ),
            Example(
                gettext_noop("car truck /s accident"),
                _("Westlaw style: car or truck, near accident"),
            ),
            Example(
                gettext_noop("summary judgment w/5 material fact"), _("Lexis style: two phrases")
            ),
        ),
    ),
    Section(
        "citations",
        _("Citations"),
        _("Type them as you would cite them. They need no quotation marks."),
        (
            Example("410 U.S. 113", _("The case, and the documents that cite it")),
            Example("42 USC 1983 /p immunity", _("With or without periods and the section sign")),
            Example("§ 552(b)(6)", _("This subsection. § 552 finds all of them")),
            Example(gettext_noop("2004/38/EC"), _("An EU act by its number")),
            Example("art. 483.º", _("Also “artigo 483º” and “article 483”")),
        ),
    ),
    Section(
        "fields",
        _("Fields and dates"),
        _("The other fields are text, headnote, citation, docket, type and language."),
        (
            Example(gettext_noop("title(roe wade)"), _("Both words in the title")),
            Example(gettext_noop("court(supreme)"), _("By the court or other source")),
            Example(
                gettext_noop("date(1990..1995)"),
                _("Both years included. Undated documents are left out"),
            ),
            Example(
                gettext_noop("date(aft 1990-05-17)"), _("After that day. Also bef, for before")
            ),
            _BY_TERM,
        ),
    ),
)


def sections_with(by_term: str | None) -> list[Section]:
    """An unknown term is an error, so that example takes a library's own term or is left out."""
    own = (_BY_TERM._replace(query=by_term),) if by_term else ()

    def shown(examples: tuple[Example, ...]) -> tuple[Example, ...]:
        fixed = [one._replace(query=gettext(one.query)) for one in examples if one is not _BY_TERM]
        return (*fixed, *own) if _BY_TERM in examples else tuple(fixed)

    return [section._replace(examples=shown(section.examples)) for section in SECTIONS]
