"""Groups for hits that descriptors cannot divide: clusters of text, each turned into a query."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from clustering.bisection import cluster
from clustering.candidates import IN_TITLE
from clustering.rules import describe
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.taxonomy.duplicates import without_copies
from legalsearch.taxonomy.emptiness import without_covers
from legalsearch.taxonomy.labels import MOST_PHRASES_SHOWN, wording
from legalsearch.taxonomy.phrases import Name, body_spans
from legalsearch.taxonomy.profiles import Profiles, within_budget
from legalsearch.text.stopwords import STOP_WORDS, singular

SAMPLE_SIZE = 500
_FEWEST_HITS = 4
_MOST_CLUSTERS = 14
_MOST_WORDS_READ = 600_000
_OPENING_WORDS = 2_000  # Enough of an opinion to know its subject.


@dataclass(frozen=True)
class Theme:
    label: str
    terms: tuple[str, ...]  # the rest of the phrases in `tree`, then others typical of it
    tree: tree.Node


def themes(view: View, rows: Rows, asked: frozenset[str]) -> list[Theme]:
    """From 2 to 18 themes of `hits.sample(SAMPLE_SIZE)`, or none. Only these rows are read.

    `asked` holds the folded words of the query, those of themes chosen or left out included.
    """
    if len(rows) < _FEWEST_HITS:
        return []
    rows, most_words = within_budget(view.arrays, rows, _MOST_WORDS_READ, _OPENING_WORDS)
    rows = without_copies(view.arrays, without_covers(view.arrays, rows))
    if len(rows) < _FEWEST_HITS:
        return []
    profiles = Profiles(view.arrays, rows, most_words)
    k = min(_MOST_CLUSTERS, round(1.1 * len(rows) ** 0.5))
    labels = cluster(profiles.vectors(), k, sweeps=3)
    known = frozenset(singular(word, language) for word in asked for language in STOP_WORDS)
    found = describe(profiles.evidence, labels, profiles.phrases.words, known)
    rules = list(islice(found, k * 4 // 3))
    if len(rules) < 2:
        return []
    shown = [[*rule.phrases, *rule.related][:MOST_PHRASES_SHOWN] for rule in rules]
    names = profiles.phrases.names([phrase for some in shown for phrase in some])
    # The query counts uses in the whole text, where a subject goes on recurring.
    whole = np.diff(body_spans(view.arrays, rows)).sum() / max(profiles.lengths.sum(), 1)
    return [
        Theme(
            *wording([names[phrase].text for phrase in some], rule.needs_two),
            _query(
                [names[phrase] for phrase in rule.phrases], round(rule.times * max(whole, 1) ** 0.4)
            ),
        )
        for rule, some in zip(rules, shown, strict=True)
    ]


def _query(names: list[Name], times: int) -> tree.Node:
    phrases = tree.any_of(*(tree.Phrase(name.words) for name in names))
    if times == IN_TITLE:
        return tree.Field("title", phrases)
    return tree.AtLeast(times, phrases) if times > 1 else phrases
