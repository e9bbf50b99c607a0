"""Takes limits of time and type out of a line: "only directives since 2005"."""

from dataclasses import replace
from datetime import date

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from dialogue.understanding import cues, portuguese
from dialogue.understanding.words import Line
from legalsearch.errors import UserError
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.text.folding import label_key
from legalsearch.text.forms import forms

_PERIODS = ("between", "since", "after", "before", "until", "during", "lately")

Years = tuple[int | None, int | None]


def without_period(line: Line) -> tuple[Line, tree.Dates | None]:
    first = last = None
    while found := _first_period(line):
        cue, start, end = found
        since, until = _years(cue, line[start:end])
        first, last = since or first, until or last
        if start and line[start - 1 : start].says("dated"):
            start -= 1
        line = line[:start] + line[end:]
    if first and last and first > last:
        message = _("That period ends in %(last)d, before it begins in %(first)d.")
        raise UserError(message % {"first": first, "last": last})
    return line, period(first, last) if first or last else None


def period(first: int | None, last: int | None) -> tree.Dates:
    return tree.Dates(date(first, 1, 1) if first else None, date(last, 12, 31) if last else None)


def without_types(view: View, line: Line, at_the_end: bool) -> tuple[Line, dict[str, str]]:
    """A type that heads the line becomes "documents". Gives each type with the word that named it.

    With `at_the_end`, so does one that closes the line in the plural: "wine regulations".
    """
    known = view.remember(_types, lambda: _types(view))
    framing = cues.framing_words("en") | cues.framing_words("pt")
    words, types = list(line.words), {}
    for at, word in enumerate(words):
        if word.key not in known or word.bound or (at and words[at - 1].bound):
            continue
        heads = all(one.key in framing and not one.bound for one in words[:at])
        is_last = at + 1 == len(words)
        linked = is_last or word.pause or line.keys[at + 1] in framing - {"of", "<n>", "<nth>"}
        if (heads and linked) or (at_the_end and is_last and word.key.endswith("s")):
            types[known[word.key]] = word.key
            words[at] = replace(word, key="documents")
    return replace(line, words=tuple(words)), types


def visible_values(view: View, attribute: str) -> list[str]:
    def find() -> list[str]:
        codes = np.unique(view.arrays.attributes[attribute][view.visible]).tolist()
        return [view.arrays.values[code] for code in codes]

    return view.remember((visible_values, attribute), find)


def opposite(dates: tree.Dates) -> tree.Dates | None:
    """ "Nothing before 2003" is "since 2003"; a period with two ends has no single opposite."""
    if dates.first and not dates.last:
        return period(None, dates.first.year - 1)
    return period(dates.last.year + 1, None) if dates.last and not dates.first else None


def _first_period(line: Line) -> tuple[str, int, int] | None:
    if not line.numbers:
        return None
    for at in range(len(line)):
        length, cue = max((line.opening(cue, at), cue) for cue in _PERIODS)
        if length:
            return cue, at, at + length
    return None


def _years(cue: str, said: Line) -> Years:
    numbers = [number for number in said.numbers if number > 0]
    is_decade = not {"<decade>", "anos", "decada", "decade"}.isdisjoint(said.keys)
    if cue == "lately":
        span = numbers[0] if numbers else 10 if {"decade", "decada"} & set(said.keys) else 1
        return timezone.now().year - span, None
    year = numbers[0] if numbers else 0
    match cue:
        case "between":
            ends = numbers if len(numbers) > 1 else [year, int(said.words[-1].folded[-4:])]
            return min(ends), max(ends)
        case "since" | "after":
            return year + (cue == "after"), None
        case "until" | "before":
            return None, year - (cue == "before")
    if year < 1000:
        year += 2000 if year < 30 else 1900
    return year, year + 9 * is_decade


def _types(view: View) -> dict[str, str]:
    """Each type that tells some visible documents from others, under every word for it."""
    values = {label_key(value): value for value in visible_values(view, "type")}
    if len(values) < 2:
        return {}
    translated = {word: values[name] for word, name in portuguese.TYPES.items() if name in values}
    return {
        form: value
        for word, value in (translated | values).items()
        for language in cues.PHRASEBOOKS
        for form in forms(word, language)
    }
