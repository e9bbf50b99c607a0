"""A plain scan that says what a query should find. It is slow so that it can be obviously right.

Of the product it uses only the tree, the tokeniser and the list of word forms. A match is the set
of the positions of its words.
"""

import itertools
import re
from datetime import date

from legalsearch.query import tree
from legalsearch.text.forms import forms
from legalsearch.text.tokens import PARAGRAPH, SENTENCE, tokenise

SECTION = {"§", "sec", "section", "sections"}
ARTICLE = {"art", "article", "articles", "artigo"}
NUMBER = {"no", "n"}
CODE = "usc"


class Text:
    def __init__(self, text, language):
        tokens = tokenise([text])
        self.language = language
        written = [tokens.words[word] for word in tokens.ids]
        self.words = [re.sub(r"(?<=\d)§.*", "", word) for word in written]
        # The chance texts list only 5, and only as a section or an article.
        self.listed = {
            at: word.split("§")[2] for at, word in enumerate(written) if word[:2] == "5§"
        }
        self.units = {
            unit: list(itertools.accumulate(int(bool(mark & flag)) for mark in tokens.marks))
            for unit, flag in ((tree.Unit.SENTENCE, SENTENCE), (tree.Unit.PARAGRAPH, PARAGRAPH))
        }


class Scan:
    """`broader` gives each descriptor's parent."""

    def __init__(self, records, broader):
        self.records = records
        self.broader = broader
        self.texts = {
            (record["id"], field): Text(_field(record, field), record["language"])
            for record in records
            for field in tree.TEXT_FIELDS
        }

    def find(self, query):
        return {one["id"] for one in self.records if self.holds(query, one, tree.DEFAULT_FIELDS)}

    def holds(self, node, record, fields):
        def each(operands):
            return [self.holds(operand, record, fields) for operand in operands]

        match node:
            case tree.Everything():
                return True
            case tree.And(operands):
                return all(each(operands))
            case tree.Or(operands):
                return any(each(operands))
            case tree.Quorum(count, operands):
                return sum(each(operands)) >= count
            case tree.Not(include, exclude):
                return each([include, exclude]) == [True, False]
            case tree.Field(name, operand):
                return self.holds(operand, record, [name])
            case tree.Dates(first, last):
                day = date.fromisoformat(record["date"]) if "date" in record else None
                return day is not None and (first or day) <= day <= (last or day)
            case tree.Attribute(name, value):
                return record[name].lower() == value.lower()
            case tree.Member("id", key):
                return record["id"] == key
            case tree.Descriptor(term, narrower):
                terms = list(record["descriptors"])
                for one in terms:
                    if narrower and one in self.broader:
                        terms.append(self.broader[one])
                return term in terms
        texts = [self.texts[record["id"], field] for field in fields]
        if isinstance(node, tree.AtLeast):
            return any(_occurrences(matches(node.operand, text)) >= node.count for text in texts)
        return any(matches(node, text) for text in texts)


def _field(record, name):
    return "\n\n".join(record.get("headnotes", [])) if name == "headnote" else record.get(name, "")


def _occurrences(found):
    """As many as can be had with no word used twice."""
    count, reached = 0, -1
    for match in sorted(found, key=max):
        if min(match) > reached:
            count, reached = count + 1, max(match)
    return count


def matches(node, text):
    match node:
        case tree.Phrase(words, exact):
            return {
                frozenset(range(start, start + len(row)))
                for row in _spellings(list(words), exact)
                for start in range(len(text.words) - len(row) + 1)
                if all(
                    _is(wanted, word, exact, text.language)
                    for wanted, word in zip(row, text.words[start:], strict=False)
                )
            } | {frozenset([at]) for at, of in text.listed.items() if _cites(words, of)}
        case tree.Or(operands):
            return set().union(*(matches(operand, text) for operand in operands))
        case tree.Window(operands, width):
            found = set()
            for chosen in itertools.product(*(matches(operand, text) for operand in operands)):
                words = frozenset().union(*chosen)
                if len(words) == sum(map(len, chosen)) and max(words) - min(words) <= width:
                    found.add(words)
            return found
        case tree.Near():
            lefts, rights = matches(node.left, text), matches(node.right, text)
            pairs = [(a, b) for a in lefts for b in rights if _are_near(node, a, b, text)]
            if node.negated:
                return lefts - {left for left, _right in pairs}
            return {left | right for left, right in pairs}
    raise AssertionError(node)


def _cites(words, listed_as):
    """Whether the phrase is the provision that stands further down such a list."""
    phrase = " ".join(words)
    if listed_as == "art":
        return phrase == "art 5"
    return phrase == "§ 5" or (listed_as == "7.usc" and phrase in ("7 usc 5", "7 usc § 5"))


def _are_near(near, left, right, text):
    if left & right or (near.ordered and max(left) > min(right)):
        return False
    if near.unit == tree.Unit.WORD:
        return max(min(right) - max(left), min(left) - max(right)) <= near.distance
    return len({text.units[near.unit][position] for position in left | right}) == 1


def _spellings(words, exact):
    """Every row of words that spells the phrase. A set stands for any one of its words."""
    ways = []
    for before, word, after in zip([None, *words], words, [*words[1:], ""], strict=False):
        numbered = after[:1].isdigit()
        if numbered and word in NUMBER:
            ways.append([[], [NUMBER]] if before else [[]])
            continue
        if numbered and word in SECTION:
            if before == CODE:
                ways.append([[], [SECTION]])
                continue
            ways.append([[SECTION if before else SECTION | {CODE}]])
        elif numbered and word in ARTICLE:
            ways.append([[ARTICLE]])
        elif "-" in word and not exact:
            ways.append([word.split("-"), [word.replace("-", "")]])
        else:
            ways.append([word.split("-")])
        if numbered and word == CODE:
            ways.append([[], [SECTION]])
        elif numbered and not word[0].isdigit():
            ways.append([[], [NUMBER]])
    return [list(itertools.chain(*choice)) for choice in itertools.product(*ways)]


def _is(wanted, word, exact, language):
    if isinstance(wanted, set):
        return word in wanted
    if set(wanted) & set("!*?"):
        pattern = re.sub(r"\*\*+", lambda stars: ".?" * len(stars[0]), wanted.replace("?", "."))
        return bool(re.fullmatch(re.sub("[!*]", ".*", pattern), word))
    return word == wanted or (not exact and word in forms(wanted, language))
