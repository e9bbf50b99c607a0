"""The sentences of a reply: what was done, what there is, and what to do next."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from dialogue.columns import SUBJECT, THEMES, Group
from dialogue.constraints import describe
from dialogue.context import Kind
from dialogue.cooperation.offers import brief
from dialogue.guidance.models import Profile
from dialogue.guidance.rules import Question
from dialogue.models import Step
from dialogue.research import Research, total_of
from dialogue.turn import Turn
from dialogue.wording import number

_WORTH_NARROWING = 5
_CHOICES_NAMED = 3


def what_was_done(turn: Turn, research: Research, step: Step) -> str:
    act, before = research.acts[step.pk], research.context(research.parent(step))
    if not before.constraints or not act.kind or not (act.add or act.drop):
        return ""
    if act.fresh:
        return _("New topic.")
    if act.kind == Kind.REPLACE:
        old, new = before.constraints[act.drop[0]], act.add[0]
        values = {"old": brief(describe(turn.view, old)), "new": brief(describe(turn.view, new))}
        return _("Now “%(new)s” instead of “%(old)s”.") % values
    earlier = total_of(turn.view, before)
    if not act.drop and turn.total < earlier:
        return _("Narrowed from %(n)s.") % {"n": number(earlier)}
    if not act.drop:
        return _("That leaves none out.")
    if act.kind in (Kind.WIDEN, Kind.REMOVE) and 0 < earlier < turn.total:
        return _("Widened from %(n)s.") % {"n": number(earlier)}
    return ""


def what_there_is(turn: Turn, profile: Profile) -> str:
    if not profile.plain_wording:
        return turn.count_sentence
    sentence = ngettext("I found %(n)s document.", "I found %(n)s documents.", turn.total)
    return sentence % {"n": number(turn.total)}


def what_next(turn: Turn, profile: Profile, questions: list[Question]) -> str:
    if profile.guiding_questions and turn.total > _WORTH_NARROWING:
        if questions:
            return f"{questions[0].text} {_choices(questions[0].column.groups)}"
        topical = (one for one in turn.columns if one.name in (SUBJECT, THEMES) and one.groups)
        if column := next(topical, None):
            return f"{_('Which is closest to your situation?')} {_choices(column.groups)}"
    if questions:
        names = ", ".join(question.column.title.lower() for question in questions)
        return _("Choose one or none in each column: %(names)s, subject.") % {"names": names}
    return turn.next_sentence


def _choices(groups: list[Group]) -> str:
    *firsts, last = [_("“%s”") % brief(group.label) for group in groups[:_CHOICES_NAMED]]
    choices = f"{', '.join(firsts)} {_('or')} {last}" if firsts else last
    return _("You can answer %(choices)s.") % {"choices": choices}
