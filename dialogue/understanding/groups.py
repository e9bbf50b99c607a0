"""Which of the groups on show a line picks, by name or by number."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.columns import Column, Group
from dialogue.context import Constraint
from dialogue.understanding.line import PARAGRAPH, Line
from dialogue.understanding.situation import Situation
from dialogue.understanding.terms import concepts_named, stems
from legalsearch.errors import UserError
from legalsearch.index.view import View
from legalsearch.query import tree

_OTHER = ({"other"}, {"rest"}, {"outro"}, {"outra"}, {"restant"})

Pick = tuple[int, Group]  # with its column's place


def picked(now: Situation, line: Line, partly: bool = False) -> tuple[Constraint, ...]:
    """Groups of one column are gathered, and the columns all apply, as with ticks on the page.

    With `partly`, half of a label's words are enough if no other label has them.
    """
    if not 0 < len(line) < PARAGRAPH:
        return ()
    view, columns = now.view, now.shown.columns
    whole = _named(view, columns, line, partly)
    if not whole and line.spans("exclude", "no"):
        return ()
    picks = [whole] if whole else [_named(view, columns, part, partly) for part in _parts(line)]
    if not all(picks):
        return ()
    by_column = defaultdict(list)
    for place, group in filter(None, picks):
        by_column[place].append(group.choice)
    return tuple(constraints.gathered(view, choices) for choices in by_column.values())


def _parts(line: Line) -> Iterator[Line]:
    start, joints = 0, {span.start for span in line.spans("and", "or")}
    for at, word in enumerate(line.words):
        joint = at in joints
        two_numbers = word.key == "<n>" and line.keys[at + 1 : at + 2] == ["<n>"]
        if joint or word.pause or two_numbers or at + 1 == len(line):
            if part := line[start : at if joint else at + 1].trimmed():
                yield part
            start = at + 1


def _named(view: View, columns: list[Column], line: Line, partly: bool) -> Pick | None:
    shown = [(place, group) for place, column in enumerate(columns) for group in column.groups]
    if line.says("numbered"):
        number = line.numbers[0] if line.numbers else 1
        if number == -1 and shown:
            return shown[-1]
        if 0 < number <= len(shown):
            return shown[number - 1]
        message = _("There is no group %(number)d: %(count)d are shown.")
        raise UserError(message % {"number": number, "count": len(shown)})
    said = stems(line.text)
    if not said:
        return None
    concepts = {tree.concept(number).term for number in concepts_named(view, line)}
    for place, group in shown:
        is_concept = isinstance(group.tree, tree.Descriptor) and group.tree.term in concepts
        label = stems(group.label)
        if is_concept or said in (label, label | stems(columns[place].title)):
            return place, group
    for place, column in enumerate(columns):
        if said in _OTHER and column.name == "Subject" and column.groups and column.others:
            return place, column.other
    labels = [(stems(pick[1].label), pick) for pick in shown if partly]
    holding = [pick for label, pick in labels if said < label and len(label) <= 2 * len(said)]
    return holding[0] if len(holding) == 1 else None
