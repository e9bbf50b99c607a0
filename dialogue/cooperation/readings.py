"""The other ways in which the same words could have been read, each one click away."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.context import Act, Constraint, Kind
from dialogue.cooperation import alternatives
from dialogue.cooperation.offers import brief, counted
from dialogue.models import Step
from dialogue.notes import Note, Offer, retyped
from dialogue.research import Research
from dialogue.turn import Turn
from dialogue.understanding.expansion import widened
from dialogue.understanding.talk import parted
from dialogue.understanding.words import plain_line
from dialogue.wording import number
from legalsearch.errors import UserError
from legalsearch.index import aids
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.walk import leaves
from legalsearch.text.tokens import words_of

# With more hits than this, the words are taken to be spelt as meant.
_FEW = 5
_LONGEST_PHRASE = 5


def other_scope(turn: Turn, research: Research, step: Step) -> Iterator[Note]:
    """Whether words refine or start anew was a guess, so the other is on offer."""
    act = research.acts[step.pk]
    if not act.guessed:
        return
    if act.kind == Kind.REPLACE:
        old = research.context(research.parent(step)).constraints[act.drop[0]]
        both = counted(turn, _("Require both"), Act((old,)))
        if 0 < both.count < turn.total:
            yield Note(_("Taken as an alternative."), [both])
    elif not act.fresh:
        anew = counted(turn, _("Search everything instead"), Act(act.add, fresh=True))
        if anew.count > turn.total:
            yield Note(_("Searched within the previous set."), [anew])
    elif within := alternatives.within_the_previous(research, step):
        offer = counted(turn, _("Search within the previous set instead"), within)
        if 0 < offer.count < turn.total:
            yield Note(_("Taken as a new topic."), [offer])


def expansion_on_offer(turn: Turn) -> Offer | None:
    act = alternatives.expanding(turn.view, turn.context)
    offer = counted(turn, _("Expand"), act) if act else None
    if offer is None or offer.count in (0, turn.total):
        return None
    # A term is read as a phrase, which may find fewer than its words apart.
    return offer if offer.count > turn.total else replace(offer, label=_("Use the thesaurus"))


def expansion_offered(turn: Turn, offer: Offer) -> Note:
    text = _("Your words alone find %(own)s. Read with the thesaurus and other forms, %(wide)s.")
    return Note(text % {"own": number(turn.total), "wide": number(offer.count)}, [offer])


def expansion_applied(turn: Turn, plainly: bool) -> Iterator[Note]:
    own = [
        replace(one, query=one.literal, literal="") if one.literal and not one.excluded else one
        for one in turn.context.constraints
    ]
    act = alternatives.swapping(turn.context, own)
    offer = counted(turn, _("Only my words"), act) if act else None
    if offer is None or offer.count == turn.total:
        return
    if plainly:
        text = _("%(own)s use your very words. With others that say the same, there are %(wide)s.")
    else:
        text = _("Your words alone find %(own)s; with the thesaurus and other forms, %(wide)s.")
    counts = {"own": number(offer.count), "wide": number(turn.total)}
    yield Note(text % counts, [offer] if offer.count else [])


def words_apart(turn: Turn) -> Iterator[Note]:
    """A term is searched as a phrase, which misses documents that scatter its words."""
    newest, place = turn.newest, turn.context.last_typed
    if newest and place is not None and turn.parsed and turn.parsed.plain:
        phrases = (one for one in leaves(newest.tree) if isinstance(one, tree.Phrase))
        typed = set(words_of(turn.typed))
        as_a_phrase = any(len(one.words) > 1 and typed.issuperset(one.words) for one in phrases)
        if as_a_phrase and not isinstance(newest.tree, tree.Quorum):
            apart = Constraint(reading(turn.parsed.tree), typed=newest.typed)
            offer = counted(turn, _("The words apart"), Act((apart,), (place,)))
            if offer.count > turn.total:
                yield Note(_("Looser:"), [offer])


def words_together(turn: Turn) -> Iterator[Note]:
    """In long documents, the words of "rule of reason" meet mostly by chance."""
    newest, place = turn.newest, turn.context.last_typed
    if newest is None or place is None or not turn.parsed or not turn.parsed.plain:
        return
    phrase = turn.parsed.typed_order
    if phrase and len(phrase.words) <= _LONGEST_PHRASE and isinstance(newest.tree, tree.And):
        quoted = Constraint(reading(phrase), typed=f'"{newest.typed}"')
        offer = counted(turn, quoted.typed, Act((quoted,), (place,)))
        if _FEW < offer.count < turn.total / 2:
            yield Note(_("The words may stand apart. As a phrase:"), [offer])


def words_required(turn: Turn) -> Iterator[Note]:
    newest = turn.newest
    if newest and isinstance(quorum := newest.tree, tree.Quorum):
        text = _("Best matches first: each has at least %(k)d of your %(n)d telling words.")
        yield Note(text % {"k": quorum.count, "n": len(quorum.operands)})


def not_as_an_exclusion(turn: Turn) -> Iterator[Note]:
    """`gaps` gives the query language's hints only for words that were not expanded."""
    newest = turn.newest
    for hint in turn.parsed.hints if turn.parsed and newest and newest.literal else ():
        if hint.query and " NOT " in hint.query and " NOT " not in turn.typed:
            yield Note(hint.message, retyped(turn, hint.query, hint.query))


def without_framing(turn: Turn) -> Iterator[Note]:
    """Quotes make a line search syntax, in which "cases about" are words to find."""
    at = turn.typed.replace("“", '"').find('"')
    line = plain_line(turn.view, turn.typed[:at]) if at > 0 else None
    opening = parted(turn.view, line, following=False) if line else None
    if opening and opening.cues and not opening.subject:
        offers = retyped(turn, brief(turn.typed[at:]), turn.typed[at:])
        if offers and offers[0].count > turn.total:
            yield Note(_("With quotes, every word is searched for. Without the opening:"), offers)


def respelt(turn: Turn, expands: bool) -> Offer | None:
    """In the same set, else as a new topic."""
    place = turn.context.last_typed
    if place is None or not turn.parsed or turn.total > _FEW:
        return None
    mended = aids.did_you_mean(turn.view, turn.typed, turn.parsed.tree)
    try:
        new = constraints.typed(turn.view, mended) if mended else None
    except UserError:
        return None
    if new is None:
        return None
    new = widened(turn.view, new) if expands and turn.parsed.plain else new
    acts = [Act((new,), (place,)), *([] if turn.total else [Act((new,), fresh=True)])]
    offers = (counted(turn, new.typed, act) for act in acts)
    return next((offer for offer in offers if offer.count > turn.total), None)
