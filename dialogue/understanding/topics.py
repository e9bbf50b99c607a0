"""Whether words with no cue go on with the present topic, judged by where their hits lie."""

from dialogue.context import Constraint
from dialogue.understanding.line import PARAGRAPH
from dialogue.understanding.requests import Request
from dialogue.understanding.situation import Situation
from legalsearch.citations.typed import named_rows
from legalsearch.query import tree
from legalsearch.query.reading import reading

# Words go with a set when they are this much commoner in it than in the library, or in most of it.
_ASSOCIATED = 1.8
_STRONGLY_ASSOCIATED = 4  # for a whole request, which is likelier than a fragment to start anew
_MOST_OF_IT = 0.5
_A_QUESTION = 5  # telling words

Constraints = tuple[Constraint, ...]


def goes_on(now: Situation, request: Request, new: Constraint, kept: Constraints) -> bool:
    """`new` is what the request's words ask for, and `kept` the set that they would refine."""
    words, asked = request.words, request.is_whole
    size = sum(not word.is_grammar for word in words.words)
    inside, own = now.total(*kept, new), now.total(new)
    if named_rows(now.view, words.text) or len(words) >= PARAGRAPH:
        return False
    if not own:
        return not asked and size < _A_QUESTION  # Perhaps misspelt.
    if inside >= _MOST_OF_IT * own:
        return True
    if size >= _A_QUESTION or request.cues >= {"now", "request"}:
        return False
    if size == 1 and inside and not asked:
        return True
    lift = _STRONGLY_ASSOCIATED if asked else _ASSOCIATED
    # A set that has been narrowed far may lack what its topic has plenty of.
    return any(
        associated(now, these, new, _their_collections(now, these), lift)
        for these in {kept, kept[:1]}
    )


def _their_collections(now: Situation, these: Constraints) -> Constraints:
    """Beside many EU acts, any two American topics would seem to go together."""
    if len(now.view.collections) < 2:
        return ()
    numbers = now.view.match(now.holding(*these).tree).tally("collection")
    names = [tree.Attribute("collection", now.view.collections[one].name) for one in numbers]
    return (Constraint(reading(tree.any_of(*names))),) if names else ()


def associated(
    now: Situation,
    these: Constraints,
    new: Constraint,
    among: Constraints = (),
    lift: float = _ASSOCIATED,
) -> bool:
    shared = now.total(*these, new)
    inside = shared / max(now.total(*these), 1)
    overall = now.total(*among, new) / max(now.total(*among), 1)
    return inside >= _MOST_OF_IT or (shared > 1 and inside >= lift * overall)
